"""Takes quick fixes as an editor would."""

from tests.server.views import analysis


def fixes(client, uri, where, **context):
    found = client.about(
        uri, "textDocument/codeAction", range=where, context={"diagnostics": [], **context}
    )
    return {action["title"]: action["command"] for action in found}


def send(client, command, argument):
    return client.reply(
        client.ask("workspace/executeCommand", {"command": command, "arguments": [argument]})
    )


def apply(client, uri, where, title):
    analysis(client, uri)
    offered = fixes(client, uri, where)
    fix = offered.get(title) or next(offered[name] for name in offered if name.startswith(title))
    assert "error" not in send(client, fix["command"], fix["arguments"][0])
    return analysis(client, uri)


def span_at(found, text, words):
    return next((s for s in found["spans"] if s["start"] <= text.index(words) < s["end"]), None)


def reading(found):
    """The spans and links, whoever set them."""
    spans = [(s["start"], s["end"], s["element"], s["thesis"]) for s in found["spans"]]
    return spans, [(r["source"], r["target"], r["type"]) for r in found["relations"]]


def shown(client, words):
    return client.heard("window/showMessage", lambda params: words in params["message"])["message"]
