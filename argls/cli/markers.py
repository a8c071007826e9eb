"""`argls markers`"""

from pathlib import Path
from typing import Annotated

import typer

from argls.argument.elements import Element
from argls.cli.console import complain, progress_bar
from argls.cli.options import ProfileName, open_profile
from argls.cli.train import ESSAYS
from argls.extras import require_extra
from argls.reports.phrases import one_line

app = typer.Typer(help="Your own marker phrases.")


@app.callback(invoke_without_command=True)
def _listed_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_markers()


@app.command("list")
def list_markers(profile: ProfileName = "default") -> None:
    """List the personal markers."""
    markers = open_profile(profile).store.markers()
    for marker in markers:
        print(f"{marker.element:<15}{marker.phrase}")
    if not markers:
        complain("no personal markers yet; add one with: argls markers add PHRASE ELEMENT")


@app.command()
def add(phrase: str, element: Element, profile: ProfileName = "default") -> None:
    """Make a phrase count as evidence for an element."""
    from argls.annotations.actions import marker_correction

    open_profile(profile).store.add([(None, [marker_correction(phrase, element)])])


@app.command()
def remove(phrase: str, profile: ProfileName = "default") -> None:
    """Remove a personal marker."""
    open_profile(profile).remove_marker(phrase)


@app.command()
def suggest(profile: ProfileName = "default") -> None:
    """Suggest markers from the words that your corrections start with."""
    from argls.annotations.summaries import suggested_markers
    from argls.markers import Lexicon
    from argls.tagger.graphs import MARKERS
    from argls.tagger.model import SHIPPED

    opened = open_profile(profile)
    suggestions = suggested_markers(
        opened.store, Lexicon([*Lexicon.read(SHIPPED / MARKERS).entries, *opened.marker_entries()])
    )
    for phrase, element, count in suggestions:
        print(f"{element:<15}{one_line(phrase)}  (in {count} essays)")
    if not suggestions:
        complain("no new phrase opens the same kind of correction in three essays yet")


@app.command(rich_help_panel="For researchers")
def mine(
    corpus: Annotated[Path, typer.Argument(help=ESSAYS)],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The lexicon to write, as TSV.")],
    seeds: Annotated[
        Path | None, typer.Option(help="A lexicon to start from; by default, the seed phrases.")
    ] = None,
    rounds: Annotated[
        int, typer.Option(min=1, help="Each round learns from what the last one kept.")
    ] = 3,
    seed: Annotated[int, typer.Option(help="For the random choices.")] = 0,
) -> None:
    """Find new phrases that signal an element across topics."""
    require_extra("train")
    from argls.markers import Lexicon, seed_lexicon
    from argls.tagger.model import SHIPPED
    from argls.training.corpora.persuade import read_whole_essays
    from argls.training.mining.mine import mine as mine_lexicon

    known = Lexicon.read(seeds) if seeds else seed_lexicon()
    out.parent.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        lexicon = mine_lexicon(read_whole_essays(corpus), known, SHIPPED, rounds, seed, progress)
    lexicon.write(out)
    print(f"{len(lexicon.entries) - len(known.entries)} new markers in {out}")
