"""Finds a PDF's paragraphs again from where its lines stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from argls.prose.body import CAPTION
from argls.prose.statements import holds_prose
from argls.prose.words import ends_sentence
from argls.submissions.parts import Footnote, Part, Role
from argls.submissions.pdf.lines import HYPHEN, Line, usual_size

_PAGE_NUMBER = re.compile(r"(?:\S+ ){0,2}\d{1,3}(?: ?(?:of|/) ?\d{1,3}| ?[-|].{0,8})?")
# Unlike a line of small type that happens to start with a figure.
_FOOTNOTE = re.compile(r"\d{1,3}\.? ?(?:[^\sa-z\d,.%-]|https?:|www\.|see |ibid|cf\.)|\d{1,3}$")
_BULLET = re.compile(r"[\u2022\u25e6\u25aa\uf0b7]\s*")
_FIRST_PARTS = ("well", "self", "non", "long", "short", "high", "low", "full", "half")
_SENTENCE_INSIDE = re.compile(r"[a-z]{3}[.!?]\W? [A-Z]")
_ENOUGH_WRAPS = 10


def paragraphs_of(pages: Sequence[Sequence[Line]], hyphenates: bool) -> Iterator[Part]:
    lines, notes = _body_and_footnotes(pages)
    layout = _Layout(lines)
    whole = {word.lower() for line in lines for word in re.findall(r"\w+(?:-\w+)*", line.text)}
    for paragraph in _around_floats(list(layout.paragraphs())):
        text = "".join(
            _ending(line.text, following.text, whole, hyphenates)
            for line, following in pairwise(paragraph)
        )
        text = (text + paragraph[-1].text).replace(HYPHEN, "-")
        if bullet := _BULLET.match(text):
            yield Part(text[bullet.end() :], Role.ITEM)
        else:
            large = paragraph[-1].size > 1.12 * layout.size and not text.endswith(".")
            yield Part(text, Role.HEADING if large else Role.TEXT)
    small_print = "\n".join(line.text for line in notes).replace(HYPHEN, "-")
    for note in filter(None, re.split(r"\n(?=\d)", small_print)):
        yield Footnote(note=note.replace("\n", " "))


def _body_and_footnotes(pages: Sequence[Sequence[Line]]) -> tuple[list[Line], list[Line]]:
    """Without headers and footers."""

    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.baseline / 4)

    size = usual_size([line for lines in pages for line in lines])
    repeats = Counter(pattern(line) for lines in pages for line in lines)
    body, footnotes = list[Line](), list[Line]()
    for lines in pages:
        ranked = sorted(lines, key=lambda line: line.baseline)
        dropped = set()
        for outer, inner in (ranked[:2], ranked[:-3:-1]) if len(ranked) > 1 else ():
            apart = abs(outer.baseline - inner.baseline) > 1.5 * outer.size
            repeated = repeats[pattern(outer)] > 1 and (apart or outer.at_edge)
            short = len(outer.text) < 70 and not ends_sentence(outer.text)
            if repeated or (
                apart and short and (outer.at_edge or _PAGE_NUMBER.fullmatch(outer.text))
            ):
                dropped.add(outer)
        small = []
        for line in (line for line in ranked if line not in dropped):
            if line.size > 0.93 * size:
                break
            small.append(line)
        notes = max((i for i, line in enumerate(small, 1) if _FOOTNOTE.match(line.text)), default=0)
        body += (line for line in lines if line not in dropped and line not in small[:notes])
        footnotes += reversed(small[:notes])
    return body, footnotes


class _Layout:
    """The usual size of type, the distance between lines, and the right margins."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines, self.size = lines, usual_size(lines)
        wraps = [(a, b) for a, b in pairwise(lines) if a.page == b.page and b.text[0].islower()]
        drops = Counter(round(a.baseline - b.baseline) for a, b in wraps)
        self._pitch = max(drops, key=drops.__getitem__, default=1.2 * self.size)
        self._margins: dict[int, float] = {}
        for line in lines:
            self._margins[round(line.left)] = max(
                self._margins.get(round(line.left), 0), line.right
            )
        # An overfull line, or a caption across two columns, reaches past the margin.
        reaches = defaultdict(list)
        for line, _ in wraps:
            reaches[round(line.left)].append(line.right)
        for left, rights in reaches.items():
            if len(rights) >= _ENOUGH_WRAPS:
                self._margins[left] = sorted(rights)[len(rights) * 4 // 5]

    def paragraphs(self) -> Iterator[list[Line]]:
        held: list[Line] = []
        prose = False
        for line in self._lines:
            if held and self._parted(held, line, prose):
                yield held
                held, prose = [], False
            held.append(line)
            prose = prose or len(held) > 2 or bool(_SENTENCE_INSIDE.search(line.text))
        if held:
            yield held

    def _parted(self, held: Sequence[Line], following: Line, prose: bool) -> bool:
        """`prose` says that the held lines are no heading, whatever the size of their type."""
        line = held[-1]
        drop = line.baseline - following.baseline if line.page == following.page else 0
        finished = ends_sentence(line.text)
        margin = max(self._margins[round(line.left)], self._margins[round(following.left)])
        justified = any(abs(above.right - line.right) < 1 for above in held[-2:-1])
        had_room = line.right + following.first_word + 0.6 * self.size < margin and not justified
        goes_on = line.text.endswith(HYPHEN) or following.text[0].islower()
        # Tall type, or a formula, pushes the lines of one sentence apart.
        unbroken = not finished and not had_room and (prose or goes_on)
        taller = max(line.size, following.size, self.size) / self.size if prose else 1
        if drop > (2 if unbroken else 1.15 * taller) * self._pitch + 1:
            return True
        resized = abs(line.size - following.size) > 0.12 * self.size
        if resized and (had_room or not (prose or goes_on)):
            return True
        if CAPTION.match(following.text) and (finished or drop <= 0):
            return True
        if goes_on:
            return False
        indented = following.left > line.left + 0.7 * self.size and finished
        return indented or had_room or bool(_BULLET.match(following.text))


def _around_floats(paragraphs: Sequence[list[Line]]) -> Iterator[list[Line]]:
    """Joins a sentence that a figure or a table has cut in two, and puts those after it."""
    held: list[Line] = []
    floating: list[list[Line]] = []
    for paragraph in paragraphs:
        text = " ".join(line.text for line in paragraph)
        prose = len(held) > 1 or any(_SENTENCE_INSIDE.search(line.text) for line in held)
        cut = prose and not ends_sentence(held[-1].text)
        if cut and text[0].islower() and (ends_sentence(text) or holds_prose(text)):
            held += paragraph
        elif cut and (CAPTION.match(text) or not holds_prose(text)):
            floating.append(paragraph)
        else:
            yield from filter(None, [held, *floating])
            held, floating = list(paragraph), []
    yield from filter(None, [held, *floating])


def _ending(text: str, following: str, words: set[str], hyphenates: bool) -> str:
    """The rest of the text tells whether a hyphen at a line's end is the word's own.

    Where it does not, the program does: TeX breaks words, and word processors seldom do.
    """
    if not text.endswith((HYPHEN, "-")):
        return text + " "
    head, tail = re.split(r"\W", text[-40:-1])[-1].lower(), re.split(r"\W", following)[0]
    own = f"{head}-{tail}".lower() in words or not tail.islower() or head in _FIRST_PARTS
    broken = head and (head + tail in words or (hyphenates and not own))
    return text[:-1] if broken else text[:-1] + ("-" if head else "- ")
