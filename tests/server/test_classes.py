from pathlib import Path
from uuid import uuid4

import pytest
from pygls.uris import to_fs_path

from benchmarks.client import Client
from tests.essays import ESSAY, ONE_SIDED, RECIPE
from tests.server.test_corrections import teach_that_reasons_are_data

CHANGED = "argls/didChangeClass"


@pytest.fixture
def settings():
    return {"profile": uuid4().hex, "threshold": 0.9}


@pytest.fixture
def client(settings, weights):
    with Client(initializationOptions=settings) as client:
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


def test_closed_essays_follow_what_is_learned(client, folder, settings, tmp_path):
    _, before = open_class(client, folder)
    teach_that_reasons_are_data(client, tmp_path)
    _, after = opened_afresh(folder, settings)
    assert after != before
    becomes(client, after)


def test_unsaved_edits_count_until_their_essay_is_closed(client, folder):
    edited, other = open_class(client, folder)
    client.open(edited["uri"], RECIPE)
    client.configure(threshold=0.5)
    client.heard(CHANGED, lambda news: news["uri"] == other["uri"])
    assert client.command("argls.listClass")["essays"][0]["quiet"]
    client.configure()
    client.close(edited["uri"])
    becomes(client, edited)
