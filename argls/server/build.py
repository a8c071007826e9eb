"""Builds a server from its features."""

from concurrent.futures import Executor, Future

from argls.analyzer import Analyzer
from argls.server.features import (
    actions,
    adapting,
    analysis,
    assignment,
    classes,
    commands,
    comments,
    configuration,
    corrections,
    diagnostics,
    hints,
    hover,
    learning,
    lenses,
    navigation,
    parsing,
    staleness,
    switches,
    symbols,
    sync,
    tokens,
    writing,
)
from argls.server.session import Session

# `commands` comes last, since it announces the commands that the others add.
_FEATURES = (
    sync,
    configuration,
    tokens,
    lenses,
    navigation,
    hover,
    hints,
    symbols,
    diagnostics,
    analysis,
    actions,
    writing,
    assignment,
    corrections,
    staleness,
    learning,
    comments,
    adapting,
    classes,
    parsing,
    switches,
    commands,
)


def build_session(worker: Executor, loading: Future[Analyzer]) -> Session:
    session = Session(worker, loading)
    for feature in _FEATURES:
        feature.register(session)
    return session
