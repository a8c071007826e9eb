from argls import Analysis
from argls.server.keystrokes import moved_on
from benchmarks.texts import essay_of
from tests.essays import ESSAY, OBJECTION, marked
from tests.server.views import TOKENS, position_of

LONG = "\n\n".join(essay_of(9000))
RANGE = "textDocument/semanticTokens/range"


def test_the_visible_part_of_a_long_text_comes_first(client, uri, held):
    with held():
        client.open(uri, ESSAY * 20)
        screen = {"start": {"line": 80, "character": 0}, "end": {"line": 90, "character": 0}}
        first = client.about(uri, RANGE, range=screen)
    assert first["data"]
    client.about(uri, TOKENS)
    assert client.about(uri, RANGE, range=screen) == first


def test_a_hover_does_not_wait_for_a_keystroke(client, uri):
    text = f"{ESSAY}\n{LONG}"
    client.open(uri, text)
    before = client.about(uri, "textDocument/hover", position=position_of(text, OBJECTION))
    assert before is None, "nothing is known yet, and it says so at once"
    client.about(uri, TOKENS)
    before = client.about(uri, "textDocument/hover", position=position_of(text, OBJECTION))
    # An edit in the opening is the slowest, since every section is read behind it.
    text = text.replace("is silent.", "is so silent.")
    version = client.change(uri, text)
    after = client.about(uri, "textDocument/hover", position=position_of(text, OBJECTION))
    assert not any(
        m.get("method") == "argls/didAnalyze" and m["params"]["version"] == version
        for m in client.inbox
    )
    assert after["contents"] == before["contents"]
    assert after["range"] == before["range"]


def test_a_few_keystrokes_move_the_spans_and_a_lost_span_is_never_guessed_at():
    text, spans = marked("[claim: Cats are good.] [data: Dogs are bad.] [conclusion: End it.]")

    def after(old, new):
        moved = moved_on(Analysis(text, tuple(spans)), text.replace(old, new))
        return moved and [moved.text_of(span) for span in moved.spans]

    assert after("are good", "are so good") == ["Cats are so good.", "Dogs are bad.", "End it."]
    assert after("are bad", "bad") == ["Cats are good.", "Dogs bad.", "End it."]
    assert after("End it.", "End it. An") == ["Cats are good.", "Dogs are bad.", "End it."]
    assert after("Dogs are bad. ", "") is after("good.", "good.\n\nNew one.") is None
