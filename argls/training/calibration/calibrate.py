"""Fits every scorer of a model to the output of its exported int8 graphs."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from rich.progress import Progress

from argls.errors import InputError
from argls.parallel import on_all_cores
from argls.tagger.graphs import Graphs
from argls.tagger.model import Scorers
from argls.training.calibration.cases import cases_of
from argls.training.calibration.genre import fit_genre_scorer, genre_examples
from argls.training.calibration.spans import fit_span_scorer
from argls.training.corpora.genres import GenreText
from argls.training.corpora.persuade import Essay


def calibrate(
    folder: Path, essays: Sequence[Essay], genres: Sequence[GenreText], progress: Progress
) -> None:
    """`essays` must be new to the network. With no `genres`, the model tags any English text."""
    graphs = Graphs(folder)
    read = on_all_cores(
        lambda at: list(cases_of(essays[at], graphs, no_thesis=at % 5 == 0)), range(len(essays))
    )
    cases = [*chain.from_iterable(progress.track(read, len(essays), description="Calibrating"))]
    if not any(len(case.candidates.first) for case in cases):
        raise InputError("the dev essays hold nothing to calibrate on")
    spans, genre = fit_span_scorer(cases), None
    if genres:
        seen = on_all_cores(
            lambda at: list(genre_examples(genres[at], at, graphs)), range(len(genres))
        )
        varied = [*chain.from_iterable(progress.track(seen, len(genres), description="Genres"))]
        genre = fit_genre_scorer(cases, varied)
    Scorers(spans, genre).write(folder)
