import io
import random
import textwrap
import time
from timeit import timeit

import pytest

from argls.errors import InputError
from argls.prose import Syntax, read_prose
from argls.prose.files import read_stream
from tests.essays import BODY, PARAGRAPHS

# LaTeX has rules of its own for paragraphs, lists and dollars.
both = pytest.mark.parametrize("syntax", [Syntax.PLAIN, Syntax.MARKDOWN])


def paragraphs(text, syntax=Syntax.MARKDOWN):
    return [" ".join(p.words) for p in read_prose(text, syntax).paragraphs]


def sentences(text, syntax=Syntax.MARKDOWN):
    found = read_prose(text, syntax).paragraphs
    return [" ".join(p.words[a:b]) for p in found for a, b in p.wording.sentences()]


def sources(text):
    found = read_prose(text, Syntax.MARKDOWN).paragraphs
    return [text[p.word_start(i) : p.word_end(i)] for p in found for i in range(len(p.words))]


def wrapped(joint, width=72, **options):
    return joint.join(textwrap.fill(p, width, **options) for p in PARAGRAPHS)


LAYOUTS = {
    "crlf": BODY.replace("\n", "\r\n"),
    "cr": BODY.replace("\n", "\r"),
    "bom": "\ufeff" + BODY,
    "single newlines": "\n".join(PARAGRAPHS),
    "many blank lines": "\n \n\t\n\n".join(PARAGRAPHS),
    "tabs": "\n".join("\t" + p for p in PARAGRAPHS),
    "four spaces": "\n\n".join("    " + p for p in PARAGRAPHS),
    "wrapped": wrapped("\n\n"),
    "wrapped narrow": wrapped("\n\n", 30),
    "wrapped with crlf": wrapped("\n\n").replace("\n", "\r\n"),
    "wrapped with trailing spaces": wrapped("\n\n").replace("\n", "  \n"),
    "wrapped and indented": wrapped("\n", initial_indent="    "),
    "wrapped with hanging indent": wrapped("\n\n", subsequent_indent="  "),
    "wrapped with nothing between": wrapped("\n", 80),
    "a sentence a line": BODY.replace(". ", ".\n").replace("? ", "?\n"),
    "doubled spaces": BODY.replace(" ", "  "),
    "no-break spaces": BODY.replace(" ", "\u00a0"),
    "curly quotes": BODY.replace("'", "’"),
    "no space after a full stop": BODY.replace("students safer. ", "students safer."),
    "space before a comma": BODY.replace(",", " ,"),
    "ligatures and soft hyphens": BODY.replace("fi", "ﬁ").replace("school", "sch\u00adool"),
    "name block": "A. Student\nMr. Teacher\nEnglish 10\n3 March 2026\n\nLet Us Sleep\n\n" + BODY,
    "title right above": "Why Should We Sleep Longer?\n" + "\n".join(PARAGRAPHS),
    "letter": f"Dear Principal,\n\n{BODY}\n\nSincerely,\nA. Student\n",
    "references": f"{BODY}\n\nWorks Cited\n\nSleep Council. Teenagers and rest. Town Press, 2020.",
    "long title right above": "Why Schools Should Start Later in the Morning for All Teenagers\n"
    + BODY,
    "lower-case name block": "A. Student\nperiod 3\nenglish\n" + BODY,
    "question above a name": "Should schools start later?\n\nA. Student\n\n" + BODY,
    "question as a heading": BODY.replace("First of all", "Why Does Sleep Matter?\n\nFirst of all"),
    "sources in the middle": BODY.replace("First of all", "Sources:\n\n- CDC\n\nFirst of all"),
    "contents": "Contents\n\n1. Reasons\n2. References\n\n" + BODY,
    "wrapped references": wrapped("\n\n")
    + "\nWorks Cited Page\nLee, A. On sleep. Town Press, 2020.",
    "note numbers": BODY.replace("rested. ", "rested.¹ ").replace("safer. ", "safer.2 "),
    "wavy rule": "\n\n~~~~~~~~~~\n\n".join(PARAGRAPHS[:2]) + "\n\n" + "\n\n".join(PARAGRAPHS[2:]),
    "front matter": "---\r\ntitle: Sleep is good.\r\ntags:\r\n  - school\r\n---\r\n" + BODY,
    "rule": "\n\n---\n\n".join(PARAGRAPHS),
}


@both
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_way_to_save_an_essay_gives_the_same_prose(layout, syntax):
    assert paragraphs(LAYOUTS[layout], syntax) == PARAGRAPHS
    assert sentences(LAYOUTS[layout], syntax) == sentences(BODY)


@pytest.mark.parametrize(
    "block",
    [
        "# A heading that is a whole sentence, too.",
        "Underlined heading.\n===",
        "```\nWe should ban it.\n\nIt is bad.\n```",
        "    total = add(1, 2);\n    print(total)",
        "$$\nx = y. We agree.\n$$",
        "| Who | Why |\n| --- | --- |\n| We do. | It is good. |",
        "<!-- We should cut this.\n\nIt is weak. -->",
        "![A picture of a bus.](bus.png)",
        "[^1]: A footnote, which is no part of the argument.",
        "[lee]: https://example.org/lee",
        "Figure 2: The share of students who sleep on the bus each morning.",
    ],
)
def test_what_is_not_prose_is_left_out_and_breaks_the_text(block):
    text = f"Buses are late.\n\n{block}\n\nWe are tired."
    assert paragraphs(text) == ["Buses are late.", "We are tired."]
    assert read_prose(text, Syntax.MARKDOWN).paragraphs[1].after_break


def test_display_math_inside_a_paragraph_is_left_out():
    text = "The cost of it all is given by this rule.\n$$\nc = 2n\n$$\nIt grows fast."
    assert paragraphs(text) == ["The cost of it all is given by this rule.", "It grows fast."]


def test_a_section_after_the_references_is_read_again():
    text = "We need sleep.\n\n## References\n\nLee. On sleep.\n\n## Afterword\n\nWe slept well."
    assert paragraphs(text) == ["We need sleep.", "We slept well."]


def test_inline_marks_shift_no_offset():
    text = "We **really** need _more_ [sleep](https://a.org/b_(c)), &amp; ~~less~~ `a.b()`."
    assert sources(text) == [
        "We",
        "really",
        "need",
        "more",
        "sleep](https://a.org/b_(c)),",
        "&amp;",
        "less",
        "`a.b()`.",
    ]
    assert sentences(text) == ["We really need more sleep, & less x."]


@both
def test_math_is_masked_and_prices_stay_prose(syntax):
    assert sentences("If $x. Y$ grows, it costs $5 and $10 more.", syntax) == [
        "If x grows, it costs $5 and $10 more."
    ]
    assert sentences("It costs $5-$10, or US$7.", syntax) == ["It costs $5-$10, or US$7."]


@both
@pytest.mark.parametrize(
    "middle",
    [
        "[@lee, p. 3]",
        "\\cite[p.~3]{lee}",
        "(Lee et al., 2020)",
        "(see Fig. 2. And more)",
        "says Dr. Lee of the U.S. Navy,",
        'e.g. "why?" he asked,',
        "by 3.5 hours\n",
        "after 10p.m.",
        "after 10p. m.",
        "after 10 p. m.",
        "before 7:30 A. M.",
        "before 7:30am.",
        "says Lee et. al. on pg. 4",
    ],
)
def test_citations_abbreviations_and_wraps_split_no_sentence(middle, syntax):
    assert len(sentences(f"Sleep helps us all {middle} and that matters. We agree.", syntax)) == 2


@pytest.mark.parametrize("ending", ["at 10p. m. We", "at 7:30am. We", "as I am. we"])
def test_a_time_of_day_can_end_a_sentence(ending):
    assert len(sentences(f"They are as tired {ending} all agree.", Syntax.PLAIN)) == 2


def test_lists_and_quotations_are_prose_without_their_marks():
    text = "We have reasons.\n\n1. It is dark.\n2. We are tired.\n\n> Sleep heals\n> the mind."
    assert paragraphs(text) == [
        "We have reasons.",
        "It is dark.",
        "We are tired.",
        "Sleep heals the mind.",
    ]


@both
def test_a_word_wrapped_at_its_hyphen_stays_one_word(syntax):
    assert paragraphs("It is a well-\nknown fact.", syntax) == ["It is a well-known fact."]


@both
def test_a_sentence_being_typed_is_prose(syntax):
    assert paragraphs(BODY + "\n\nOne more thing is", syntax)[-1] == "One more thing is"


def test_front_matter_is_read():
    assert read_prose("---\nargls: false\n---\nHi.", Syntax.PLAIN).front_matter == {
        "argls": "false"
    }


BITS = [
    *(
        "word",
        "Word.",
        "I.",
        "1.",
        "well-",
        "é",
        "👩‍👩‍👧",
        "\ud800",
        "\u00b4",
        "…",
        "\0",
        "\ufeff",
        "\u200b",
        "&nbsp;",
        "&#0;",
    ),
    *'*_`$[]()<>#|\\-=!?.,"',
    *(
        "$$",
        "```",
        "---",
        "<!--",
        "-->",
        "](",
        "[@a]",
        "%%",
        "[^a]: ",
        "\\[",
        "\\]",
        "| a b c d e f. |",
        "References",
        "Dear",
        "> ",
        "- ",
    ),
    *(" ", " ", " ", " ", "    ", "\t", "\n", "\n", "\n\n", "\r\n", "\r", "\u2028", "\x0c", "\x85"),
]


@both
def test_any_text_gives_ordered_words_inside_it(syntax):
    chance = random.Random(1)
    for _ in range(2500):
        text = "".join(chance.choices(BITS, k=chance.randint(0, 40)))
        prose, done = read_prose(text, syntax), 0
        for word in range(prose.word_count):
            start, end = prose.offsets(word, word + 1)
            assert done <= start < end <= len(text), repr(text)
            assert not text[start].isspace() and not text[end - 1].isspace(), repr(text)
            assert prose.words_within(start, end) == (word, word + 1), repr(text)
            done = end


@both
@pytest.mark.parametrize(
    "unit",
    [
        "[",
        "> ",
        "*a ",
        "$a ",
        "`",
        "<!-- ",
        "(",
        "a",
        "a- ",
        " ",
        "\t",
        "\n",
        "- ",
        ". ",
        "[a](",
        "|",
        "%% ",
        "\\[ ",
        "![[",
        "^[",
        "Lee, A. ",
    ],
)
def test_time_grows_in_step_with_the_text(unit, syntax):
    def seconds(count):
        # timeit holds back the garbage collector, one run of which can outlast the reading.
        text = f"Well {time.time()} " + unit * count + " then.\n" + unit * count
        return timeit(lambda: read_prose(text, syntax), timer=time.process_time, number=1)

    assert seconds(16_000) < 24 * seconds(2_000) + 0.2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_bytes_become_the_text_that_was_saved(encoding):
    chance = random.Random(7)
    for _ in range(60):
        text = BODY[: chance.choice([0, 10, 600])] + " ".join(chance.choices("é½’“—©€…\r\n", k=3))
        assert read_stream(io.BytesIO(text.encode(encoding))) == text


@pytest.mark.parametrize(
    "data",
    [
        "We don’t mind.".encode() + b" caf\xe9",
        "We “mind”.".encode() + b" caf\xe9",
        "We don’t mind.".encode("mac_roman"),
        "We say привет.".encode("cp1251"),
    ],
)
def test_bytes_that_would_be_garbled_are_refused(data):
    with pytest.raises(InputError, match="encoding"):
        read_stream(io.BytesIO(data))


@pytest.mark.parametrize(
    "middle",
    [
        "<br>\n{}",
        "<center>A Title</center>\n{}",
        "<p>{}</p>",
        "<!-- mend\n\nthis later, please. --> {}",
        "| a | b |\n| - | - |\n| 1 | 2 |\n{}",
        "{}\n---",
        "**Why does sleep matter?**\n\n{}",
    ],
)
def test_prose_that_touches_markup_is_kept(middle):
    first, second, third = PARAGRAPHS[:3]
    assert paragraphs(f"{first}\n\n{middle.format(second)}\n\n{third}") == PARAGRAPHS[:3]


@both
@pytest.mark.parametrize("bullet", ["- ", "• ", "1. "])
def test_a_list_typed_between_paragraphs_keeps_its_items(bullet, syntax):
    items = ["Sleep helps our grades", "Sleep helps mood and health"]
    text = "\n".join(
        [PARAGRAPHS[0], "My reasons", *(bullet + item for item in items), PARAGRAPHS[1]]
    )
    assert paragraphs(text, syntax) == [PARAGRAPHS[0], *items, PARAGRAPHS[1]]


@both
@pytest.mark.parametrize(
    "prose",
    [
        "Schools should start later because teenagers need more sleep to learn",
        "Truly, this is the best plan.",
        "Hi-tech classrooms are not worth the money.",
        "Lunch costs $5 at school and dinner is 10$ at home.",
    ],
)
def test_prose_that_looks_like_something_else_is_kept(prose, syntax):
    assert paragraphs(f"{prose}\n\n{PARAGRAPHS[1]}", syntax) == [prose, PARAGRAPHS[1]]


def test_a_citation_after_the_full_stop_ends_its_sentence():
    assert sentences('"Sleep helps." (Lee 12) Grades go up.') == [
        '"Sleep helps." (Lee 12)',
        "Grades go up.",
    ]
