"""Essays of any length for the benchmarks."""

from pathlib import Path
from random import Random

_PAPER = Path(__file__).parents[1] / "tests" / "texts" / "long-paper.md"


def essay_of(words: int, random: Random | None = None) -> list[str]:
    """Paragraphs of the example paper.

    With `random`, or once they repeat, a word here and there becomes a number, so that no chunk
    is served from a cache.
    """
    source = [
        paragraph
        for paragraph in _PAPER.read_text(encoding="utf-8").split("\n\n")
        if len(paragraph.split()) > 60 and "|" not in paragraph
    ]
    paragraphs: list[str] = []
    numbers = random or Random(words)
    while words > 0:
        turn, index = divmod(len(paragraphs), len(source))
        written = source[index].split()[:words]
        plain = [at for at, word in enumerate(written) if word.isalpha() and word.islower()]
        for at in plain[3::16] if turn or random else ():
            written[at] = str(numbers.randrange(1000))
        paragraphs.append(" ".join(written))
        words -= len(written)
    return paragraphs
