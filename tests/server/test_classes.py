from pathlib import Path
from uuid import uuid4

import pytest
from pygls.uris import to_fs_path

from benchmarks.client import EDITOR, Client
from tests.essays import ESSAY, OBJECTION, ONE_SIDED, PAPER, RECIPE, THESIS
from tests.server.test_learning import teach_that_reasons_are_data
from tests.server.views import range_of

CHANGED = "argls/didChangeClass"


@pytest.fixture
def settings():
    return {"profile": uuid4().hex, "threshold": 0.9}


@pytest.fixture
def client(settings):
    workspace = EDITOR["workspace"] | {"fileOperations": {"didRename": True}}
    with Client(EDITOR | {"workspace": workspace}, initializationOptions=settings) as client:
        yield client


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "a.md").write_text(ONE_SIDED)
    (folder / "b.md").write_text(ESSAY)
    return folder


def open_class(client, folder):
    return client.command("argls.openClass", folder=folder.as_uri())["essays"]


def opened_afresh(folder, settings):
    with Client(initializationOptions=settings) as other:
        return open_class(other, folder)


def becomes(client, entry):
    client.heard(CHANGED, lambda news: news == entry)
    assert entry in client.command("argls.listClass")["essays"]


def test_closed_essays_follow_the_threshold_past_one_that_is_gone(client, folder, settings):
    gone, before = open_class(client, folder)
    _, after = opened_afresh(folder, settings | {"threshold": 0.5})
    assert len(after["doubts"]) < len(before["doubts"])
    Path(to_fs_path(gone["uri"])).unlink()
    client.configure(threshold=0.5)
    becomes(client, after)
    client.configure()
    becomes(client, before)


def test_closed_essays_follow_what_is_learned(weights, client, folder, settings, tmp_path):
    """A list shows only the labels in doubt, and a paper has more of those than a plain essay."""
    (folder / "b.md").write_text(PAPER[:6000], encoding="utf-8")
    _, before = open_class(client, folder)
    teach_that_reasons_are_data(client, tmp_path)
    _, after = opened_afresh(folder, settings)
    assert after != before
    becomes(client, after)


def test_unsaved_edits_count_until_their_essay_is_closed(client, folder):
    edited, other = open_class(client, folder)
    client.open(edited["uri"], RECIPE)
    client.heard(CHANGED, lambda news: news["uri"] == edited["uri"] and news["quiet"])
    client.configure(threshold=0.5)
    client.heard(CHANGED, lambda news: news["uri"] == other["uri"])
    assert client.command("argls.listClass")["essays"][0]["quiet"]
    client.configure()
    client.close(edited["uri"])
    becomes(client, edited)


def test_what_has_no_place_in_a_new_draft_is_listed_and_has_a_lens(client, folder):
    uri = open_class(client, folder)[1]["uri"]
    client.open(uri, ESSAY)
    client.command("argls.comment", uri=uri, range=range_of(ESSAY, OBJECTION), text="Who says?")
    client.close(uri)
    (folder / "b.md").write_text(ONE_SIDED)
    other, revised = open_class(client, folder)
    assert not other["unplaced"] and [item["text"] for item in revised["unplaced"]] == ["Who says?"]
    client.open(uri, ONE_SIDED)
    commands = [lens["command"] for lens in client.about(uri, "textDocument/codeLens")]
    (command,) = (c for c in commands if c["title"] == "Not placed: “Who says?”")
    client.request("workspace/executeCommand", command)
    assert OBJECTION in client.heard("window/showMessage")["message"]


def test_a_comment_follows_a_rename_that_the_editor_reports(client, folder):
    old, new = folder / "b.md", folder / "renamed.md"
    client.open(old.as_uri(), ESSAY)
    client.command("argls.comment", uri=old.as_uri(), range=range_of(ESSAY, THESIS), text="Good.")
    client.close(old.as_uri())
    old.rename(new).write_text(ONE_SIDED)
    assert client.capabilities["workspace"]["fileOperations"]["didRename"]["filters"]
    files = [{"oldUri": old.as_uri(), "newUri": new.as_uri()}]
    client.notify("workspace/didRenameFiles", {"files": files})
    client.command("argls.listMarkers")
    client.open(new.as_uri(), ONE_SIDED)
    assert [c["text"] for c in client.about(new.as_uri(), "argls/analysis")["comments"]] == [
        "Good."
    ]
