"""One reader a format: paragraphs, sentences and words, each with its source offsets."""

from enum import StrEnum
from pathlib import PurePath

from argls.prose.document import Paragraph, Prose, Wording
from argls.prose.plain import read_plain

__all__ = ["SUFFIXES", "Paragraph", "Prose", "Syntax", "Wording", "read_prose", "syntax_of"]


class Syntax(StrEnum):
    PLAIN = "plain"
    MARKDOWN = "markdown"
    LATEX = "latex"


SUFFIXES = {
    **dict.fromkeys((".txt", ".text"), Syntax.PLAIN),
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd"), Syntax.MARKDOWN),
    **dict.fromkeys((".tex", ".latex"), Syntax.LATEX),
}


def syntax_of(name: str | PurePath) -> Syntax:
    return SUFFIXES.get(PurePath(name).suffix.lower(), Syntax.PLAIN)


def read_prose(text: str, syntax: Syntax) -> Prose:
    if syntax is Syntax.MARKDOWN:
        # markdown-it is slow to import, and plain text does not need it.
        from argls.prose.markdown import read_markdown

        return read_markdown(text)
    if syntax is Syntax.LATEX:
        from argls.prose.latex import read_latex

        return read_latex(text)
    return read_plain(text)
