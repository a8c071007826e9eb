import random
import textwrap

import pytest

from argls import Analyzer
from argls.prose import Syntax, read_prose
from tests.essays import ESSAY, PARAGRAPHS


def sentences(source):
    prose = read_prose(source, Syntax.LATEX)
    return [[" ".join(p.words[a:b]) for a, b in p.wording.sentences()] for p in prose.paragraphs]


@pytest.mark.parametrize(
    ("source", "read"),
    [
        (r"We \emph{really} need \mymacro{more \textbf{buses}} here.", "We really need more buses here."),
        (r"We need buses \cite[p.~3]{lee} right here.", "We need buses right here."),
        (r"We need buses~\citep{a,b}, as \citet{lee} shows.", "We need buses, as x shows."),
        (r"We need buses\footnote{See \emph{this}. And that.} right here.", "We need buses right here."),
        (r"It costs \$5 and 10\% more, \& so on.", "It costs $5 and 10% more, & so on."),
        (r"We know $x_1. Y$ and \(z\) hold here.", "We know x and x hold here."),
        ("We know that \\[ a. B \\] holds % not this. Or\n% this\nright here.", "We know that holds right here."),
        ("We know that\n\\begin{equation}\na. B\n\\end{equation}\nholds right here.", "We know that holds right here."),
        (r"They said ``no''---and we agree\ldots at last.", 'They said "no"-- and we agree... at last.'),
        (r"See \href{https://a.b/c}{our page} in Section~\ref{s.one} now.", "See our page in Section x now."),
        (r"See \href{http://a.b/x%20y}{this study} \iffalse Not. This \fi right now.", "See this study right now."),
        (r"\section {A Title} We don\textquotesingle t like it here.", "We don't like it here."),
        (r"The caf\'e is {\em very} good \textbf{here.", "The cafe is very good here."),
        (r"She \replaced{found}{bought} a \deleted{big} desk at last.", "She found a desk at last."),
        (r"She \pair{found a}{quiet}{desk}\newline{}at\hspace{1em}last.", "She found a quiet desk at last."),
        (r"\affiliation[1] {The Town School, where we work.} We need more buses.", "We need more buses."),
        (r"\keywords{buses, sleep and the towns that lack them.} We need \lstinline|5%| more buses.", "We need x more buses."),
        ("\\begin{verbatim}\n5% \\end{verbatim}\nWe need more buses.\n\\begin{verbatim}\nx\n\\end{verbatim}", "We need more buses."),
        ("\\begin{figure}\nWe need more buses.\n\\begin{figure}A picture of one.\\end{figure}", "We need more buses."),
    ],
)  # fmt: skip
def test_markup_neither_shows_nor_splits_a_sentence(source, read):
    assert sentences(source) == [[read]]


def test_only_the_body_is_prose_and_it_gets_the_same_labels(scripted):
    analyzer = Analyzer()
    body = "\n\n".join(textwrap.fill(p, 70, break_on_hyphens=False) for p in PARAGRAPHS)
    source = (
        "\\documentclass{article}\n\\newcommand{\\x}[1]{Words that are no prose at all.}\n"
        f"\\begin{{document}}\n\\section{{We should all sleep.}}\\label{{a}}\n{body}\n"
        "\\begin{figure}\\caption{A sentence under a picture.}\\end{figure}\n"
        "\\end{document}\nNotes that were left at the end."
    )
    wanted = analyzer.analyze(ESSAY, "markdown")
    assert wanted.spans
    for text in (source, source.replace("\n", "\r\n")):
        got = analyzer.analyze(text, "latex")
        assert [(s.element, got.text_of(s).split()) for s in got.spans] == [
            (s.element, wanted.text_of(s).split()) for s in wanted.spans
        ]


def test_items_are_paragraphs_and_a_comment_switches_argls_off(scripted):
    source = "\\begin{itemize}\n\\item Buses are cheap to run.\n\\item[b)] Trains are quick to ride.\n\\end{itemize}"
    assert sentences(source) == [["Buses are cheap to run."], ["Trains are quick to ride."]]
    assert Analyzer().analyze(f"% argls: false\n{PARAGRAPHS[0]}", "latex").quiet == "switched-off"


def test_any_source_gives_ordered_words_inside_it():
    bits = r"\section \section{ } { [ ] \input \replaced{a}{b} \x{a} \begin{verbatim} \end{verbatim} \begin{figure} \end{figure} % word Word. \item \affil $ \\"
    chance = random.Random(1)
    for _ in range(1000):
        source = "".join(chance.choices([*bits.split(), " ", "\n", "\n\n"], k=25))
        prose, done = read_prose(source, Syntax.LATEX), 0
        for word in range(prose.word_count):
            start, end = prose.offsets(word, word + 1)
            assert done <= start < end <= len(source), repr(source)
            done = end
