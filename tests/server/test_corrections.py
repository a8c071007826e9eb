import json

import pytest

from benchmarks.client import Client
from tests.essays import BODY, ESSAY, EVIDENCE, ONE_SIDED, REASON
from tests.server.fixing import apply, fixes, send, span_at
from tests.server.views import analysis, codes, published, range_of, selected, tokens

pytestmark = pytest.mark.usefixtures("profile")


def test_a_quick_fix_shows_at_once_holds_while_typing_and_can_be_undone(client, essay):
    here, before = range_of(ESSAY, REASON, empty=True), analysis(client, essay)["spans"]
    assert "Change to claim" not in fixes(client, essay, here)
    apply(client, essay, here, "Change to rebuttal")
    client.heard("workspace/semanticTokens/refresh")
    edited = ESSAY.replace("At seven", "At six").replace("students safer", "pupils safer")
    client.change(essay, edited)
    assert {
        kind for _, kind, modifiers in tokens(client, essay, edited) if "corrected" in modifiers
    } == {"rebuttal"}
    assert (
        "set by you"
        in client.about(essay, "textDocument/hover", position=here["start"])["contents"]["value"]
    )
    client.change(essay, ESSAY)
    assert apply(client, essay, here, "Undo")["spans"] == before


def test_every_fix_for_a_span(client, essay):
    here = range_of(ESSAY, "Last January", empty=True)
    whole = span_at(analysis(client, essay), ESSAY, EVIDENCE)
    assert span_at(apply(client, essay, here, "Confirm"), ESSAY, EVIDENCE)["corrected"]
    assert span_at(apply(client, essay, here, "Split"), ESSAY, EVIDENCE)["start"] == ESSAY.index(
        "Last January"
    )
    found = apply(client, essay, here, "Merge with the data before")
    assert span_at(found, ESSAY, EVIDENCE)["range"] == whole["range"]

    def targets(found):
        source = span_at(found, ESSAY, EVIDENCE)["id"]
        return [
            found["spans"][r["target"]]["thesis"]
            for r in found["relations"]
            if r["source"] == source
        ]

    assert targets(found) == [False]
    assert targets(apply(client, essay, here, "Link: this supports “I believe")) == [True]
    assert targets(apply(client, essay, here, "Remove")) == []
    assert span_at(apply(client, essay, here, "This is the thesis"), ESSAY, EVIDENCE)["thesis"]
    assert span_at(apply(client, essay, here, "Not part"), ESSAY, EVIDENCE) is None


def test_a_selection_can_be_tagged_or_made_a_marker(client, essay):
    found = apply(client, essay, range_of(ESSAY, EVIDENCE), "Tag the selection as counter data")
    span = span_at(found, ESSAY, EVIDENCE)
    assert (selected(ESSAY, span["range"]), span["element"]) == (EVIDENCE, "counter_data")
    apply(client, essay, range_of(ESSAY, "In daylight"), "Make the selection a marker for data")
    assert send(client, "argls.listMarkers", {})["result"] == [
        {"phrase": "in daylight", "element": "data"}
    ]
    send(client, "argls.removeMarker", {"phrase": "In daylight"})
    assert send(client, "argls.listMarkers", {})["result"] == []


def test_a_dismissed_finding_stays_away(client, uri):
    client.open(uri, ONE_SIDED)
    (finding,) = published(client, uri, codes)["diagnostics"]
    assert apply(client, uri, finding["range"], "Dismiss")["findings"] == []
    published(client, uri, lambda params: not codes(params))
    client.change(uri, ONE_SIDED.replace("nine o'clock", "half past nine"))
    assert analysis(client, uri)["findings"] == []


def test_a_stale_or_senseless_fix_is_refused_and_stores_nothing(client, essay):
    here = range_of(ESSAY, REASON, empty=True)
    stale = fixes(client, essay, here)["Not part of the argument"]["arguments"][0]
    client.change(essay, ESSAY + "\n")
    base = {"uri": essay, "range": here}
    for command, argument, cause in [
        ("argls.correct", stale, "has changed"),
        ("argls.correct", base, '"element" must be'),
        ("argls.correct", base | {"element": "warrant"}, '"element" must be'),
        ("argls.correct", base | {"element": "data", "thesis": True}, "only a claim"),
        (
            "argls.correct",
            base | {"element": "data", "range": range_of(ESSAY, "Teenagers")},
            "no words",
        ),
        ("argls.link", base | {"target": range_of(ESSAY, EVIDENCE)}, "cannot link"),
        ("argls.addMarker", {"phrase": BODY, "element": "data"}, "1 to 5 words"),
    ]:
        assert cause in send(client, command, argument)["error"]["message"]
    assert send(client, "argls.undo", {"uri": essay})["result"] == {"undone": None}


def test_only_is_honoured_and_names_and_the_convention_reach_the_fixes(client, essay, profile):
    here = range_of(ESSAY, REASON, empty=True)
    assert fixes(client, essay, here, only=["source.fixAll"]) == {}
    client.configure(
        profile=profile, convention="strict", names={"thesis": "position", "rebuttal": "reply"}
    )
    titles = set(fixes(client, essay, here, only=["quickfix"]))
    assert {"This is the position", "Change to reply"} <= titles
    assert not {"Change to claim", "Change to lead"} & titles


def test_an_answered_correction_survives_kill_9_and_others_see_it(client, profile, tmp_path, argls):
    (path := tmp_path / "a.md").write_text(ESSAY)
    client.open(path.as_uri(), ESSAY)
    with Client(initializationOptions={"profile": profile}) as other:
        other.open(path.as_uri(), ESSAY)
        send(
            other,
            "argls.correct",
            {"uri": path.as_uri(), "range": range_of(ESSAY, EVIDENCE), "element": "rebuttal"},
        )
    record = json.loads(argls("analyze", path, "--format", "jsonl", "--profile", profile).stdout)
    assert span_at(record, ESSAY, EVIDENCE)["corrected"]
    client.change(path.as_uri(), ESSAY)
    assert span_at(analysis(client, path.as_uri()), ESSAY, EVIDENCE)["corrected"]
    client.close(path.as_uri())


def test_a_correction_in_an_untitled_buffer_follows_it_into_a_file(client, uri):
    client.open("untitled:Draft", ESSAY)
    send(
        client,
        "argls.correct",
        {"uri": "untitled:Draft", "range": range_of(ESSAY, EVIDENCE), "element": "rebuttal"},
    )
    client.close("untitled:Draft")
    client.open(uri, ESSAY)
    assert span_at(analysis(client, uri), ESSAY, EVIDENCE)["corrected"]


def test_an_unusable_profile_name_sends_no_correction_to_another_profile(client, essay):
    client.configure(profile="9b/history")
    reply = send(
        client,
        "argls.correct",
        {"uri": essay, "range": range_of(ESSAY, EVIDENCE), "element": "data"},
    )
    assert "profile's name" in reply["error"]["message"]


def test_a_fix_works_in_a_client_that_drops_nulls(client, essay):
    fix = fixes(client, essay, range_of(ESSAY, REASON, empty=True))["Not part of the argument"]
    send(client, fix["command"], {k: v for k, v in fix["arguments"][0].items() if v is not None})
    assert span_at(analysis(client, essay), ESSAY, REASON) is None


def test_a_keystroke_right_after_a_correction_does_not_lose_it(client, essay):
    text = ESSAY.replace("the ", "a ").replace("safer", "more safe")
    argument = {"uri": essay, "range": range_of(text, EVIDENCE), "element": "rebuttal"}
    argument["version"] = client.change(essay, text)
    request = client.ask(
        "workspace/executeCommand", {"command": "argls.correct", "arguments": [argument]}
    )
    client.change(essay, text + "\n")
    assert "error" not in client.reply(request)
    assert span_at(analysis(client, essay), text, EVIDENCE)["corrected"]


def test_an_unsaved_buffer_keeps_its_corrections_however_it_grows(client, uri):
    buffer, start = "untitled:Growing", ESSAY[ESSAY.index("Another") : ESSAY.index("Some people")]
    client.open(buffer, start)
    send(
        client,
        "argls.correct",
        {"uri": buffer, "range": range_of(start, EVIDENCE), "element": "rebuttal"},
    )
    client.change(buffer, ESSAY)
    assert span_at(analysis(client, buffer), ESSAY, EVIDENCE)["corrected"]
    client.close(buffer)
    client.open(uri, ESSAY)
    send(client, "argls.listMarkers", {})
    assert span_at(analysis(client, uri), ESSAY, EVIDENCE)["corrected"]
