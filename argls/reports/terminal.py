"""A graph as coloured text. Each span is also named, so colour is never needed."""

import re

from rich.text import Text

from argls.argument.analysis import Comment
from argls.argument.graph import Span
from argls.reports.phrases import inert, one_line
from argls.reports.view import View

_LINE_END = re.compile(r"\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SIGNS = "\u2192 supports   \u00d7 opposes or answers   ? unsure   \u2713 corrected"


def render(view: View) -> Text:
    page, analysis = Text(), view.analysis
    page.append(view.title + "\n", "bold underline")
    for unread in analysis.unread:
        page.append(one_line(unread.message) + "\n", "bold")
    if analysis.quiet:
        page.append(analysis.quiet.reason)
        page.append(" Use --force to tag it anyway.\n" if view.text.strip() else "\n", "dim")
        return page
    keys = (
        Text(f"\u25a0 {key.name}: {key.size}".replace(" ", "\u00a0"), key.colour.terminal)
        for key in view.legend
    )
    page.append_text(Text("  ").join(keys)).append(f"\n{_SIGNS}\n\n", "dim")
    done = 0
    for span in view.spans:
        page.append(_plain(view.text[done : span.start]))
        page.append(_tag(view, span), f"reverse {view.colour_of(span).terminal}")
        page.append(" ").append_text(_coloured(view, span))
        done = span.end
    page.append(_plain(view.text[done:]).rstrip() + "\n")
    for note in view.notes:
        name, words = (
            ("comment", note.text) if isinstance(note, Comment) else (note.code, note.message)
        )
        page.append(f"\n{name}", "bold")
        page.append(f' at "{view.words(note, 40)}"', "dim")
        page.append(f"\n  {_plain(inert(words))}\n")
    return page.append(f"\n{view.remark}\n" if view.remark else "", "dim")


def _tag(view: View, span: Span[str]) -> str:
    signs = {False: "\u2192", True: "\u00d7"}
    links = "".join(f" {signs[a.opposes]}{a.target + 1}" for a in view.links_from(span))
    return f"[{span.id + 1} {view.label_of(span)}{links}]"


def _coloured(view: View, span: Span[str]) -> Text:
    emphasis = {"bold": span.thesis, "italic": view.settings.is_uncertain(span)}
    style = " ".join([view.colour_of(span).terminal, *filter(emphasis.get, emphasis)])
    text, done = Text(style=style), span.start
    for start, end in ((m.start, m.end) for m in view.analysis.markers_for(span)):
        text.append(_plain(view.text[done:start]))
        text.append(_plain(view.text[start:end]), "underline")
        done = end
    return text.append(_plain(view.text[done : span.end]))


def _plain(text: str) -> str:
    return _LINE_END.sub("\n", text)
