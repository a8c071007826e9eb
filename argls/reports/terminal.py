"""A sheet as coloured text. Each span is also named, so colour is never needed."""

import re

from rich.text import Text

from argls.reports.sheet import Mark, Sheet

_LINE_END = re.compile(r"\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SIGNS = "\u2192 supports   \u00d7 opposes or answers   ? unsure   \u2713 corrected"


def render(sheet: Sheet) -> Text:
    page = Text()
    page.append(sheet.name + "\n", "bold underline")
    for sentence in sheet.unread:
        page.append(sentence + "\n", "bold")
    if sheet.quiet:
        page.append(sheet.quiet.reason)
        page.append(" Use --force to tag it anyway.\n" if sheet.text.strip() else "\n", "dim")
        return page
    keys = (
        Text(f"\u25a0 {key.name}: {key.size}".replace(" ", "\u00a0"), key.colour.terminal)
        for key in sheet.legend
    )
    page.append_text(Text("  ").join(keys)).append(f"\n{_SIGNS}\n\n", "dim")
    done = 0
    for mark in sheet.marks:
        page.append(_plain(sheet.text[done : mark.start]))
        page.append(_tag(sheet, mark), f"reverse {mark.colour.terminal}")
        page.append(" ").append_text(_coloured(sheet, mark))
        done = mark.end
    page.append(_plain(sheet.text[done:]).rstrip() + "\n")
    for note in sheet.notes:
        page.append(f"\n{note.code or 'comment'}", "bold")
        page.append(f' at "{sheet.words(note, 40)}"', "dim")
        page.append(f"\n  {_plain(note.text)}\n")
    return page.append(f"\n{sheet.remark}\n" if sheet.remark else "", "dim")


def _tag(sheet: Sheet, mark: Mark) -> str:
    signs = {False: "\u2192", True: "\u00d7"}
    links = "".join(f" {signs[a.opposes]}{a.target}" for a in sheet.outgoing[mark.number])
    return f"[{mark.number} {mark.label}{links}]"


def _coloured(sheet: Sheet, mark: Mark) -> Text:
    style = mark.colour.terminal + " bold" * mark.thesis + " italic" * mark.uncertain
    text, done = Text(style=style), mark.start
    for start, end in mark.signals:
        text.append(_plain(sheet.text[done:start]))
        text.append(_plain(sheet.text[start:end]), "underline")
        done = end
    return text.append(_plain(sheet.text[done : mark.end]))


def _plain(text: str) -> str:
    return _LINE_END.sub("\n", text)
