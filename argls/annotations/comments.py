"""Finds a teacher's comments in a text. Unlike a label, one may stand on a title or a reference."""

import re
from collections.abc import Sequence
from functools import cached_property

from argls.annotations.anchors import Place, WordSearch
from argls.annotations.corrections import Correction, MadeOn, Remark
from argls.argument.analysis import Analysis, Comment
from argls.prose import Paragraph, Prose
from argls.prose.words import read_wording


def every_word(text: str) -> Prose:
    """Each line as a paragraph, whether it is prose or not, less the marks of a heading."""
    lines = ((line.start(), read_wording(line[0])) for line in re.finditer(r"[^\s#][^\r\n]*", text))
    return Prose(tuple(Paragraph(at, wording) for at, wording in lines if wording.words))


def words_to_comment_on(
    analysis: Analysis, prose: Prose, start: int, end: int
) -> tuple[Prose, Place] | None:
    """In the body, or else among all words. A cursor means its comment, span or sentence."""
    if start == end and (there := analysis.comment_at(start) or analysis.span_at(start)):
        start, end = there.start, there.end
    for words in (prose, every_word(analysis.text)):
        first, last = (
            words.words_within(start, end) if start < end else _around(start, words, words is prose)
        )
        if first < last:
            return words, (first, last)
    return None


def _around(offset: int, prose: Prose, sentence: bool) -> Place:
    """The sentence there, or else the whole paragraph."""
    for paragraph, base in zip(prose.paragraphs, prose.first_words, strict=False):
        if paragraph.offset <= offset <= paragraph.end:
            runs = paragraph.wording.sentences() if sentence else [(0, len(paragraph.words))]
            first, last = next(run for run in runs if offset <= paragraph.word_end(run[1] - 1))
            return base + first, base + last
    return 0, 0


class CommentSearch:
    def __init__(self, text: str, prose: Prose, search: WordSearch) -> None:
        self._text, self._body = text, (prose, search)

    def place(self, corrections: Sequence[Correction]) -> tuple[list[Comment], set[str]]:
        """The comments that stand, in order, and the ids of those that have no place."""
        standing: dict[str, tuple[object, Comment | None]] = {}
        for correction in corrections:
            if not isinstance(remark := correction.verdicts[0], Remark):
                continue
            offsets = None if correction.made_on is MadeOn.LATER_DRAFT else self._find(remark)
            words = offsets or remark.anchor.quote
            if remark.replaces is None:
                standing = {name: entry for name, entry in standing.items() if entry[0] != words}
            elif correction.made_on is not MadeOn.LATER_DRAFT:
                standing.pop(remark.replaces, None)
            if remark.text:
                earlier = correction.made_on is MadeOn.EARLIER_DRAFT
                comment = offsets and Comment(*offsets, remark.text, earlier, correction.id)
                standing[correction.id] = words, comment
        placed = [comment for _, comment in standing.values() if comment]
        unplaced = {name for name, (_, comment) in standing.items() if not comment}
        return sorted(placed, key=lambda comment: (comment.start, comment.end)), unplaced

    def _find(self, remark: Remark) -> tuple[int, int] | None:
        prose, search = self._whole if remark.outside_body else self._body
        place = search.find(remark.anchor)
        return place and prose.offsets(*place)

    @cached_property
    def _whole(self) -> tuple[Prose, WordSearch]:
        prose = every_word(self._text)
        return prose, WordSearch(prose)
