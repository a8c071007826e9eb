"""`argls markers`"""

from pathlib import Path
from typing import Annotated

import typer

from argls.cli.console import progress_bar, require_training_extra
from argls.cli.train import ESSAYS

app = typer.Typer(help="Work with marker phrases.")


@app.command()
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
    require_training_extra()
    from argls.markers import Lexicon, seed_lexicon
    from argls.tagger.model import SHIPPED
    from argls.training.corpora.persuade import read_essays
    from argls.training.mining.mine import mine as mine_lexicon

    known = Lexicon.read(seeds) if seeds else seed_lexicon()
    out.parent.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        lexicon = mine_lexicon(read_essays(corpus), known, SHIPPED, rounds, seed, progress)
    lexicon.write(out)
    print(f"{len(lexicon.entries) - len(known.entries)} new markers in {out}")
