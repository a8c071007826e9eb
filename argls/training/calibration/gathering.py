"""Gathers the examples that a scorer is fitted to, from many texts at once."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from rich.progress import Progress

from argls.parallel import Item, Result, on_all_cores


def gathered(
    examples_of: Callable[[int, Item], Iterable[Result]],
    texts: Sequence[Item],
    progress: Progress,
    description: str,
) -> list[Result]:
    """`examples_of` takes the number of a text, and the text."""
    found = on_all_cores(lambda numbered: list(examples_of(*numbered)), enumerate(texts))
    return [*chain.from_iterable(progress.track(found, len(texts), description=description))]
