"""Writes plain text as Markdown that has the same words, and in which nothing acts."""

import re
from collections.abc import Sequence

from argls.prose.asides import FOOTNOTES_LEFT_OUT
from argls.prose.masking import hide_math_and_citations
from argls.unread import Unread

_ACTING = re.compile(
    r"\\(?![a-zA-Z])|[*`<]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=~)~|&(?=#?\w+;)"
    r"|(?<=\])[(\[:]|^ *>|%(?=%)|(?<=%)%|\^(?=\[)|!(?=\[\[)|^ *:|\{(?=\{)",
    re.MULTILINE,
)
_BULLET = re.compile(r"^(\s*)\\\*(?=[ \t])", re.MULTILINE)
_FIRST_ROW = re.compile(r"(?:\A|(?<=\n\n))\|.*\|$(?!\n\|[-: ]+\|)", re.MULTILINE)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")


def as_markdown(text: str, unread: Sequence[Unread] = (), has_footnotes: bool = False) -> str:
    """What was not read is named in comments at the end, which the Markdown reader knows."""
    text = _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))
    masked = hide_math_and_citations(text)

    def escaped(found: re.Match[str]) -> str:
        # Formulas and citations are read alike in both, and a backslash would spoil them.
        special = masked[found.end() - 1] != found[0][-1] and found[0] != "<"
        return found[0] if special else f"{found[0][:-1]}\\{found[0][-1]}"

    text = _BULLET.sub(r"\1*", _ACTING.sub(escaped, text))
    text = _FIRST_ROW.sub(lambda row: f"{row[0]}\n|{' --- |' * (row[0].count('|') - 1)}", text)
    text += f"\n{FOOTNOTES_LEFT_OUT}\n" if has_footnotes else ""
    return text + "".join(f"\n<!-- {item.message} -->\n" for item in unread)
