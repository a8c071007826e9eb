"""Fits every scorer of a model to the output of its exported int8 graphs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rich.progress import Progress

from argls.errors import InputError
from argls.tagger.genre import GenreScorer
from argls.tagger.graphs import Graphs
from argls.tagger.model import Model, Scorers
from argls.training.calibration.cases import Case, cases_of
from argls.training.calibration.gathering import gathered
from argls.training.calibration.genre import fit_genre_scorer, genre_examples
from argls.training.calibration.spans import fit_span_scorer
from argls.training.corpora.genres import GenreText
from argls.training.corpora.persuade import Essay


def calibrate(
    folder: Path, essays: Sequence[Essay], genres: Sequence[GenreText], progress: Progress
) -> None:
    """`essays` must be new to the network. With no `genres`, the model tags any English text."""
    graphs = Graphs(folder)
    cases = _cases(graphs, essays, progress)
    genre = _genre_scorer(graphs, cases, genres, progress) if genres else None
    Scorers(fit_span_scorer(cases), genre).write(folder)


def calibrate_genres(
    folder: Path, essays: Sequence[Essay], genres: Sequence[GenreText], progress: Progress
) -> None:
    """The lineage stays as it is, so that habits and adapted models still hold."""
    scorers, graphs = Scorers.read(folder), Graphs(folder)
    genre = _genre_scorer(graphs, _cases(graphs, essays, progress), genres, progress)
    replace(scorers, genre=genre, lineage=Model.read_lineage(folder)).write(folder)


def _cases(graphs: Graphs, essays: Sequence[Essay], progress: Progress) -> list[Case]:
    cases = gathered(
        lambda at, essay: cases_of(essay, graphs, no_thesis=at % 5 == 0),
        essays,
        progress,
        "Calibrating",
    )
    if not any(len(case.candidates.first) for case in cases):
        raise InputError("the dev essays hold nothing to calibrate on")
    return cases


def _genre_scorer(
    graphs: Graphs, cases: Sequence[Case], genres: Sequence[GenreText], progress: Progress
) -> GenreScorer:
    varied = gathered(lambda at, text: genre_examples(text, at, graphs), genres, progress, "Genres")
    if all(example.argument for example in varied):
        raise InputError("the genres hold no English text that is not an argument")
    return fit_genre_scorer(cases, varied)
