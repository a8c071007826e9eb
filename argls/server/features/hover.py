"""The hover: what a span is, how sure the model is, why, and how the span is linked."""

import re
from collections.abc import Callable, Iterator

from lsprotocol import types

from argls.argument.analysis import Span
from argls.argument.elements import THESIS_MEANING
from argls.reports.phrases import excerpt, name_of, one_line, outgoing_phrase, verb_of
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
    paragraphs += _about(snapshot, span, plain, markdown) if span else []
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    return types.Hover(types.MarkupContent(kind, "\n\n".join(paragraphs)), snapshot.range_of(place))


def _about(
    snapshot: Snapshot, span: Span, plain: Callable[[str], str], markdown: bool
) -> list[str]:
    name = name_of(span, snapshot.settings)
    title = plain(name[0].upper() + name[1:])
    sure = "set by you" if span.corrected else f"{min(round(100 * span.confidence), 99)}% sure"
    doubt = ", so take it as a guess" if snapshot.settings.is_uncertain(span) else ""
    paragraphs = [
        f"{f'**{title}**' if markdown else title} \u00b7 {sure}{doubt}",
        THESIS_MEANING if span.thesis else span.element.meaning,
    ]
    analysis = snapshot.analysis
    if phrases := dict.fromkeys(one_line(analysis.text_of(m)) for m in analysis.markers_for(span)):
        paragraphs.append("Signal words: " + plain(", ".join(f"\u201c{p}\u201d" for p in phrases)))
    if links := [f"- {plain(line)}" for line in _links(snapshot, span)]:
        paragraphs.append("\n".join(links))
    return paragraphs


def _links(snapshot: Snapshot, span: Span) -> Iterator[str]:
    analysis, settings = snapshot.analysis, snapshot.settings
    if link := analysis.link_from(span):
        quote = excerpt(analysis, analysis.spans[link.target])
        yield f"It {outgoing_phrase(analysis, span, settings)}: \u201c{quote}\u201d"
    sources = [analysis.spans[link.source] for link in analysis.links_to(span)]
    for source in sources[:_MOST_LINKS]:
        quote = excerpt(analysis, source)
        yield f"This {name_of(source, settings)} {verb_of(source)} it: \u201c{quote}\u201d"
    if len(sources) > _MOST_LINKS:
        yield f"And {len(sources) - _MOST_LINKS} more"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
