"""An analysis as coloured text. Each span is also named, so colour is never needed."""

import re
from collections import Counter

from rich.text import Text

from argls.argument.analysis import Analysis, Span
from argls.argument.elements import Element
from argls.reports.phrases import excerpt, inert, label_of, one_line
from argls.settings import Settings

_COLOURS = {
    Element.CLAIM: "red",
    Element.DATA: "bright_blue",
    Element.COUNTER_CLAIM: "magenta",
    Element.COUNTER_DATA: "yellow",
    Element.REBUTTAL: "green",
    Element.REBUTTAL_DATA: "cyan",
    Element.LEAD: "bright_black",
    Element.CONCLUSION: "bright_black",
}
_LINE_END = re.compile(r"\r\n|[\r\x0b\x0c\x85\u2028\u2029]")


def render(name: str, analysis: Analysis, settings: Settings) -> Text:
    page = Text()
    page.append(one_line(name) + "\n", "bold underline")
    if analysis.quiet:
        page.append(f"{analysis.quiet.reason}")
        page.append(" Use --force to tag it anyway.\n" if analysis.text.strip() else "\n", "dim")
        return page
    shown = [span for span in analysis.spans if settings.shows(span)]
    page.append_text(_legend(shown, settings))
    body, done = Text(), 0
    for span in shown:
        body.append(_plain(analysis.text[done : span.start]))
        body.append(_tag(analysis, span, settings), f"reverse {_COLOURS[span.element]}")
        body.append(" ")
        body.append_text(_coloured(analysis, span, settings))
        done = span.end
    body.append(_plain(analysis.text[done:]).rstrip())
    page.append_text(Text.assemble("\n\n", body, "\n"))
    for finding in analysis.findings:
        where = analysis.span_at(finding.start)
        page.append(f"\n{finding.code}", "bold")
        page.append(f' at "{excerpt(analysis, where, 40)}"' if where else "", "dim")
        page.append(f"\n  {finding.message}\n")
    return page


def _legend(spans: list[Span], settings: Settings) -> Text:
    counts = Counter(span.element for span in spans)
    keys = [
        Text(
            f"\u25a0 {settings.name_of(element)}: {counts[element]}".replace(" ", "\u00a0"),
            _COLOURS[element],
        )
        for element in Element
        if counts[element]
    ]
    note = Text(
        "\n\u2192 supports   \u00d7 opposes or answers   ? unsure   \u2713 corrected", "dim"
    )
    return Text.assemble(Text("  ").join(keys), note)


def _tag(analysis: Analysis, span: Span, settings: Settings) -> str:
    link = analysis.link_from(span)
    arrow = "\u2192" if link and link.type == "support" else "\u00d7"
    target = f" {arrow}{link.target + 1}" if link else ""
    return f"[{span.id + 1} {label_of(span, settings)}{target}]"


def _coloured(analysis: Analysis, span: Span, settings: Settings) -> Text:
    style = _COLOURS[span.element] + " bold" * span.thesis + " italic" * settings.is_uncertain(span)
    text, done = Text(style=style), span.start
    for marker in analysis.markers_for(span):
        text.append(_plain(analysis.text[done : marker.start]))
        text.append(_plain(analysis.text_of(marker)), "underline")
        done = marker.end
    return text.append(_plain(analysis.text[done : span.end]))


def _plain(text: str) -> str:
    return _LINE_END.sub("\n", inert(text))
