import random
import textwrap
from dataclasses import replace

import pytest

from argls.annotations.anchors import WordSearch
from argls.prose import Syntax, read_prose
from tests.essays import BODY, PARAGRAPHS

SENTENCE = (
    "Last January, a boy in my year was knocked off his bicycle by a driver who never saw him."
)


def landing(before, words, after, nth=0):
    """Where the words of the first text are found in the second, as (offset, words)."""
    start = -1
    for _ in range(nth + 1):
        start = before.index(words, start + 1)
    old, new = read_prose(before, Syntax.PLAIN), read_prose(after, Syntax.PLAIN)
    anchor = WordSearch(old).anchor(old.words_within(start, start + len(words)))
    place = WordSearch(new).find(anchor)
    return place and (new.offsets(*place)[0], " ".join(new.words(*place)))


@pytest.mark.parametrize(
    "after",
    [
        "A new opening comes first.\n\n" + BODY,
        "\n\n".join(textwrap.fill(p, 40) for p in PARAGRAPHS),
        "\n\n".join(reversed(PARAGRAPHS)),
        f"All else is new. {SENTENCE} So is this.",
    ],
    ids=range(4),
)
def test_an_anchor_survives_edits_around_it(after):
    assert landing(BODY, SENTENCE, after)[1] == SENTENCE


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a boy", "a tall girl"),
        ("Last January,", "One dark morning,"),
        ("saw him.", "noticed."),
        ("him.", "him!"),
        ("in my year ", ""),
    ],
)
def test_an_anchor_follows_small_edits_inside_it(old, new):
    edited = SENTENCE.replace(old, new)
    assert landing(BODY, SENTENCE, BODY.replace(SENTENCE, edited))[1] == edited


@pytest.mark.parametrize("new", ["", "Nobody likes to cycle through snow, and a bus costs money."])
def test_words_that_are_gone_or_rewritten_land_nowhere(new):
    assert landing(BODY, SENTENCE, BODY.replace(SENTENCE, new)) is None


@pytest.mark.parametrize("echo", [SENTENCE, SENTENCE.replace("January", "winter")])
def test_a_deleted_sentence_does_not_land_on_its_restatement(echo):
    before = f"{BODY} {echo}"
    assert landing(before, SENTENCE, before.replace(SENTENCE, "", 1)) is None
    assert landing(before, SENTENCE, "Hello there. " + before)[0] == before.index(SENTENCE) + 13


def test_twins_that_no_context_tells_apart_are_counted():
    text = "We must all go home now. " * 9
    assert landing(text, "We must all go home now.", text, nth=4)[0] == 100


def test_after_random_edits_an_anchor_is_on_its_own_words_or_on_none():
    chance, words = random.Random(5), BODY.split()
    found = 0
    for _ in range(150):
        first = chance.randrange(len(words) - 20)
        last = first + chance.randint(1, 20)
        edited = list(enumerate(words))
        for _ in range(chance.randint(0, 6)):
            at, source = chance.randrange(len(edited)), chance.randrange(len(words))
            edited[at : at + chance.randint(0, 12)] = [(None, "new")] * (source % 5)
        old, new = (
            read_prose(" ".join(text), Syntax.PLAIN) for text in (words, [w for _, w in edited])
        )
        if place := WordSearch(new).find(WordSearch(old).anchor((first, last))):
            found += 1
            own = sum(
                origin is not None and first <= origin < last for origin, _ in edited[slice(*place)]
            )
            assert 2 * own >= place[1] - place[0]
    assert found > 110


def test_an_edited_sentence_is_preferred_to_a_later_copy_of_its_old_words():
    edited = SENTENCE.replace("a boy", "a small boy")
    assert landing(BODY, SENTENCE, f"{BODY.replace(SENTENCE, edited)} {SENTENCE}")[1] == edited


def grown(before, words, after, **old_format):
    old, new = (read_prose(text, Syntax.PLAIN) for text in (before, after))
    start = before.index(words)
    anchor = WordSearch(old).anchor(old.words_within(start, start + len(words)))
    search, anchor = WordSearch(new), replace(anchor, **old_format)
    return " ".join(new.words(*search.grown(anchor, search.find(anchor))))


@pytest.mark.parametrize("format_1", [{}, {"starts_sentence": None, "ends_sentence": None}])
@pytest.mark.parametrize(
    ("words", "old", "new", "span"),
    [
        (SENTENCE, "saw him.", "saw him. It rained.", SENTENCE),
        (SENTENCE, "Last January,", "It rained. Last January,", SENTENCE),
        ("who never saw him.", "saw him.", "saw him at all.", "who never saw him at all."),
        ("who never saw him.", "driver who", "driver from Ashby who", "who never saw him."),
        ("Last January, a boy", "Last", "Only last", "Only last January, a boy"),
        ("Last January, a boy", "a boy", "a boy called Tom", "Last January, a boy"),
        ("who never saw him.", "him. In", "him; in", "who never saw him;"),
        ("Last January, a boy", "asleep. Last", "asleep; last", "last January, a boy"),
    ],
)
def test_typed_words_join_only_at_an_end_of_the_sentence(words, old, new, span, format_1):
    assert grown(BODY, words, BODY.replace(old, new), **format_1) == span


def test_any_sentence_takes_in_what_is_typed_at_its_ends():
    chance, prose = random.Random(2), read_prose(BODY, Syntax.PLAIN)
    for paragraph in prose.paragraphs:
        for first, last in paragraph.wording.sentences():
            old = " ".join(paragraph.words[first:last])
            opening, closing = (" ".join(["Yes"] * chance.randint(1, 9)) for _ in range(2))
            new = f"{opening} {old[:-1]} {closing}{old[-1]}"
            assert grown(BODY, old, BODY.replace(old, new)) == new
