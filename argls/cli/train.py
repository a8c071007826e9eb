"""`argls train`"""

from pathlib import Path
from typing import Annotated

import typer

from argls.cli import options
from argls.cli.console import progress_bar
from argls.devices import Device, Task
from argls.extras import require_extra
from argls.folders import cache_folder
from argls.parallel import core_count

app = typer.Typer(help="Train a model.")

ESSAYS = "Labelled essays: .jsonl, .jsonl.gz, or Kaggle's train.csv."
_GENRES = typer.Option(
    metavar="DIR", exists=True, help="Arguments and other texts, to learn when to be quiet."
)
_DEV_SHARE = 20
_MOST_WORKERS = 4


@app.command()
def tagger(
    recipe: Annotated[Path, typer.Argument(help="A TOML file, such as models/tagger/recipe.toml.")],
    corpus: Annotated[Path, typer.Option(help=ESSAYS)],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the model goes.")],
    dev: Annotated[
        Path | None,
        typer.Option(help="Essays to calibrate on; by default, every 20th of the corpus."),
    ] = None,
    genres: Annotated[list[Path] | None, _GENRES] = None,
    markers: Annotated[
        Path | None, typer.Option(help="A lexicon; by default, the shipped one.")
    ] = None,
    start: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A model to train further.")
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="How many cores to use.")] = None,
    device: Annotated[Device, typer.Option()] = Device.AUTO,
) -> None:
    """Train the tagger, export it as int8 ONNX, and calibrate it. Run it again to resume."""
    require_extra("train")
    from argls.markers import Lexicon
    from argls.tagger.graphs import MARKERS
    from argls.tagger.model import SHIPPED
    from argls.training.corpora.genres import read_genres
    from argls.training.corpora.persuade import read_essays, read_whole_essays
    from argls.training.tagger.train import Sources, train_tagger

    device = device.resolved(Task.TRAINING)
    essays = read_essays(corpus)
    whole = [essay for essay in essays if not essay.partial]
    held = read_whole_essays(dev) if dev else whole[::_DEV_SHARE]
    sources = Sources(
        essays if dev else sorted(set(essays) - set(held), key=lambda essay: essay.id),
        held,
        [text for folder in genres or () for text in read_genres(folder)],
        Lexicon.read(markers or SHIPPED / MARKERS),
        start,
    )
    workers = workers or min(core_count(), _MOST_WORKERS)
    with progress_bar() as progress:
        train_tagger(
            recipe, sources, out, cache_folder() / "checkpoints", workers, device, progress
        )
    print(out)


@app.command()
def genres(
    model: Annotated[Path, typer.Argument(metavar="DIR", help="A finished tagger.")],
    genres: Annotated[list[Path], _GENRES],
    dev: Annotated[Path, typer.Option(help="Essays that it has not trained on.")],
) -> None:
    """Learn anew which texts are arguments. Nothing else in the model changes."""
    require_extra("train")
    from argls.training.calibration.calibrate import calibrate_genres
    from argls.training.corpora.genres import read_genres
    from argls.training.corpora.persuade import read_whole_essays

    texts = [text for folder in genres for text in read_genres(folder)]
    with progress_bar() as progress:
        calibrate_genres(model, read_whole_essays(dev), texts, progress)
    print(model)


@app.command()
def sides(
    recipe: Annotated[Path, typer.Argument(help="Such as models/tagger/sides/recipe.toml.")],
    labels: Annotated[Path, typer.Option(metavar="DIR", help="Such as corpora/sides.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder sides of a tagger.")],
    source: options.Sources = None,
    start: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="A side model to train further. Several are averaged."),
    ] = None,
    device: Annotated[Device, typer.Option()] = Device.AUTO,
) -> None:
    """Train the side model, and export it as int8 ONNX. Run it again to resume."""
    require_extra("train")
    from argls.training.corpora.sides import read_coded
    from argls.training.sides.train import train_sides

    paths, device = options.source_paths(source), device.resolved(Task.TRAINING)
    texts, runs = read_coded(labels, paths), cache_folder() / "checkpoints"
    rated = paths.get("persuade")
    with progress_bar() as progress:
        train_sides(recipe, texts, rated, start or (), out, runs, device, progress)
    print(out)


@app.command()
def confidence(
    model: Annotated[Path, typer.Argument(metavar="DIR", help="A tagger with a side model.")],
    labels: Annotated[
        Path, typer.Option(metavar="DIR", help="Such as corpora/sides. Its dev texts are used.")
    ],
    source: options.Sources = None,
    dev: Annotated[
        Path | None, typer.Option(help="Further essays, with PERSUADE's labels.")
    ] = None,
) -> None:
    """Calibrate the confidence of a model's labels, on texts that it has not trained on."""
    require_extra("train")
    from argls.training.calibration.confidence import calibrate_confidence
    from argls.training.corpora.persuade import read_whole_essays
    from argls.training.corpora.sides import read_sided

    texts = read_sided(labels, options.source_paths(source), "dev")
    arguing = [text for text in texts if text.kind == "argues"]
    with progress_bar() as progress:
        calibrate_confidence(model, [*arguing, *(read_whole_essays(dev) if dev else ())], progress)
    print(model)


@app.command()
def generator(
    recipe: Annotated[Path, typer.Argument(help="A TOML file, such as models/paper/base.toml.")],
    corpus: Annotated[
        list[str],
        typer.Option(
            metavar="[NAME=]DIR",
            help="Brat, CDCP or microtext files. Each teaches a scheme, named as its folder is.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the adapter goes.")],
    start: Annotated[
        Path | None, typer.Option(metavar="DIR", help="An adapter to train further.")
    ] = None,
    device: Annotated[Device, typer.Option()] = Device.AUTO,
) -> None:
    """Train an adapter for `argls parse`. Run it again to resume."""
    corpora = {
        name or Path(folder).resolve().name: Path(folder)
        for name, _, folder in (given.rpartition("=") for given in corpus)
    }
    if len(corpora) < len(corpus):
        raise typer.BadParameter("two corpora have one name; give each as NAME=DIR")
    require_extra("generator")
    from argls.training.generator.train import train_generator

    runs = cache_folder() / "checkpoints"
    with progress_bar() as progress:
        train_generator(recipe, corpora, start, out, runs, device.resolved(Task.TRAINING), progress)
    print(out)
