import pytest

from benchmarks.client import EDITOR, Client
from tests.essays import ESSAY, RECIPE
from tests.server.views import WHOLE, analysis, tokens


def toggle(client, uri):
    return client.request(
        "workspace/executeCommand", {"command": "argls.toggle", "arguments": [{"uri": uri}]}
    )


def test_the_threshold_takes_effect_live(client, essay):
    doubted = []
    for threshold in (0.5, 0.9):
        client.configure(threshold=threshold)
        client.heard("workspace/semanticTokens/refresh")
        doubted.append(sum("uncertain" in marks for _, _, marks in tokens(client, essay, ESSAY)))
    assert doubted[0] == 0 < doubted[1]


@pytest.mark.parametrize(
    "elements",
    [
        ["claim"],
        dict.fromkeys(
            [
                "data",
                "counter_claim",
                "counter_data",
                "rebuttal",
                "rebuttal_data",
                "lead",
                "conclusion",
            ],
            False,
        ),
    ],
)
def test_elements_can_be_hidden(client, essay, elements):
    client.configure(elements=elements)
    assert {kind for _, kind, _ in tokens(client, essay, ESSAY)} == {"claim"}
    assert not all(span["shown"] for span in analysis(client, essay)["spans"])


def test_the_convention_and_names_show_in_the_features(client, essay):
    client.configure(
        convention="strict", names={"data": "grounds", "thesis": "position"}, lenses=False
    )
    labels = {
        hint["label"].rstrip("?")
        for hint in client.about(essay, "textDocument/inlayHint", range=WHOLE)
    }
    assert {"grounds", "position"} <= labels and not {"claim", "data", "lead"} & labels
    assert client.about(essay, "textDocument/codeLens") == []


def test_null_gives_the_defaults_and_a_wrong_type_one_warning(client, essay):
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    client.notify("workspace/didChangeConfiguration", {"settings": {"argls": None}})
    for _ in range(2):
        client.configure(threshold="high", elements=None)
    assert analysis(client, essay)["threshold"] == 0.7
    (warning,) = [
        m["params"]["message"] for m in client.inbox if m.get("method") == "window/showMessage"
    ]
    assert "argls.threshold" in warning


def test_the_editor_overrides_the_folders_file_which_is_watched(tmp_path):
    settings = tmp_path / "argls.toml"
    settings.write_text('[argls]\nthreshold = 0.6\nnames = { data = "grounds" }')
    uri = (tmp_path / "a.md").as_uri()
    with Client(
        EDITOR | {"workspace": {"configuration": True}}, editor_settings={"threshold": 0.8}
    ) as client:
        client.heard("workspace/configuration")
        client.open(uri, ESSAY)
        found = analysis(client, uri)
        assert (found["threshold"], found["legend"][1]["name"]) == (0.8, "grounds")
        settings.write_text('names = { data = "proof" }')
        client.notify(
            "workspace/didChangeWatchedFiles", {"changes": [{"uri": settings.as_uri(), "type": 2}]}
        )
        assert analysis(client, uri)["legend"][1]["name"] == "proof"


def test_the_status_says_why_it_is_quiet_and_a_command_overrides_that(client, uri):
    client.open(uri, RECIPE)
    assert analysis(client, uri)["status"]["text"] == "not an argument"
    assert toggle(client, uri) == {"enabled": True}
    assert analysis(client, uri)["argumentative"]
    assert toggle(client, uri) == {"enabled": False}
    assert analysis(client, uri)["status"]["state"] == "off"
