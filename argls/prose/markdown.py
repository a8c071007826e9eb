"""Reads Markdown: markdown-it finds the blocks, and inline marks are hidden in place."""

import html
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from markdown_it import MarkdownIt

from argls.prose.asides import FOOTNOTES_LEFT_OUT, hide_asides
from argls.prose.blocks import cell_blocks, split_blocks
from argls.prose.body import read_body
from argls.prose.document import Prose
from argls.prose.layout import Block, Kind, Line, split_lines
from argls.prose.masking import (
    cover_match,
    hide,
    hide_match,
    hide_math_and_citations,
    take_front_matter,
)
from argls.prose.statements import asserts, holds_prose
from argls.prose.words import COVERED, HIDDEN, LONGEST_CACHED
from argls.unread import Unread

_CONTAINER_MARKS = re.compile(r"(?:\s{0,12}(?:>|(?:[-+*]|\d{1,9}[.)])(?=\s)(?: \[[ xX]\])?))+")
_QUOTE_MARKS = re.compile(r"(?:\s{0,12}>)+")
_HEADING_MARKS = re.compile(r"^\s*#{1,6}|\{(?:-|[#.][^{}]{1,120})\}|#{1,6}\s{0,4}$")
_CODE_SIGNS = re.compile(r"[{}=<>_\\|]|\w\(|;\s*$|^\s*[$#]")
_CODE_SPAN = re.compile(r"(?<![`\w])(`{1,3})[^`]{1,300}\1(?!`)")
_NOT_PROSE = re.compile(r"\s*<(?:pre|script|style|table|svg)\b", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]{1,300}>")
_HTML_CELL = re.compile(r"<t[dh]\b", re.IGNORECASE)
_WAVY_RULE = re.compile(r"\s*~{6,}\s*")
_BOLD_LINE = re.compile(r"\s*(\*\*|__)[^*_]{1,80}(?<!\.)\1\s*")
_IMAGE = re.compile(r"!\[[^\[\]]{0,300}\]\([^()]{0,500}\)")
_AUTOLINK = re.compile(r"<(?:https?|mailto):[^\s<>]{1,500}>")
_LINK = re.compile(
    r"\[([^\[\]]{1,300})\](\((?:[^()]|\([^()]{0,100}\)){0,500}+\)|\[[^\[\]]{0,100}\])"
)
_MARKS = re.compile(
    r"</?[a-zA-Z][a-zA-Z\d]{0,10}(?:\s[^<>]{0,300})?/?>"
    r"|\^\[(?:[^\[\]]|\[[^\[\]]{0,200}\]){1,1000}+\]"
    r"|\\(?=[\r\n]|\Z)"
    r"|(?<!\*)\*{1,3}+(?=\S)|(?<=\S)\*{1,3}|~~|(?<!\w)_{1,3}+(?=\S)|(?<=\S)_{1,3}+(?!\w)"
)
_ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~]")
_ESCAPED = "\x02"
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,10}|#\d{1,6}|#x[\da-fA-F]{1,5});")


def read_markdown(source: str) -> Prose:
    text, front_matter = take_front_matter(source)
    text, unread = hide_asides(text)
    lines = split_lines(text)
    parts: list[str] = []
    blocks: list[Block] = []
    done = 0
    for found in _prose_blocks(lines):
        if isinstance(found, Unread):
            unread.append(found)
            continue
        first, last, kind = found
        start, end = lines[first].start, lines[last - 1].end
        masked = (_cached_masking if end - start <= LONGEST_CACHED else _masked)(
            text[start:end], kind
        )
        parts += hide(text[done:start]), masked
        done = end
        visible = [Line(start + line.start, line.text) for line in split_lines(masked)]
        if kind is Kind.CELL:
            blocks += cell_blocks(visible[0])
            continue
        for _, run in groupby(
            visible, lambda line: line.blank and "$$" in text[line.start : line.end]
        ):
            if shown := [line for line in run if not line.blank]:
                blocks += (
                    [Block(shown, kind)] if kind is Kind.HEADING else split_blocks(shown, kind)
                )
    body = read_body(source, "".join(parts), blocks)
    return Prose(body, front_matter, tuple(unread), FOOTNOTES_LEFT_OUT in source)


def _masked(block: str, kind: Kind) -> str:
    return _hide_inline_marks(_hide_block_marks(block, kind))


_cached_masking = lru_cache(maxsize=1024)(_masked)


@cache
def _parser() -> MarkdownIt:
    # Writers indent paragraphs, so an indent alone does not make code here.
    return MarkdownIt("commonmark").enable("table").disable(["code", "inline", "text_join"])


def _prose_blocks(lines: list[Line]) -> Iterator[tuple[int, int, Kind] | Unread]:
    """The first line, the line after the last, and the kind of each block that holds prose."""
    source = "\n".join(
        ""
        if line.blank or _WAVY_RULE.fullmatch(line.text)
        else line.text.replace("\u00a0", " ").lstrip("\ufeff")
        for line in lines
    )
    list_depth = 0
    for token in _parser().parse(source):
        if token.type.startswith("list_item"):
            list_depth += token.nesting
        elif token.type == "heading_open" and token.map:
            first, last = token.map
            underlined = token.markup in "-="
            # A rule typed right under a paragraph does not make that paragraph a heading.
            long = underlined and lines[last - 1].start - lines[first].start > 200
            prose = long or (token.markup == "-" and lines[last - 2].text.rstrip().endswith("."))
            yield first, last - underlined, Kind.TEXT if prose else Kind.HEADING
        elif token.type == "tr_open" and token.map:
            first, last = token.map
            # A paragraph may be typed right under a table.
            yield first, last, Kind.CELL if "|" in lines[first].text else Kind.TEXT
        elif token.type == "fence" and token.map:
            first, last = token.map
            unclosed = token.markup not in lines[last - 1].text and not token.level
            if unclosed and any(map(holds_prose, token.content.split("\n\n"))):
                yield Unread(f"the text after line {first + 1}", "its code block is never closed")
        elif token.type in ("paragraph_open", "html_block") and token.map:
            first, last = token.map
            opening = lines[first].text
            if last == first + 1 and _BOLD_LINE.fullmatch(opening):
                stated = asserts(opening.strip(" *_").split())
                yield first, last, Kind.TEXT if stated else Kind.HEADING
            elif _NOT_PROSE.match(opening):
                cells = _HTML_CELL.split(token.content)[1:]
                if any(holds_prose(_TAG.sub(" ", f"<{cell}")) for cell in cells):
                    yield Unread(f"the table on line {first + 1}", "it is written in HTML")
            elif not _is_code(lines[first:last]):
                yield first, last, Kind.ITEM if list_depth else Kind.TEXT


def _is_code(lines: list[Line]) -> bool:
    if any(line.indent < 4 for line in lines):
        return False
    signs = sum(len(_CODE_SIGNS.findall(line.text)) for line in lines)
    return 10 * signs >= sum(len(line.text.split()) for line in lines)


def _hide_block_marks(source: str, kind: Kind) -> str:
    parts = re.split(r"(\r\n|\r|\n)", source)
    for index in range(0, len(parts), 2):
        marks = (_QUOTE_MARKS if index else _CONTAINER_MARKS).match(parts[index])
        if marks:
            parts[index] = hide_match(marks) + parts[index][marks.end() :]
    source = "".join(parts)
    return _HEADING_MARKS.sub(hide_match, source) if kind is Kind.HEADING else source


def _hide_inline_marks(source: str) -> str:
    text = _ESCAPE.sub(HIDDEN + _ESCAPED, source)
    text = _IMAGE.sub(hide_match, _CODE_SPAN.sub(cover_match, text))
    text = hide_math_and_citations(_AUTOLINK.sub(cover_match, text))
    text = _LINK.sub(lambda link: HIDDEN + link[1] + HIDDEN + hide(link[2]), text)
    text = _ENTITY.sub(_resolve_entity, _MARKS.sub(_hide_mark, text))
    return re.sub(_ESCAPED, lambda found: source[found.start()], text)


def _hide_mark(found: re.Match[str]) -> str:
    return " " * len(found.group()) if found.group().startswith("<br") else hide_match(found)


def _resolve_entity(found: re.Match[str]) -> str:
    character = html.unescape(found.group())
    if character.isspace():
        return " " * len(found.group())
    return character.ljust(len(found.group()), COVERED)
