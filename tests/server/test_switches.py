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


def test_off_and_on_again_leaves_the_front_matter_in_charge(client, essay):
    assert [toggle(client, essay)["enabled"] for _ in range(2)] == [False, True]
    client.close(essay)
    client.open(essay, f"---\nargls: false\n---\n\n{ESSAY}")
    assert state(client, essay) == "off"
    assert toggle(client, essay) == {"enabled": True}
    client.close(essay)
    client.open(essay, f"---\nargls: false\n---\n\n{ESSAY}")
    assert state(client, essay) == "ready"
