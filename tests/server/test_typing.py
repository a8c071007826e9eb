"""The page holds still at each key, and is settled at a pause."""

import time

import pytest

from benchmarks.client import Client
from tests.essays import ESSAY, OBJECTION, REASON, RECIPE, THESIS
from tests.server.views import analysis, position_of, range_of, selected, tokens

REFRESH = "workspace/semanticTokens/refresh"
END = "would probably not have happened."


def painted(client, uri, text, **more):
    found = client.about(uri, "argls/analysis", provisional=True, **more)
    return [(selected(text, span["range"]), span["element"]) for span in found["spans"]]


def typing(client, uri, text, after, typed):
    at = text.index(after) + len(after)
    for count in range(1, len(typed) + 1):
        client.change(uri, now := text[:at] + typed[:count] + text[at:])
        yield now


@pytest.fixture
def before(client, essay):
    analysis(client, essay)
    client.inbox.clear()
    return painted(client, essay, ESSAY)


def test_a_new_sentence_gets_a_provisional_label_and_nothing_else_changes(
    client, essay, before, scripted, held
):
    new = scripted("[rebuttal/data: However, dark roads are worse for all of us.]")
    with held():
        for text in typing(client, essay, ESSAY, END, " " + new):
            assert [span for span in painted(client, essay, text) if span in before] == before
        assert (new, "rebuttal") in painted(client, essay, text)
        assert ("However", "rebuttal", {"marker"}) in tokens(client, essay, text, settled=False)
        hover = client.about(essay, "textDocument/hover", position=position_of(text, "dark roads"))
        assert hover["contents"]["value"].startswith("**Rebuttal**")
    # Nobody asks for the settled analysis: the pause brings it.
    client.heard(REFRESH)
    assert (new, "data") in painted(client, essay, text)


@pytest.mark.parametrize(
    ("after", "typed", "whole"),
    [
        ("keep students ", "far ", "Another reason is that a later start would keep students far safer."),
        ("students safer", " and fed", f"Another reason is that {REASON} and fed."),
        ("be awake.\n\n", "And so ", f"And so Another reason is that {REASON}."),
    ],
)  # fmt: skip
def test_words_typed_into_a_span_keep_its_label(client, essay, before, held, after, typed, whole):
    with held():
        for text in typing(client, essay, ESSAY, after, typed):
            now = painted(client, essay, text)
            assert [element for _, element in now] == [element for _, element in before]
        assert set(now) - set(before) == {(whole, "claim")}


def test_hover_actions_and_lenses_do_not_wait_and_are_in_their_new_places(
    client, essay, before, held
):
    def asked(text):
        here = range_of(text, OBJECTION, empty=True)
        actions = client.about(essay, "textDocument/codeAction", range=here, context={})
        lenses = client.about(essay, "textDocument/codeLens")
        return (
            client.about(essay, "textDocument/hover", position=here["start"])["contents"],
            [action["title"] for action in actions if action["data"]["kind"] != "setSide"],
            [selected(text, lens["command"]["arguments"][0]["range"]) for lens in lenses],
        )

    settled = asked(ESSAY)
    with held():
        client.change(essay, text := ESSAY.replace("Sleep", "Sleep\n\nIn"))
        assert asked(text) == settled
    client.heard("workspace/codeLens/refresh")


def test_quick_fixes_that_are_asked_for_right_after_a_key_are_all_there(client, essay, before):
    def titles():
        here = range_of(ESSAY, OBJECTION, empty=True)
        found = client.about(
            essay, "textDocument/codeAction", range=here, context={"triggerKind": 1}
        )
        return [action["title"] for action in found]

    settled = titles()
    client.change(essay, ESSAY + " ")
    assert titles() == settled


def test_nothing_is_settled_while_keys_keep_coming(client, essay, before):
    began = time.monotonic()
    for text in typing(client, essay, ESSAY, END, " It is so."):
        painted(client, essay, text)
        client.ask("textDocument/documentSymbol", {"textDocument": {"uri": essay}})
    assert client.heard("argls/didAnalyze")["version"] == 11 or time.monotonic() > began + 1


def test_a_document_that_was_just_opened_gets_provisional_colours_first(
    client, uri, scripted, held
):
    text = scripted("[thesis: Ban cars from our town.] [claim/data: They stink of oil.]")
    with held():
        client.open(uri, text)
        assert tokens(client, uri, text, settled=False)[-1][1] == "claim"
    client.heard(REFRESH)
    assert tokens(client, uri, text, settled=False)[-1][1] == "data"


def test_the_part_in_view_of_a_long_text_can_be_typed_in_before_it_is_settled(client, uri, held):
    screen = {"start": {"line": 4, "character": 0}, "end": {"line": 7, "character": 0}}
    with held():
        client.open(uri, text := ESSAY * 20)
        first = painted(client, uri, text, range=screen)
        *_, text = typing(client, uri, text, "keep students ", "far ")
        now = painted(client, uri, text, range=screen)
    assert 4 <= len(first) == len(now) < 8 and "far safer" in now[-2][0]


def test_a_client_that_cannot_refresh_gets_only_settled_tokens(uri, scripted):
    text = scripted("[thesis: Ban cars from our town.] [claim/data: They stink of oil.]")
    with Client({}) as client:
        client.open(uri, text)
        assert tokens(client, uri, text, settled=False)[-1][1] == "data"


def test_a_new_document_is_told_to_keep_writing_and_an_old_one_that_it_is_no_argument(client, uri):
    def status():
        return analysis(client, uri)["status"]["text"]

    client.open(uri, "")
    for end in (8, 40, 160, len(RECIPE)):
        client.change(uri, RECIPE[:end])
        assert status() == "keep writing"
    client.open(uri, RECIPE)
    assert status() == "not an argument"


@pytest.mark.parametrize(("padding", "stays"), [(1, False), (4, True)])
def test_a_tagged_document_stays_tagged_while_it_grows(client, uri, padding, stays):
    def state(text):
        client.change(uri, text)
        return analysis(client, uri)["status"]["state"]

    # Without its thesis, the scripted tagger takes the text for no argument.
    client.open(uri, text := f"{THESIS}\n\n" + RECIPE * padding)
    assert state(text) == "ready"
    assert state(text := text.replace("believe", "doubt")) == "ready"
    assert (state(text + RECIPE * 7) == "ready") == stays
    assert state("Stir it well, and then serve it.") == "quiet"


def test_front_matter_still_switches_a_tagged_document_off(client, essay, before):
    client.change(essay, "---\nargls: false\n---\n" + ESSAY)
    assert analysis(client, essay)["status"]["state"] == "off"
