from uuid import uuid4

import pytest

from benchmarks.client import EDITOR, Client
from tests.advice.essays import ANSWER, FIRST, OTHER, SOUND, without
from tests.server.views import analysis, offset, range_of, selected

THESIS = "The town should close the square to cars."


@pytest.fixture(autouse=True)
def profile(client):
    client.configure(profile=uuid4().hex, findings={"unanswered-counter-claim": True})


def actions(client, uri, text, words):
    analysis(client, uri)
    where = range_of(text, words, empty=True)
    found = client.about(uri, "textDocument/codeAction", range=where, context={"diagnostics": []})
    return [action["command"] for action in found]


def run(client, command):
    return client.command(command["command"], **command["arguments"][0])


def rows(client, uri):
    return {check["code"]: check for check in analysis(client, uri)["checks"]}


def test_one_action_says_which_sentence_is_the_thesis(client, uri, scripted):
    client.open(uri, text := scripted(SOUND.replace("[thesis:", "[thesis?:")))
    row = rows(client, uri)["thesis"]
    assert (row["state"], row["question"]) == ("unsure", "Which sentence is your thesis?")
    assert selected(text, row["range"]) == row["excerpt"] == THESIS
    # Any sentence will do, also one inside a longer span.
    answer = actions(client, uri, text, "market once")[0]
    assert answer["title"] == "This is the thesis: \u201cIt was a market once.\u201d"
    run(client, answer)
    row = rows(client, uri)["thesis"]
    assert (row["state"], row["excerpt"]) == ("found", "It was a market once.")


@pytest.mark.parametrize(("choice", "state"), [(0, "found"), (1, "missing")])
def test_one_action_says_whether_a_paragraph_is_the_other_side(
    client, uri, scripted, choice, state
):
    script = without(ANSWER).replace(OTHER, "[counter_claim?: Parking pays for our library.]")
    client.open(uri, text := scripted(script))
    row = rows(client, uri)["other-side"]
    assert (row["state"], row["question"]) == ("unsure", "Is this paragraph the other side?")
    assert actions(client, uri, text, "pays for")[:2] == row["actions"][:2]
    run(client, row["actions"][choice])
    assert rows(client, uri)["other-side"]["state"] == state
    client.command("argls.undo", uri=uri)
    assert rows(client, uri)["other-side"]["state"] == "unsure"


def test_the_outline_follows_a_paragraph_that_changes_side(client, uri, scripted):
    client.open(uri, text := scripted(SOUND))
    offered = {action["title"]: action for action in actions(client, uri, text, "In Ghent")}
    assert "This paragraph is not the other side" not in offered
    run(client, offered["This paragraph is the other side"])
    line = analysis(client, uri)["paragraphs"][1]
    assert (line["label"], line["side"]) == ("counter claim", "other")
    assert selected(text, line["range"]) == scripted(FIRST)
    run(client, line["actions"][0])
    assert analysis(client, uri)["paragraphs"][1]["side"] == "own"


@pytest.mark.parametrize("gap", ["\r\n\r\n", "\n"])
def test_a_findings_first_action_makes_room_and_writes_no_word(uri, scripted, gap):
    def write(text, words):
        client.inbox.clear()
        run(client, actions(client, uri, text, words)[0])
        cursor = client.heard("window/showDocument")["selection"]["start"]
        for message in client.inbox:
            if message.get("method") == "workspace/applyEdit":
                (edit,) = message["params"]["edit"]["changes"][uri]
                at = offset(text, edit["range"]["start"])
                text = text[:at] + edit["newText"] + text[at:]
        client.change(uri, text)
        return text, offset(text, cursor), client.heard("window/showMessage")["message"]

    capabilities = EDITOR | {"workspace": {"applyEdit": True}}
    settings = {"findings": ["no-counter-argument", "unanswered-counter-claim"]}
    with Client(capabilities, initializationOptions=settings) as client:
        client.open(uri, text := scripted(without(OTHER, ANSWER)).replace("\n\n", gap))
        roomy, cursor, question = write(text, THESIS)
        assert (roomy[:cursor] + "|" + roomy[cursor:]) == text.replace(
            "Sundays.", f"Sundays.{gap}|"
        )
        assert question == "argls: What would someone who disagrees with you say?"
        assert write(roomy, THESIS)[:2] == (roomy, cursor)

        client.change(uri, text := roomy[:cursor] + scripted(OTHER) + roomy[cursor:])
        roomy, cursor, question = write(text, "Shopkeepers")
        assert (roomy[:cursor] + "|" + roomy[cursor:]) == text.replace("drivers.", "drivers. |")
        assert write(roomy, "Shopkeepers")[:2] == (roomy, cursor)


def test_nothing_offers_to_write_in_a_students_essay(client, uri, scripted):
    text = scripted(without(OTHER, ANSWER))
    for where, first in ((uri, "argls.write"), ("file:///9b/argls-class/a.md", "argls.dismiss")):
        client.open(where, text)
        assert actions(client, where, text, THESIS)[0]["command"] == first
        assert bool(rows(client, where)["other-side"]["actions"]) == (where == uri)
    client.close(where)


def test_a_teacher_writes_an_assignment_and_uses_a_stock_comment(client, scripted, tmp_path):
    made = client.command("argls.writeAssignment", folder=tmp_path.as_uri())
    assert made == {"uri": (tmp_path / "argls.toml").as_uri()}
    client.open(uri := (tmp_path / "a.md").as_uri(), text := scripted(SOUND))
    offered = {action["title"]: action for action in actions(client, uri, text, "twice as")}
    run(client, offered["Comment: Can you give an example?"])
    (comment,) = analysis(client, uri)["comments"]
    assert comment["text"] == "Can you give an example?"
    assert selected(text, comment["range"]) == "In Ghent, twice as many now walk to school."
    client.close(uri)


def test_the_status_and_the_lens_count_alike(client, uri, scripted):
    client.open(uri, scripted(SOUND))
    status = analysis(client, uri)["status"]["text"]
    assert status == "thesis \u00b7 2 claims \u00b7 2 data \u00b7 1 counter claim \u00b7 1 rebuttal"
    lens = client.about(uri, "textDocument/codeLens")[0]["command"]["title"]
    assert lens == "thesis: 2 claims \u00b7 1 counter claim"
