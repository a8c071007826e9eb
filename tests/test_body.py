"""What is prose is read whatever it looks like, what is none is not, and the rest is named."""

import pytest

from argls.prose import Syntax, read_prose
from argls.submissions.markdown import as_markdown
from argls.unread import Unread
from tests.essays import PARAGRAPHS
from tests.test_prose import both, paragraphs

FIRST, SECOND, THIRD = PARAGRAPHS[:3]
OBJECTION = "Some people say that a late bell would cost too much."
ENTRIES = [
    "Lee, A., & Roy, B. (2020). Why teenagers should sleep and what it does for them. Sleep Review, 4(2), 1-20.",
    'Moreno, Ana. "We Are Tired." The Town Paper, 3 May 2021, pp. 4-5.',
    "Roy, B. (2018) Sleep is not lazy: why we should move the bell. Ely: Town Press.",
    "Town Council. Annual report on the use of school buses.",
    "Sleep Council. Teenagers and rest. Town Press, 2020.",
    "How the first bell shapes the day. (n.d.). Retrieved from https://example.org/bell",
    "A study of later start times and their effects on the attendance and marks of students in nine schools, Sleep Review, 2019.",
]
LIST = "\n\n".join(ENTRIES)


@pytest.mark.parametrize(
    ("syntax", "title"),
    [
        *(("plain", title) for title in ("Literature Cited", "Further Reading", "Resources:")),
        *(("markdown", title) for title in ("# References {-}", "## Sources {.unnumbered}", "**Works Cited**")),
        *(("latex", title) for title in (r"\section*{References}", r"\section{\textbf{Further Reading}}")),
    ],
)  # fmt: skip
def test_a_reference_list_is_no_prose(syntax, title):
    assert paragraphs(f"{FIRST}\n\n{title}\n\n{LIST}", Syntax(syntax)) == [FIRST]


@both
@pytest.mark.parametrize("mark", ["## ", ""])
def test_a_reference_list_may_have_subheadings_and_annotations(syntax, mark):
    text = f"{FIRST}\n\n{mark}Bibliography\n\n{mark}Articles\n\n{ENTRIES[0]}\n\n{SECOND}\n\n{ENTRIES[1]}\n\n{THIRD}\n\n{mark}Web Pages\n\n{LIST}"
    assert paragraphs(text, syntax) == [FIRST]


def test_entries_may_be_parted_by_line_ends_alone():
    entries = "\\\\\n".join(ENTRIES)
    assert paragraphs(f"{FIRST}\n\n\\section*{{References}}\n{entries}", Syntax.LATEX) == [FIRST]


@both
def test_the_usual_styles_need_no_title(syntax):
    assert paragraphs("\n\n".join([FIRST, "What I Read", *ENTRIES[:2]]), syntax) == [FIRST]


@both
@pytest.mark.parametrize(
    "title", ["# Resources", "Resources", "# Sources", "# Notes", "# References"]
)
@pytest.mark.parametrize(
    "prose",
    [
        SECOND,
        "We should spend the money on buses.",
        "Teenagers sleep badly on school nights.",
        "However, in 2019 the council found 4 million dollars for a stadium that stands empty on most days of the year (Lee, 2020).",
    ],
)
def test_prose_is_read_under_any_title(title, prose, syntax):
    assert paragraphs(f"{FIRST}\n\n{title}\n\n{prose}\n\n{THIRD}", syntax) == [FIRST, prose, THIRD]


@both
@pytest.mark.parametrize(
    "prose",
    [
        "Schools should start at nine",
        "A late bell saves money",
        "Figure 2.1 shows that most of us sleep on the bus.",
        "Key words are easy to forget when you are tired.",
        "Sorry, Dad. The bus has been late since March 3, 2019.",
    ],
)
def test_a_statement_is_prose_however_short(prose, syntax):
    assert paragraphs(f"{FIRST}\n\n{prose}\n\n{SECOND}", syntax) == [FIRST, prose, SECOND]


@both
@pytest.mark.parametrize(
    "block",
    [
        "Why schools should start later",
        "The costs of a late bell",
        "Keywords: sleep, school start times, teenagers, public health, attendance, road safety.",
        "Keywords\n\nsleep; school start times; teenagers; public health; attendance; road safety",
        "Table: The share of students who sleep on the bus each morning.",
        "[Type your second reason here, and say why it matters.]",
        "\\[\nx = y. We agree.\n\\]",
        "\\begin{align*}\nx &= y \\\\\nz &= \\text{what we should all agree on.}\n\\end{align*}",
        "| Town | Share of students who are late |\n| - | - |\n| Ely | 12% |",
        "| What would someone who disagrees with you say? | |\n| - | - |",
    ],
)
def test_what_is_no_prose_in_either_syntax(block, syntax):
    assert paragraphs(f"{FIRST}\n\n{block}\n\n{SECOND}", syntax) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "middle",
    [
        f"%%\n{OBJECTION}\n\n{OBJECTION}\n%%\n\n{SECOND}",
        f"%% {OBJECTION} %% {SECOND}",
        f"```mermaid\n%% one\n```\n\n{SECOND}\n\n```mermaid\n%% two\n```",
        f"[^a]: Note.\n\n    {OBJECTION}\n\n\t{OBJECTION}\n\n{SECOND}",
        f"{SECOND}^[{OBJECTION}]",
        f"{SECOND}\n**Keywords:** sleep, school, teenagers, public health, attendance, safety",
        f"| a | b |\n| - | - |\n\n: {OBJECTION}\n\n{SECOND}",
        f"::: {{.box}}\n{SECOND}\n:::",
        f"<h2>A Title</h2>\n<p>{SECOND}</p>",
        f"![[bus.png]]\n\n{SECOND}",
    ],
)
def test_markdowns_asides_are_no_prose_and_hide_none(middle):
    text = f"{FIRST}\n\n{middle}\n\n{THIRD}"
    assert paragraphs(text) == PARAGRAPHS[:3]
    assert not read_prose(text, Syntax.MARKDOWN).unread


def test_escaped_brackets_are_no_formula():
    assert paragraphs(r"She said that \[the bus\] was late.") == [
        "She said that [the bus] was late."
    ]


@both
def test_a_worksheet_is_read(syntax):
    rows = f"| Part | Yours |\n| - | - |\n| Claim | School starts too early |\n| Who disagrees? | {OBJECTION} |"
    assert paragraphs(f"{rows}\n\n{FIRST}", syntax) == ["School starts too early", OBJECTION, FIRST]


@pytest.mark.parametrize(
    ("syntax", "middle", "what"),
    [
        ("markdown", "![[Objections|see]]", "Objections"),
        ("markdown", "{{< include _other.qmd >}}", "_other.qmd"),
        ("markdown", f"```\n\n{SECOND}", "the text after line 3"),
        ("markdown", f"<table><tr><td>{OBJECTION}</td></tr></table>", "the table on line 3"),
        ("latex", r"\input{parts/other}", "parts/other"),
        ("latex", r"\input other.tex", "other.tex"),
        ("latex", r"\include {other} \input{essay.bbl}", "other"),
        ("latex", r"\includepdf[pages=-]{scan.pdf}", "scan.pdf"),
        ("latex", rf"\newcommand{{\other}}{{{OBJECTION}}} \other", r"\other"),
        ("latex", rf"\begin{{tabular}}{{ll}} Against & {OBJECTION} \end{{tabular}}", "a table"),
    ],
)
def test_what_may_hold_prose_and_is_not_read_is_named(syntax, middle, what):
    prose = read_prose(f"{FIRST}\n\n{middle}\n", Syntax(syntax))
    assert [item.what for item in prose.unread] == [what]
    assert len(prose.paragraphs) == 1


def test_an_import_knows_what_its_original_held_besides():
    unread = (Unread("page 2", "it is a picture"),)
    prose = read_prose(as_markdown(FIRST + "\n", unread), Syntax.MARKDOWN)
    assert prose.unread == unread and len(prose.paragraphs) == 1
