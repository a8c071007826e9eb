"""A graph as coloured text. Each span is also named, so colour is never needed."""

import re
from collections.abc import Sized

from rich.text import Text

from argls.argument.advice import CheckState
from argls.argument.graph import Span
from argls.reports import feedback
from argls.reports.phrases import one_line
from argls.reports.view import View

_LINE_END = re.compile(r"\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_KEY = "\u2192 supports   \u00d7 opposes or answers   ? unsure   \u2713 corrected"
_STYLES = {CheckState.FOUND: "green", CheckState.MISSING: "red", CheckState.UNSURE: "yellow"}


def render(view: View) -> Text:
    page, analysis = Text(), view.analysis
    page.append(view.title + "\n", "bold underline")
    for unread in analysis.unread:
        page.append(one_line(unread.message) + "\n", "bold")
    if analysis.quiet:
        page.append(analysis.quiet.reason)
        page.append(" Use --force to tag it anyway.\n" if view.text.strip() else "\n", "dim")
        return page.append_text(_notes(view))
    keys = (
        Text(f"\u25a0 {key.name}: {key.size}".replace(" ", "\u00a0"), key.colour.terminal)
        for key in view.legend
    )
    page.append_text(Text("  ").join(keys)).append(f"\n{_KEY}\n\n", "dim")
    done = 0
    for span in view.spans:
        page.append(_plain(view.text[done : span.start]))
        page.append(_tag(view, span), f"reverse {view.colour_of(span).terminal}")
        page.append(" ").append_text(_coloured(view, span))
        done = span.end
    page.append(_plain(view.text[done:]).rstrip() + "\n")
    for section in (_outline, _checklist, _notes):
        page.append_text(section(view))
    return page.append(f"\n{view.remark}\n" if view.remark else "", "dim")


def _outline(view: View) -> Text:
    text = _heading("Outline by paragraph", rows := feedback.outline_rows(view))
    for row in rows:
        text.append(f"{row.number:>2} {row.point}\n")
        text.append(f"   {row.description}\n" if row.description else "", "dim")
    return text


def _checklist(view: View) -> Text:
    text = _heading("Checklist", view.analysis.checks)
    for check in view.analysis.checks:
        title = f" {feedback.SIGNS[check.state]} {check.code.label}: {check.state.label}."
        text.append(title, _STYLES.get(check.state, "dim"))
        text.append(f" {feedback.statement_of(check)}".rstrip() + "\n")
        text.append(f'   "{feedback.quote_for(view, check)}"\n' if check.place else "", "dim")
        text.append(f"   {check.question}\n" if check.question else "")
    return text


def _notes(view: View) -> Text:
    notes = [("comment", c.quote, c.text) for c in feedback.comments_on_this_draft(view)]
    notes += (("earlier comment", c.quote, c.text) for c in feedback.earlier_comments(view))
    notes += ((f.code, view.words(f, 40), f.message) for f in view.analysis.findings)
    text = Text()
    for name, quote, words in notes:
        text.append(f"\n{name}", "bold").append(f' at "{quote}"', "dim")
        text.append(f"\n  {_plain(words)}\n")
    return text


def _heading(title: str, rows: Sized) -> Text:
    return Text().append(f"\n{title}\n" if len(rows) else "", "bold")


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
