"""Offsets through any edits, and the work for a key."""

from itertools import pairwise
from random import Random

import pytest

from argls import Analyzer
from argls.prose import Syntax
from argls.settings import Settings
from argls.tagger.cache import DocumentCache
from argls.workspace.edits import Changes
from argls.workspace.provisional import Provisional
from tests.essays import ESSAY, marked

TYPED = ["", "e", " ", ". ", "\n\n", "\r\n", " However, it is so.", " They only had to be awake."]


def edited(text, random):
    at = random.randrange(len(text) + 1)
    return text[:at] + random.choice(TYPED) + text[at + random.choice([0, 0, 1, 5, 70]) :]


def after_key(now, text, tagger):
    moved = now.after(Changes.between(now.text, text), text)
    return moved.read(Syntax.MARKDOWN, Settings(), tagger, DocumentCache())


def test_changes_lead_from_the_first_text_to_the_last():
    random = Random(0)
    for _ in range(300):
        first = text = "".join(random.choices(["a", "b", ". ", "\n"], k=40))
        changes = Changes()
        for _ in range(6):
            new = edited(text, random).replace("aab", "abb")
            changes, text = changes.then(Changes.between(text, new)), new
        built, done = "", 0
        for edit in changes.edits:
            built += first[done : edit.old_start]
            assert len(built) == edit.start <= edit.end and done <= edit.old_start <= edit.old_end
            built, done = built + text[edit.start : edit.end], edit.old_end
        assert built + first[done:] == text


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        ("It rains. ", "", ["Cats are good.", "It pours on cats."]),
        ("cats", "dogs", ["Cats are good.", "It rains.", "It pours on dogs."]),
        ("at", "ow", ["Cows are good.", "It rains.", "It pours on cows."]),
    ],
)
def test_spans_keep_their_words_through_a_cut_or_a_replacement(old, new, left):
    text, spans = marked("[claim: Cats are good.]\n[data: It rains.] [data: It pours on cats.]")
    moved = Changes.between(text, text := text.replace(old, new)).moved(spans)
    assert [text[span.start : span.end] for span in moved] == left


def test_after_any_keys_spans_are_in_order_and_a_part_agrees_with_the_whole(scripted):
    analyzer, random = Analyzer(), Random(0)
    settled = analyzer.analyze(ESSAY, "markdown")
    for _ in range(40):
        now = Provisional(settled, ESSAY)
        for _ in range(8):
            now = after_key(now, edited(now.text, random), analyzer.tagger)
            whole = now.analysis(0, len(now.text), linked=True)
            for items in (whole.spans, whole.markers):
                edges = [0, *(at for item in items for at in (item.start, item.end)), len(now.text)]
                assert all(one <= other for one, other in pairwise(edges))
            at = random.randrange(len(now.text))
            part, span = now.analysis(at, at, linked=False), whole.span_at(at)
            assert (span and whole.text_of(span)) == (span and part.text_of(part.span_at(at)))


@pytest.mark.parametrize("joint", ["\n\n", "\r\n\r\n", "\n", " "])
def test_the_tagger_gets_no_more_of_a_long_text_than_of_a_short_one(scripted, joint):
    analyzer, sizes = Analyzer(), []
    tag = analyzer.tagger.tag
    for copies in (8, 40):
        text = (ESSAY.partition("\n\n")[2] + "\n").replace("\n\n", "\n").replace(
            "\n", joint
        ) * copies
        now = Provisional(analyzer.analyze(text, "markdown"), text)
        analyzer.tagger.tag = lambda request: sizes.append(request.prose.word_count) or tag(request)
        at = text.index("happened.", 7000) + len("happened.")
        after_key(now, f"{text[:at]} It is dark then.{text[at:]}", analyzer.tagger)
        analyzer.tagger.tag = tag
    assert sizes[0] == sizes[1] < 2000


def test_code_that_is_typed_after_a_blank_line_gets_no_label(scripted):
    analyzer, text = Analyzer(), ESSAY + "\n```\nx = 1\n\n\n```\n"
    settled = analyzer.analyze(text, "markdown")
    typed = text.replace("1\n\n", "1\n\nFirst of all, students learn more when they are rested.")
    now = after_key(Provisional(settled, text), typed, analyzer.tagger)
    assert now.analysis(0, len(typed), linked=False).spans == settled.spans


def test_the_tagger_runs_once_for_each_word_of_a_new_sentence_and_never_within_a_span(scripted):
    analyzer, runs = Analyzer(), []
    now, tag = Provisional(analyzer.analyze(ESSAY, "markdown"), ESSAY), analyzer.tagger.tag
    analyzer.tagger.tag = lambda request: runs.append(request) or tag(request)
    for after, typed in (("keep students ", "so much "), ("happened.", " Nobody would deny it.")):
        for count, key in enumerate(typed):
            at = now.text.index(after) + len(after) + count
            now = after_key(now, now.text[:at] + key + now.text[at:], analyzer.tagger)
    assert len(runs) == 4
