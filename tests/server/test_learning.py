"""What is learned, on the shipped weights. No test counts on a particular label of theirs."""

import json
from pathlib import Path
from uuid import uuid4

import psutil
import pytest

from argls.learning.profile import Profile
from benchmarks.client import EDITOR, Client
from tests.corpus import essay_rows
from tests.essays import ESSAY, THESIS
from tests.server.fixing import apply, reading, send, shown, span_at
from tests.server.views import analysis, range_of, tokens

pytestmark = pytest.mark.usefixtures("weights")
FORMAT_1 = Path(__file__).parents[1] / "corrections/format1/profile.json"
HABIT = {"from": "claim", "to": "evidence"}


@pytest.fixture(scope="module")
def server(home):
    with Client() as client:
        yield client


@pytest.fixture
def profile():
    return uuid4().hex


@pytest.fixture
def client(server, profile, uri):
    server.configure(profile=profile)
    server.inbox.clear()
    yield server
    server.close(uri)


def teach_that_reasons_are_data(client, folder):
    for row in essay_rows(8):
        (path := folder / f"{row['id']}.txt").touch()
        client.open(path.as_uri(), row["text"])
        for span in (s for s in row["spans"] if s["label"] == "Claim"):
            where = range_of(row["text"], row["text"][span["start"] : span["end"]])
            send(client, "argls.correct", {"uri": path.as_uri(), "range": where, "element": "data"})
        client.close(path.as_uri())


def test_a_habit_is_announced_reaches_open_documents_and_stays_dropped(
    client, essay, profile, tmp_path, argls
):
    plain, status = reading(analysis(client, essay)), client.heard("argls/didAnalyze")["status"]
    teach_that_reasons_are_data(client, tmp_path)
    assert "New habit: claim → evidence (from about" in shown(client, "habit")
    client.heard("argls/didAnalyze", lambda p: p["uri"] == essay and p["status"] != status)
    (habit,) = client.command("argls.listHabits")
    assert HABIT.items() <= habit.items()
    assert not [message for message in client.inbox if "New habit" in str(message)]

    before = analysis(client, essay)
    for span in before["spans"][:4]:
        apply(client, essay, span["range"], "Confirm")
    assert client.command("argls.listHabits") == [habit]
    assert reading(analysis(client, essay)) == reading(before)
    while client.command("argls.undo", uri=essay)["undone"]:
        pass

    client.command("argls.dropHabit", **HABIT)
    assert "claim → evidence is dropped" in shown(client, "dropped")
    assert reading(analysis(client, essay)) == plain
    assert "you have dropped" in argls("profile", "import", FORMAT_1, "--profile", profile).stderr
    assert client.command("argls.listHabits") == []
    assert "has no habit" in send(client, "argls.dropHabit", HABIT)["error"]["message"]
    argls("profile", "restore", "claim", "evidence", "--profile", profile)
    assert client.command("argls.listHabits") == [habit]


def test_a_personal_marker_shows_wherever_it_matches_and_labels_its_sentence(client, essay):
    client.command(
        "argls.correct", uri=essay, range=range_of(ESSAY, THESIS), element="claim", thesis=True
    )
    for phrase in ("no earlier than", "last january"):
        client.command("argls.addMarker", phrase=phrase, element="counter_claim")
    client.command("argls.listHabits")
    client.change(essay, ESSAY)
    marked = {(text, kind) for text, kind, bits in tokens(client, essay, ESSAY) if "marker" in bits}
    assert {("no earlier than", "claim"), ("Last January", "counterClaim")} <= marked
    span = span_at(analysis(client, essay), ESSAY, "Last January")
    assert ESSAY[span["start"] : span["end"]].endswith("who never saw him.")
    hover = client.about(essay, "textDocument/hover", position=range_of(ESSAY, THESIS)["start"])
    assert "Your marker for counter claim: “no earlier than”" in hover["contents"]["value"]


def test_an_adapted_model_of_other_weights_is_not_retired_in_silence(
    client, uri, profile, argls, tmp_path
):
    opened = Profile(profile)
    (made := opened.adapted.folder / "made").mkdir(parents=True)
    opened.adapted.add(made, "other weights", [])
    opened.store.touch()
    client.choice = "Adapt again"
    client.open(uri, ESSAY)
    offer = client.heard("window/showMessageRequest")
    assert "is not in use" in offer["message"] and offer["actions"][0] == {"title": "Adapt again"}
    assert "adapting needs corrected labels in 5 essays" in shown(client, "adapting")
    (tmp_path / "a.txt").write_text(THESIS)
    result = argls("analyze", "a.txt", "--format", "jsonl", "--profile", profile)
    assert f"argls adapt --profile {profile} adapts again" in result.stderr
    assert json.loads(result.stdout)["text"] == THESIS
    client.command("argls.rollBack")
    assert not opened.has_retired_model()


@pytest.mark.parametrize("end", ["cancel", "kill"])
def test_adapting_runs_in_its_own_process_which_ends_on_cancel_or_with_the_server(
    profile, tmp_path, end
):
    with Client(
        EDITOR | {"window": {"workDoneProgress": True}}, initializationOptions={"profile": profile}
    ) as client:
        assert "5 essays" in send(client, "argls.adapt", {})["error"]["message"]
        teach_that_reasons_are_data(client, tmp_path)
        client.inbox.clear()
        request = client.ask(
            "workspace/executeCommand", {"command": "argls.adapt", "arguments": [{}]}
        )
        token = client.heard("$/progress", lambda p: p["value"]["kind"] == "report")["token"]
        assert token.startswith("adapt:")
        children = psutil.Process(client.process.pid).children()
        if end == "cancel":
            client.notify("window/workDoneProgress/cancel", {"token": token})
            assert client.reply(request)["error"]["code"] == -32800
        else:
            client.process.kill()
        _, alive = psutil.wait_procs(children, timeout=2)
        assert children and all(child.status() == psutil.STATUS_ZOMBIE for child in alive)
