"""The hover: what a span is, how sure the model is, why, and how the span is linked."""

import re
from collections.abc import Callable, Iterator

from lsprotocol import types

from argls.argument.analysis import Span
from argls.argument.elements import THESIS_MEANING
from argls.argument.graph import Parse
from argls.reports.phrases import excerpt, one_line, verb_of
from argls.reports.view import View
from argls.server.session import Session
from argls.server.snapshot import Snapshot

_MOST_LINKS = 5
# Marks that start markup, and the joints at which a renderer would see an address.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|(?<=\w):(?=\S)|(?<=www)\.", re.IGNORECASE)


def register(session: Session) -> None:
    async def request(params: types.HoverParams) -> types.Hover | None:
        where = types.Range(params.position, params.position)
        snapshot = await session.provisional(params.text_document.uri, where)
        formats = session.can("text_document.hover.content_format")
        markdown = not formats or types.MarkupKind.Markdown in formats
        return hover(snapshot, params.position, markdown) if snapshot else None

    session.server.feature(types.TEXT_DOCUMENT_HOVER)(request)


def hover(snapshot: Snapshot, position: types.Position, markdown: bool) -> types.Hover | None:
    span = snapshot.span_at(position)
    comment = snapshot.analysis.comment_at(snapshot.lines.offset(position))
    if not (place := span or comment):
        return None
    plain: Callable[[str], str] = _escaped if markdown else str
    paragraphs = [f"Comment: {plain(one_line(comment.text))}"] if comment else []
    paragraphs += _about(snapshot.view, span, plain, markdown) if span else []
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    return types.Hover(types.MarkupContent(kind, "\n\n".join(paragraphs)), snapshot.range_of(place))


def _about(view: View, span: Span[str], plain: Callable[[str], str], markdown: bool) -> list[str]:
    name = view.name_of(span)
    title = plain(name[0].upper() + name[1:])
    title = f"**{title}**" if markdown else title
    if isinstance(view.graph, Parse):
        paragraphs = [f"{title} \u00b7 span {span.id + 1} of the parse in depth"]
    else:
        paragraphs = _about_element(view, view.graph.spans[span.id], title, plain)
    if links := [f"- {plain(line)}" for line in _links(view, span)]:
        paragraphs.append("\n".join(links))
    return paragraphs


def _about_element(view: View, span: Span, title: str, plain: Callable[[str], str]) -> list[str]:
    sure = "set by you" if span.corrected else f"{min(round(100 * span.confidence), 99)}% sure"
    doubt = ", so take it as a guess" if view.settings.is_uncertain(span) else ""
    meaning = THESIS_MEANING if span.thesis else span.element.meaning
    paragraphs, analysis = [f"{title} \u00b7 {sure}{doubt}", meaning], view.analysis
    markers = analysis.markers_for(span)
    if phrases := dict.fromkeys(one_line(analysis.text_of(m)) for m in markers if not m.personal):
        paragraphs.append("Signal words: " + plain(", ".join(f"\u201c{p}\u201d" for p in phrases)))
    for words, element in {analysis.text_of(m): m.element for m in markers if m.personal}.items():
        name = view.settings.name_of(element)
        paragraphs.append(plain(one_line(f"Your marker for {name}: \u201c{words}\u201d")))
    return paragraphs


def _links(view: View, span: Span[str]) -> Iterator[str]:
    def quoted(other: Span[str]) -> str:
        return f"\u201c{excerpt(view.graph, other)}\u201d"

    for link in view.links_from(span):
        target = view.graph.spans[link.target]
        yield f"It {verb_of(span, link)} the {view.name_of(target)}: {quoted(target)}"
    incoming = view.links_to(span)
    for link in incoming[:_MOST_LINKS]:
        source = view.graph.spans[link.source]
        yield f"This {view.name_of(source)} {verb_of(source, link)} it: {quoted(source)}"
    if len(incoming) > _MOST_LINKS:
        yield f"And {len(incoming) - _MOST_LINKS} more"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
