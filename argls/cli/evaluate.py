"""`argls evaluate`"""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from argls.cli import options
from argls.cli.console import complain, print_figures, progress_bar
from argls.cli.options import DeviceOption
from argls.cli.parse import Adapter, Base, SchemeName, chosen_scheme, load_parser
from argls.cli.train import ESSAYS
from argls.devices import Device
from argls.errors import InputError
from argls.extras import require_extra
from argls.parallel import on_all_cores

if TYPE_CHECKING:
    from argls.analyzer import Analyzer

app = typer.Typer(help="Score a model, through the same path that users run.")

Corpus = Annotated[Path, typer.Argument(help=ESSAYS)]
Model = Annotated[Path | None, typer.Option(metavar="DIR", help="By default, the shipped model.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Graphs = Annotated[Path, typer.Argument(help="A folder of brat, CDCP or microtext files.")]


class Split(StrEnum):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


@app.command()
def tagger(
    corpus: Corpus,
    drafts: Annotated[bool, typer.Option("--drafts", help="Also cut each essay short.")] = False,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Spans, sentences and confidence, against human labels."""
    from argls.training.corpora.persuade import read_whole_essays
    from argls.training.evaluation.essays import EssayScores, run_trial

    essays, analyzer, scores = read_whole_essays(corpus), _analyzer(model), EssayScores()
    with progress_bar() as progress:
        trials = on_all_cores(lambda essay: run_trial(analyzer, essay, drafts), essays)
        for trial in progress.track(trials, len(essays), description="Scoring"):
            scores.add(trial)
    print_figures(scores.figures(), as_json)


@app.command()
def sides(
    labels: Annotated[
        Path,
        typer.Argument(help="A folder such as corpora/sides, AAEC's release, or a .jsonl file."),
    ],
    source: options.Sources = None,
    split: Annotated[str, typer.Option(help="Of a folder: dev, test or reversal.")] = "test",
    force: options.Force = False,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """The thesis, each sentence's side, and confidence."""
    from argls.training.corpora.sides import read_sided
    from argls.training.evaluation.sides import SideScores, analyses_of

    texts, analyzer = read_sided(labels, options.source_paths(source), split), _analyzer(model)
    scores = SideScores()
    with progress_bar() as progress:
        read = on_all_cores(lambda text: analyses_of(analyzer, text, force), texts)
        for first, *reversals in progress.track(read, len(texts), description="Scoring"):
            scores.add(*first)
            for reversal in reversals:
                scores.add_reversal(first, reversal)
    print_figures(scores.figures(), as_json)


@app.command()
def advice(
    labels: Annotated[
        list[Path], typer.Argument(help="Folders such as corpora/sides, or .jsonl files.")
    ],
    source: options.Sources = None,
    split: Annotated[str, typer.Option(help="Of a folder: dev or test.")] = "test",
    limit: Annotated[int | None, typer.Option(min=1, help="Only so many essays.")] = None,
    edits: Annotated[int, typer.Option(min=0, help="At most so many edits of each essay.")] = 3,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """The checklist and the findings, on essays whole and with a part cut out or spliced in."""
    from argls.training.corpora.flaws import cases_of
    from argls.training.corpora.sides import read_sided
    from argls.training.evaluation.advice import AdviceScores, analyses_of

    sources, analyzer, scores = options.source_paths(source), _analyzer(model), AdviceScores()
    texts = [text for path in labels for text in read_sided(path, sources, split)]
    essays = list(cases_of(texts, edits, limit))
    with progress_bar() as progress:
        read = on_all_cores(lambda cases: analyses_of(analyzer, cases), essays)
        for analyses in progress.track(read, len(essays), description="Scoring"):
            for case, analysis in analyses:
                scores.add(case, analysis)
    print_figures(scores.figures(), as_json)


@app.command()
def graphs(
    folder: Annotated[
        Path, typer.Argument(help="AAEC's release folder, or a folder of microtexts.")
    ],
    split: Annotated[Split, typer.Option(help="Of AAEC.")] = Split.TEST,
    teach: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Graphs for the rival pair scorer; by default, other folds."
        ),
    ] = None,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """The six elements and the links, against human argument graphs."""
    from argls.training.corpora.trees import read_trees
    from argls.training.evaluation.graphs import element_figures, link_figures

    texts, analyzer = read_trees(folder, split), _analyzer(model)
    with progress_bar() as progress:
        figures = element_figures(analyzer, progress.track(texts, description="Scoring"))
    print_figures(
        figures | link_figures(texts, read_trees(teach, "train") if teach else None), as_json
    )


@app.command()
def genres(
    folder: Annotated[Path, typer.Argument(help="Holds arguments*.jsonl and others*.jsonl.")],
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """How often argls tags what is no argument, or leaves an argument untagged."""
    from argls.training.corpora.genres import read_genres
    from argls.training.evaluation.genres import genre_figures

    texts, analyzer = read_genres(folder), _analyzer(model)
    with progress_bar() as progress:
        figures = genre_figures(analyzer, progress.track(texts, description="Scoring"))
    print_figures(figures, as_json)


@app.command()
def markers(
    corpus: Corpus,
    lexicon: Annotated[Path | None, typer.Option(help="By default, the shipped one.")] = None,
    as_json: AsJson = False,
) -> None:
    """How many markers hold, and how many sentences they cover."""
    from argls.markers import Lexicon
    from argls.tagger.graphs import MARKERS
    from argls.tagger.model import SHIPPED
    from argls.training.corpora.persuade import read_whole_essays
    from argls.training.mining.scores import lexicon_scores

    print_figures(
        lexicon_scores(Lexicon.read(lexicon or SHIPPED / MARKERS), read_whole_essays(corpus)),
        as_json,
    )


@app.command()
def generator(
    folder: Graphs,
    scheme: SchemeName = None,
    adapter: Adapter = None,
    base: Base = None,
    split: Annotated[Split, typer.Option()] = Split.TEST,
    texts: Annotated[int | None, typer.Option(min=1, help="Only the first so many.")] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Also decode with transformers' greedy `generate`.")
    ] = False,
    link_bonus: Annotated[float | None, typer.Option(help="In place of the scheme's own.")] = None,
    device: DeviceOption = Device.AUTO,
    as_json: AsJson = False,
) -> None:
    """Component-F1, Relation-F1 and time of `argls parse`, against human graphs."""
    require_extra("generator")
    from argls.training.generator.evaluation import parser_figures
    from argls.training.generator.examples import texts_of

    chosen = chosen_scheme(adapter, scheme)
    chosen = chosen if link_bonus is None else replace(chosen, link_bonus=link_bonus)
    if not (held := texts_of(folder, split, chosen.by_paragraph)[:texts]):
        raise InputError(f"{folder}: has no {split} texts")
    parser = load_parser(adapter, base, device)
    with progress_bar() as progress:
        figures = parser_figures(parser, chosen, progress.track(held, description="Scoring"), plain)
    print_figures(figures, as_json)


@app.command()
def round_trip(
    folder: Graphs,
    by_paragraph: Annotated[bool, typer.Option("--by-paragraph")] = False,
    base: Annotated[str, typer.Option(help="Whose tokenizer.")] = "google/flan-t5-base",
    as_json: AsJson = False,
) -> None:
    """What human graphs lose when they are written as annotated text and read back."""
    require_extra("generator")
    from argls.generator.base import base_folder, vocabulary_of
    from argls.training.generator.evaluation import round_trip_figures
    from argls.training.generator.examples import fitted, texts_of
    from argls.training.generator.recipe import Recipe

    texts = [text for split in Split for text in texts_of(folder, split, by_paragraph)]
    marks = vocabulary_of(base_folder(base, complain))
    scheme = fitted(replace(Recipe(base).scheme(""), by_paragraph=by_paragraph), texts, marks)
    print_figures(round_trip_figures(texts, scheme, marks), as_json)


def _analyzer(model: Path | None) -> "Analyzer":
    from argls.analyzer import Analyzer

    return Analyzer(model) if model else Analyzer()
