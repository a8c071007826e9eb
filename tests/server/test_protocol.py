"""What the server tells its clients, so that they need not work it out."""

import json
import subprocess
from uuid import uuid4

import pytest

from argls import Element
from benchmarks.client import SERVER
from tests.essays import ESSAY, EVIDENCE, REASON
from tests.server.views import range_of, selected

ACTIONS = "textDocument/codeAction"


def test_a_request_before_initialize_is_told_so():
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "shutdown"}).encode()
    message = b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
    reply = subprocess.run(SERVER, input=message, capture_output=True).stdout
    assert json.loads(reply.partition(b"\r\n\r\n")[2])["error"]["code"] == -32002


@pytest.mark.parametrize("other", [{}, {"message": None, "range": 3, "severity": 9}, None, "x"])
def test_a_malformed_diagnostic_takes_no_quick_fix_away(client, essay, other):
    here = range_of(ESSAY, REASON, empty=True)
    plain = client.about(essay, ACTIONS, range=here, context={"diagnostics": []})
    assert (
        plain
        and client.about(essay, ACTIONS, range=here, context={"diagnostics": [other]}) == plain
    )


def test_each_action_says_its_kind(client, essay):
    here = range_of(ESSAY, REASON, empty=True)
    found = client.about(essay, ACTIONS, range=here, context={"diagnostics": []})
    kinds = {action["title"]: action["data"]["kind"] for action in found}
    assert kinds["Confirm: this is claim"] == "confirmSpan"
    assert kinds["This is the thesis"] == "makeThesis"
    assert kinds["Not part of the argument"] == "leaveOut"
    assert {"changeElement", "splitSpan", "mergeSpans", "changeLink"} < set(kinds.values())


def test_the_colours_the_schemes_and_the_rule_for_profiles_come_from_the_server(client):
    told = client.capabilities["experimental"]["argls"]
    assert list(told["colours"]) == list(Element)
    assert [scheme["name"] for scheme in told["schemes"]] == ["abstrct", "cdcp", "microtexts"]
    assert client.command("argls.checkProfile", name="Year 9") == {"name": "year 9"}
    command = {"command": "argls.checkProfile", "arguments": [{"name": "9b/history"}]}
    error = client.reply(client.ask("workspace/executeCommand", command))["error"]
    assert error["data"] == {"code": "input"} and "1 to 40" in error["message"]


def test_the_comment_at_a_place_is_the_one_that_would_be_replaced(client, essay):
    def at(words, **how):
        found = client.about(essay, "argls/commentAt", range=range_of(ESSAY, words, **how))
        return found and (selected(ESSAY, found["range"]), found["text"])

    client.configure(profile=uuid4().hex)
    client.command("argls.comment", uri=essay, range=range_of(ESSAY, EVIDENCE), text="Source?")
    assert at("knocked", empty=True) == at(EVIDENCE[:-2]) == (EVIDENCE, "Source?")
    assert at("knocked") == ("knocked", None)
    assert at(REASON, empty=True) == (f"Another reason is that {REASON}.", None)
    assert at("Teenagers") == ("Teenagers", None)
    assert at("Teenagers", empty=True) == (ESSAY.partition("\n")[0].removeprefix("# "), None)
