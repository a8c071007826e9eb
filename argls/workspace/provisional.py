"""What is shown while the writer types: the last reading, moved along with the text.

Words typed into a span keep its label. Only new sentences of the paragraph being typed are tagged,
so nothing else changes, and the work for a key does not grow with the document.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from argls.argument.advice import Place
from argls.argument.analysis import Analysis, Marker, Relation, Span
from argls.argument.conventions import in_convention
from argls.assembly import signals_among
from argls.prose import Paragraph, Prose, Syntax, read_prose
from argls.settings import Settings
from argls.tagger.cache import DocumentCache
from argls.tagger.protocol import Request, Tagger
from argls.workspace.edits import Changes, Edit, Item

_NEW = -1
"""The id of a span that the last reading did not have."""
_REACH = 1500
"""Characters that are read to either side of the cursor, in a paragraph that goes on and on."""
_BLANK_LINE, _LINE_END = re.compile(r"(?:\r\n?+|\n)[ \t]*[\r\n]"), re.compile(r"[\r\n]")
_PARAGRAPHS_BEFORE = 2


@dataclass(frozen=True)
class _Typed:
    """A paragraph that was typed in."""

    start: int
    end: int
    spans: tuple[Span, ...]
    """New sentences, and words that go on a span of the last reading, whose id they have."""
    markers: tuple[Marker, ...]
    tagged: tuple[int, ...]
    """Where the new sentences start that the tagger has seen."""

    def after(self, changes: Changes) -> "_Typed":
        spans, markers = tuple(changes.moved(self.spans)), tuple(changes.moved(self.markers))
        start, *tagged = map(changes.start_of, (self.start, *self.tagged))
        return _Typed(start, changes.end_of(self.end), spans, markers, tuple(tagged))


@dataclass(frozen=True)
class Provisional:
    base: Analysis
    """The last reading."""
    text: str
    changes: Changes = field(default_factory=Changes)
    """From the text of the last reading to this one."""
    cursor: int | None = None
    """Where the last key went, until its paragraph has been read."""
    typed: tuple[_Typed, ...] = ()

    def after(self, changes: Changes, text: str) -> "Provisional":
        typed = tuple(paragraph.after(changes) for paragraph in self.typed)
        return Provisional(
            self.base, text, self.changes.then(changes), changes.edits[-1].end, typed
        )

    def analysis(self, start: int, end: int, *, linked: bool) -> Analysis:
        """Of what reaches between these offsets. If `linked`, it has all spans and their links."""
        base, moved = self.base, self.changes.moved
        spans = self._spans(0, len(self.text)) if linked else self._spans(start, end)
        ids = {span.id: index for index, span in enumerate(spans)}
        relations = (
            Relation(ids[link.source], ids[link.target], link.type)
            for link in (base.relations if linked else ())
            if link.source in ids and link.target in ids
        )
        if touched := self._spans(start, end) if linked else spans:
            # A span comes whole, with all its markers.
            start, end = min(start, touched[0].start), max(end, touched[-1].end)
        return Analysis(
            self.text,
            tuple(span if span.id == n else replace(span, id=n) for n, span in enumerate(spans)),
            tuple(relations),
            self._markers(start, end),
            tuple(moved(base.findings if linked else ())),
            base.quiet,
            base.corrections,
            clauses=tuple(self._within(base.clauses if linked else (), start, end)),
            comments=tuple(moved(base.comments)),
            reviewed=base.reviewed,
            unread=base.unread,
        )

    def read(
        self, syntax: Syntax, settings: Settings, tagger: Tagger, cache: DocumentCache
    ) -> "Provisional":
        """With the markers and the new sentences of the paragraph at the cursor."""
        if self.cursor is None or not (paragraph := self._paragraph_at(self.cursor, syntax)):
            return replace(self, cursor=None)
        longer, new = self._typed_in(paragraph)
        known = [s for typed in self.typed for s in typed.spans if s.id == _NEW]
        tagged = {start for typed in self.typed for start in typed.tagged}
        # A sentence is tagged again at the end of each word, and keeps its label in between.
        mid_word = self.text[self.cursor - 1 : self.cursor].isalnum()
        if any(not mid_word or (a not in tagged and " " in self.text[a:b]) for a, b in new):
            tagged = {start for start, _ in new}
            known = self._tagged(paragraph, syntax, settings, tagger, cache)
        spans = longer + [
            replace(span, id=_NEW, start=start, end=end)
            for start, end in new
            if (span := _likest(known, start, end))
        ]
        markers = signals_among(tagger.markers(Prose((paragraph,))), self.text)
        own = _Typed(paragraph.start, paragraph.end, tuple(spans), markers, tuple(tagged))
        others = (t for t in self.typed if t.end <= own.start or own.end <= t.start)
        return replace(self, cursor=None, typed=(*(t for t in others if t.start < t.end), own))

    def _within(self, items: Sequence[Item], start: int, end: int) -> Iterator[Item]:
        """Of the last reading's items, which do not overlap, those that reach in here now."""
        old_start, old_end = self.changes.origin_of(start, end)
        first = bisect_left(items, old_start, key=lambda item: item.end)
        last = bisect_right(items, old_end, key=lambda item: item.start)
        return self.changes.moved(items[first:last])

    def _spans(self, start: int, end: int) -> list[Span]:
        typed = [t for t in self.typed if t.start <= end and start <= t.end]
        start, end = min([start, *(t.start for t in typed)]), max([end, *(t.end for t in typed)])
        kept, new = {span.id: span for span in self._within(self.base.spans, start, end)}, []
        for part in (span for paragraph in typed for span in paragraph.spans):
            if part.id == _NEW:
                new.append(part)
            elif span := kept.get(part.id):
                both = min(span.start, part.start), max(span.end, part.end)
                kept[part.id] = replace(span, start=both[0], end=both[1])
        return _apart([*kept.values(), *new])

    def _markers(self, start: int, end: int) -> tuple[Marker, ...]:
        kept = (
            marker
            for marker in self._within(self.base.markers, start, end)
            if not any(t.start < marker.end and marker.start < t.end for t in self.typed)
        )
        return tuple(_apart([*kept, *(marker for t in self.typed for marker in t.markers)]))

    def _paragraph_at(self, cursor: int, syntax: Syntax) -> Paragraph | None:
        """None unless it has spans or follows one, since code that is read alone seems prose."""
        start, end = _passage(self.text, cursor)
        found = [p for p in _paragraphs(self.text, start, end, syntax) if p.start <= cursor]
        if not found or _LINE_END.search(self.text, found[-1].end, cursor):
            return None
        paragraph = found[-1]
        before = self.text[max(paragraph.start - 40, 0) : paragraph.start]
        reach = paragraph.start - len(before) + len(before.rstrip(" \t\r\n-*>\"'\u201d"))
        spans = self._spans(reach, paragraph.end)
        return paragraph if any(s.end >= reach and s.start < paragraph.end for s in spans) else None

    def _typed_in(self, paragraph: Paragraph) -> tuple[list[Span], list[Place]]:
        """The words that were typed at the edge of a span, and the sentences that are new."""
        settled = list(self._within(self.base.spans, paragraph.start, paragraph.end))
        longer, new = list[Span](), list[Place]()
        for first, last in paragraph.wording.sentences():
            start, end = paragraph.word_start(first), paragraph.word_end(last - 1)
            edits = [e for e in self.changes.edits if e.start < end and start < e.end]
            if spans := [span for span in settled if span.start < end and start < span.end]:
                longer += (s for edit in edits for s in self._joined(edit, spans, start, end))
            elif 2 * sum(min(e.end, end) - max(e.start, start) for e in edits) >= end - start:
                new.append((start, end))
        return longer, new

    def _joined(self, edit: Edit, spans: list[Span], start: int, end: int) -> list[Span]:
        """What was typed into one sentence goes to the span that it touches, the earlier first."""
        start, end = max(start, edit.start), min(end, edit.end)
        for span in spans:
            between = self.text[min(span.end, end) : max(span.start, start)]
            if not any(map(str.isalnum, between)):
                return [replace(span, start=start, end=end)] if self.text[start:end].strip() else []
        return []

    def _tagged(
        self,
        paragraph: Paragraph,
        syntax: Syntax,
        settings: Settings,
        tagger: Tagger,
        cache: DocumentCache,
    ) -> list[Span]:
        """The paragraph is tagged among the opening and its neighbours, which are in the cache."""
        around = {p.offset: p for p in self._context(paragraph, syntax)}
        apart = (p for p in around.values() if p.end <= paragraph.start or p.start >= paragraph.end)
        prose = Prose(tuple(sorted([*apart, paragraph], key=lambda p: p.offset)))
        focus = prose.words_within(paragraph.start, paragraph.end)
        request = Request(prose, force=True, focus=focus, device=settings.device, cache=cache)
        spans = tagger.tag(request).spans
        if (thesis := self.base.thesis) and any(self.changes.moved([thesis])):
            spans = tuple(replace(span, thesis=False) for span in spans)
        return list(in_convention(Analysis(self.text, spans), settings.convention).spans)

    def _context(self, paragraph: Paragraph, syntax: Syntax) -> Iterator[Paragraph]:
        text, start = self.text, paragraph.start
        for _ in range(_PARAGRAPHS_BEFORE):
            start = _passage(text, _last_word_before(text, start))[0]
        following = re.compile(r"\S").search(text, paragraph.end, paragraph.end + _REACH)
        end = _passage(text, following.end())[1] if following else paragraph.end
        if self.base.spans and (first := self.changes.start_of(self.base.spans[0].start)) < start:
            opening = _passage(text, first)
            yield from _paragraphs(text, opening[0], min(opening[1], start), syntax)
        yield from _paragraphs(text, start, end, syntax)


def _likest(spans: Sequence[Span], start: int, end: int) -> Span | None:
    """The one that has most of these characters."""
    inside = (span for span in spans if span.start < end and start < span.end)
    return max(inside, key=lambda s: min(s.end, end) - max(s.start, start), default=None)


def _apart(items: list[Item]) -> list[Item]:
    kept: list[Item] = []
    for item in sorted(items, key=lambda item: item.start):
        if not kept or kept[-1].end <= item.start:
            kept.append(item)
    return kept


def _last_word_before(text: str, offset: int) -> int:
    start = max(offset - _REACH, 0)
    return start + len(text[start:offset].rstrip())


def _passage(text: str, offset: int) -> Place:
    """Up to the blank lines around an offset, or else to line ends, or else as far as `_REACH`."""
    # Rounded, so that the passage starts at the same word from one key to the next.
    low, high = max(offset - _REACH, 0) // 500 * 500, min(offset + _REACH, len(text))
    starts = [found.end() for found in _BLANK_LINE.finditer(text, low, offset)][-1:]
    first_line = _LINE_END.search(text, low, offset) if low else None
    stop = _BLANK_LINE.search(text, offset, high)
    last_line = max(text.rfind("\n", offset, high), text.rfind("\r", offset, high))
    return (
        starts[0] if starts else first_line.end() if first_line else low,
        stop.start() if stop else last_line if last_line >= 0 and high < len(text) else high,
    )


def _paragraphs(text: str, start: int, end: int, syntax: Syntax) -> list[Paragraph]:
    found = read_prose(text[start:end], syntax).paragraphs
    return [replace(paragraph, offset=start + paragraph.offset) for paragraph in found]
