import pytest

from benchmarks.client import Client
from tests.essays import ESSAY
from tests.server.test_settings import toggle
from tests.server.views import analysis


def state(client, uri):
    return analysis(client, uri)["status"]["state"]


def test_a_switch_goes_from_a_buffer_to_its_file_and_on_to_another_server(client, uri):
    other = uri + ".txt"
    client.open("untitled:switched", ESSAY)
    toggle(client, "untitled:switched")
    client.open(other, ESSAY + " And more.")
    client.open(uri, "")
    client.change(uri, ESSAY + "\n")
    client.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
    client.close("untitled:switched")
    assert (state(client, uri), state(client, other)) == ("off", "ready")
    client.close(other)
    with Client() as later:
        later.open(uri, ESSAY)
        assert state(later, uri) == "off"


@pytest.mark.parametrize("closes_first", [True, False])
def test_a_first_save_needs_no_word_of_the_save(client, uri, closes_first):
    client.open("untitled:saved", ESSAY)
    toggle(client, "untitled:saved")
    if closes_first:
        client.close("untitled:saved")
        client.open(uri, ESSAY)
    else:
        client.open(uri, "")
        client.change("untitled:saved", "")
        client.close("untitled:saved")
        client.change(uri, ESSAY)
    assert state(client, uri) == "off"


def test_off_and_on_again_leaves_the_front_matter_in_charge(client, essay):
    assert [toggle(client, essay)["enabled"] for _ in range(2)] == [False, True]
    client.close(essay)
    client.open(essay, f"---\nargls: false\n---\n\n{ESSAY}")
    assert state(client, essay) == "off"
    assert toggle(client, essay) == {"enabled": True}
    client.close(essay)
    client.open(essay, f"---\nargls: false\n---\n\n{ESSAY}")
    assert state(client, essay) == "ready"


def test_a_switch_follows_the_rename_of_its_folder(client, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    before, after = ((folder / "diary.md").as_uri() for folder in (old, new))
    client.open(before, ESSAY)
    toggle(client, before)
    client.close(before)
    new.mkdir()
    (new / "diary.md").write_text(ESSAY, encoding="utf-8")
    client.open(after, ESSAY)
    move = {"oldUri": old.as_uri(), "newUri": new.as_uri()}
    client.notify("workspace/didRenameFiles", {"files": [move]})
    client.open(before, ESSAY)
    assert (state(client, before), state(client, after)) == ("ready", "off")
    client.close(before)
    client.close(after)
