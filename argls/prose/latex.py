"""Reads LaTeX in one pass, without expanding it: commands are hidden, and their words stay."""

import re
from collections.abc import Iterator

from argls.prose.body import read_body
from argls.prose.document import Prose
from argls.prose.layout import Block, Kind, Line
from argls.prose.masking import hide, hide_match
from argls.prose.statements import holds_prose
from argls.prose.words import COVERED, HIDDEN
from argls.unread import Unread


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_HEADINGS = _names("part chapter section subsection subsubsection paragraph subparagraph")
_NOT_PROSE = _names("""
    align alignat algorithm array comment displaymath eqnarray equation figure flalign gather
    listing longtable lstlisting minted multline sidewaystable table tabular tabularx
    tabulary tblr keyword keywords IEEEkeywords CCSXML filecontents picture
    thebibliography tikzpicture titlepage verbatim Verbatim workscited wrapfigure
""")
_NESTING = _names("array picture tabular tabularx tikzpicture")
# Commands that go with all their arguments; and those of which only the last is prose.
_SILENT = _names("""
    addbibresource address author bibliography bibliographystyle caption closing color date def
    documentclass endnote footnote footnotemark footnotetext hspace includegraphics index
    label marginpar newcommand newenvironment opening pagestyle printbibliography
    renewcommand setcounter setlength signature thanks thispagestyle title todo usepackage vspace
    addtocounter affil affiliation affiliations authornote authorsaffiliations bibitem captionof
    ccsdesc cfoot chead dedication deleted email fancyfoot fancyhead fontsize addcontentsline
    geometry graphicspath hypersetup institute institution keyword keywords lfoot lhead linespread
    lstinputlisting markboth markright orcid pacs pagenumbering providecommand rfoot rhead rule
    setstretch shorttitle sout subtitle titlerunning authorrunning verbatiminput
""")
_SEVERAL_ARGUMENTS = ("new", "renew", "provide", "set", "add", "captionof", "font", "mark", "rule")
_FIRST_IS_PROSE = _names("replaced texorpdfstring")
_SECOND_IS_PROSE = _names("href textcolor colorbox foreignlanguage parbox raisebox scalebox")
_SPACES = _names("newline linebreak quad qquad hfill enspace space newblock and")
_INCLUDING = _names("input include subfile import subimport includepdf InputIfFileExists")
_A_WORD = _names("ref eqref pageref autoref cref Cref url citet textcite citeauthor gls LaTeX TeX")
_SPELLINGS = {
    "ldots": "...",
    "dots": "...",
    "textemdash": "--",
    "textendash": "--",
    "textquotesingle": "'",
    "textquoteright": "'",
    "ss": "\u00df",
    "i": "i",
    "o": "\u00f8",
    "ae": "\u00e6",
}
_LIGATURES = {"``": '"', "''": '"', "---": f"{COVERED * 2}\u2014"}

_COMMENT_OR_ESCAPE = re.compile(
    r"\\begin\s?\{(?P<literal>[vV]erbatim\*?|lstlisting|minted|comment)\}"
    r"(?s:.*?)(?:(?P<closed>\\end\s?\{(?P=literal)\})|\Z)"
    r"|\\(?:verb\*?|lstinline)(?P<fence>[^\w{\[]).{0,200}?(?P=fence)"
    r"|\\(?:url|href|path|lstinline)\{[^{}]{0,500}\}|\\.|%[^\r\n]*"
)
_SWITCH = re.compile(r"^%\s*argls\s*[:=]\s*(\w+)", re.MULTILINE)
_BRACE = re.compile(r"\\.|[{}]")
_BLANK = r"(?:\r\n?+|\n)[ \t]*(?=[\r\n])"
_IN_PARAGRAPH = rf"(?:(?!{_BLANK})(?:\\.|[^\\$]))"
_MARK = re.compile(
    rf"(?P<display>\$\${_IN_PARAGRAPH}{{1,2000}}+\$\$|\\\[{_IN_PARAGRAPH}{{0,2000}}?\\\])"
    rf"|(?P<inline>\${_IN_PARAGRAPH}{{1,500}}+\$|\\\({_IN_PARAGRAPH}{{0,500}}?\\\))"
    r"|(?P<verbatim>\\(?:verb\*?|lstinline)(?P<fence>[^\w{\[]).{0,200}?(?P=fence))"
    r"|\\(?P<edge>begin|end)\s?\{(?P<place>[a-zA-Z]{1,30})\*?\}"
    r"|\\(?P<name>[a-zA-Z@]+)\*?"
    r"|(?P<space>~|\\\\\*?(?:\[[^\]]{0,20}\])?|\\[ ,;:])"
    r"|\\(?P<escaped>[%&$#_{}])|``|''|---"
    rf"|(?P<blank>{_BLANK})|\\[^\r\n]|[{{}}\\]"
)
_OPTION = re.compile(r"\[[^\[\]]{0,300}\]")
_BEFORE_A_GROUP = re.compile(r"[ \t]{0,8}(?:\r?\n[ \t]{0,16})?(?=\{)")
_COMMAND_OR_BRACE = re.compile(r"\\label\{[^{}]{0,100}\}|\\[a-zA-Z@]+\*?|[{}\\]")
_FILE_NAME = re.compile(r"(?:\{[^{}]{0,200}\}){1,2}|[ \t]+[\w./-]{1,200}")
_NO_TEXT_FILE = re.compile(r"\.(?:bbl|bib|tikz|pgf|pdf_tex|sty)$")
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand\*?|def)\{?\\([a-zA-Z]+)\}?(?:\[\d\])?(?=\{)")
_CELL_END = re.compile(r"(?<!\\)&|\\\\")
_TABLE = re.compile(r"\\begin\s?\{(?:tabular[xy*]?|longtable|tblr)\}")
_ENOUGH_TO_JUDGE = 300


def read_latex(source: str) -> Prose:
    reader = _Reader(_COMMENT_OR_ESCAPE.sub(_without_comment, source))
    cuts = list(reader.cuts())
    masked = "".join(reader.shown)
    ends = [at for at, _ in cuts[1:]] + [len(masked)]
    # Only blank lines and commands end a paragraph, so each block is given as a single line.
    lines = ((_trimmed(masked, at, end), kind) for (at, kind), end in zip(cuts, ends, strict=True))
    blocks = [Block([line], kind) for line, kind in lines if not line.blank]
    switch = _SWITCH.search(source, 0, 2000)
    front_matter = {"argls": switch[1]} if switch else {}
    return Prose(
        read_body(source, masked, blocks), front_matter, tuple(dict.fromkeys(reader.unread))
    )


def _without_comment(found: re.Match[str]) -> str:
    # With nothing but hidden characters on it, the line is still no blank line.
    return hide(found[0]) if found[0].startswith("%") or found["closed"] else found[0]


def _without_markup(text: str) -> str:
    return _COMMAND_OR_BRACE.sub(hide_match, text)


def _trimmed(masked: str, start: int, end: int) -> Line:
    text = masked[start:end].lstrip(f" \t\r\n{HIDDEN}")
    return Line(end - len(text), text.rstrip(f" \t\r\n{HIDDEN}"))


class _Reader:
    def __init__(self, text: str) -> None:
        self.shown: list[str] = []
        self.unread: list[Unread] = []
        self._text, self._done = text, 0
        self._closers: dict[int, int] = {}
        self._unclosed: set[str] = set()
        self._later_arguments: set[int] = set()
        self._dropped_arguments: set[int] = set()
        opened = []
        for brace in _BRACE.finditer(text):
            if brace[0] == "{":
                opened.append(brace.start())
            elif brace[0] == "}" and opened:
                self._closers[opened.pop()] = brace.end()
        self._wordy_macros = {
            found[1]
            for found in _DEFINITION.finditer(text)
            if holds_prose(_without_markup(self._group(found.end())))
        }

    def cuts(self) -> Iterator[tuple[int, Kind]]:
        """Where each block starts. On the way, `shown` gets the text with its markup hidden."""
        text = self._text
        yield 0, Kind.TEXT
        self._put(0, max(text.find(r"\begin{document}"), 0))
        while mark := _MARK.search(text, self._done):
            start, end = mark.span()
            if mark["edge"]:
                yield from self._environment(mark)
            elif mark["name"]:
                yield from self._command(mark)
            elif mark["blank"]:
                self._put(start, end, mark[0])
                yield end, Kind.TEXT
            elif mark["inline"] or mark["verbatim"]:
                self._put(start, end, "x")
            elif start in self._dropped_arguments:
                self._put(start, self._closers[start])
            elif mark["space"] or start in self._later_arguments:
                self._put(start, end, " " * (end - start))
            else:
                self._put(start, end, mark["escaped"] or _LIGATURES.get(mark[0], ""))
        self._put(len(text), len(text))

    def _environment(self, mark: re.Match[str]) -> Iterator[tuple[int, Kind]]:
        place, (start, end) = mark["place"], mark.span()
        if mark["edge"] == "end":
            self._put(start, len(self._text) if place == "document" else end)
        elif place in _NOT_PROSE and place not in self._unclosed:
            # One that is opened again before it is closed is still being typed.
            again = "" if place in _NESTING else rf"|(?P<again>\\begin\s?\{{{place}\*?\}})"
            self._put(start, self._end_of(place, rf"\\end\s?\{{{place}\*?\}}{again}", end))
            if table := _TABLE.search(self._text, start, self._done):
                cells = _CELL_END.split(self._text[table.end() : self._done])
                if any(holds_prose(_without_markup(cell.split(r"\end")[0])) for cell in cells):
                    self.unread.append(
                        Unread("a table", "it holds sentences, and LaTeX tables are not read")
                    )
            return
        else:
            self._put(start, self._after_arguments(end, 9))
        if not place.startswith("quot"):
            yield self._done, Kind.TEXT

    def _command(self, mark: re.Match[str]) -> Iterator[tuple[int, Kind]]:
        name, (start, end) = mark["name"], mark.span()
        if name in _HEADINGS:
            title = self._after_arguments(end, 0)
            end = self._after_arguments(self._at_group(title), 1)
            self._put(start, title)
            self._put(title, end, _without_markup(self._text[title:end]))
            yield start, Kind.HEADING
            yield end, Kind.TEXT
        elif name in _INCLUDING:
            self._include(name, start, self._after_arguments(end, 0))
        elif name in self._wordy_macros:
            self.unread.append(Unread(f"\\{name}", "macros are not expanded"))
            self._put(start, end)
        elif name in ("item", "par"):
            self._put(start, self._after_arguments(end, 0))
            yield self._done, Kind.ITEM if name == "item" else Kind.TEXT
        elif name in _A_WORD:
            self._put(start, self._after_arguments(end, 1), "x")
        elif name in _SILENT or "cite" in name.lower():
            defined = _MARK.match(self._text, end) if "command" in name or name == "def" else None
            end = defined.end() if defined and defined["name"] else end
            many = name.startswith(_SEVERAL_ARGUMENTS) or name.endswith("cites")
            end = self._at_group(self._after_arguments(end, 0))
            end = self._after_arguments(end, 4 if many else 1)
            self._put(start, end, " " * (end - start) if name == "hspace" else "")
        elif name in _SPACES:
            self._put(start, end, " " * (end - start))
        elif name == "iffalse" and name not in self._unclosed:
            self._put(start, self._end_of(name, r"\\(?:fi|else)\b", end))
        elif name in _SPELLINGS:
            # A letter's command takes the space after it along.
            inside_a_word = len(_SPELLINGS[name]) == 1 and self._text.startswith(" ", end)
            self._put(start, end + inside_a_word, _SPELLINGS[name])
        else:
            after = self._after_arguments(end, int(name in _SECOND_IS_PROSE))
            self._put(start, after if self._text.startswith("{", after) else end)
            second = self._closers.get(after, after)
            if name in _FIRST_IS_PROSE and second in self._closers:
                self._dropped_arguments.add(second)
            elif len(name) > 1:
                # Nothing but braces parts the words of one argument from those of the next.
                while self._group(second):
                    self._later_arguments.add(second)
                    second = self._closers[second]

    def _include(self, command: str, start: int, end: int) -> None:
        named = _FILE_NAME.match(self._text, self._at_group(end))
        file = re.sub(r"[{}]", "", named[0]).strip() if named else ""
        if file and not _NO_TEXT_FILE.search(file):
            self.unread.append(Unread(file, f"\\{command} is not followed"))
        self._put(start, named.end() if named else end)

    def _group(self, at: int) -> str:
        """The start of what stands between the brace at this offset and its partner."""
        return self._text[at + 1 : min(self._closers.get(at, at + 1) - 1, at + _ENOUGH_TO_JUDGE)]

    def _at_group(self, at: int) -> int:
        """Past the space that may stand between a command and its argument."""
        space = _BEFORE_A_GROUP.match(self._text, at)
        return space.end() if space else at

    def _end_of(self, name: str, closing: str, at: int) -> int:
        """What is never closed is still being typed, and is not searched for again."""
        if found := re.compile(closing).search(self._text, at):
            return at if found.lastgroup else found.end()
        self._unclosed.add(name)
        return at

    def _after_arguments(self, at: int, most: int) -> int:
        """Past any options, and up to this many groups that are closed."""
        while True:
            if option := _OPTION.match(self._text, at):
                at = option.end()
            elif most and at in self._closers:
                at, most = self._closers[at], most - 1
            else:
                return at

    def _put(self, start: int, end: int, reading: str = "") -> None:
        """Keeps the text up to `start`, and from there to `end` shows only `reading`."""
        written = self._text[start:end]
        stands = reading.ljust(end - start, COVERED) if reading else hide(written)
        self.shown += self._text[self._done : start], stands
        self._done = end
