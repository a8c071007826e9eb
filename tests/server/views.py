"""Reads the server's answers as an editor would, with none of the server's own code."""

import re

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
TOKENS = "textDocument/semanticTokens/full"
WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 9999, "character": 0}}


def offset(text, position, encoding="utf-16"):
    codec, size = CODECS[encoding]
    start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position["line"]]
    units = text[start:].encode(codec, "surrogatepass")[: size * position["character"]]
    return start + len(units.decode(codec, "surrogatepass"))


def selected(text, where, encoding="utf-16"):
    return text[offset(text, where["start"], encoding) : offset(text, where["end"], encoding)]


def position_of(text, words):
    lines = text[: text.index(words)].split("\n")
    return {"line": len(lines) - 1, "character": len(lines[-1])}


def tokens(client, uri, text, encoding="utf-16", *, settled=True):
    """Each token's text, type and modifiers."""
    if settled:
        analysis(client, uri)
    legend = client.capabilities["semanticTokensProvider"]["legend"]
    data, found = client.about(uri, TOKENS)["data"], []
    line = column = done = 0
    for at in range(0, len(data), 5):
        down, right, length, kind, bits = data[at : at + 5]
        line, column = line + down, right + (0 if down else column)
        start, end = (
            offset(text, {"line": line, "character": c}, encoding)
            for c in (column, column + length)
        )
        assert done <= start < end and not re.search(r"[\r\n]", text[start:end])
        modifiers = {name for bit, name in enumerate(legend["tokenModifiers"]) if bits >> bit & 1}
        found.append((text[start:end], legend["tokenTypes"][kind], modifiers))
        done = end
    return found


def analysis(client, uri):
    return client.about(uri, "argls/analysis")


def published(client, uri, wanted=lambda params: True):
    return client.heard("textDocument/publishDiagnostics", lambda p: p["uri"] == uri and wanted(p))


def codes(params):
    return [diagnostic["code"] for diagnostic in params["diagnostics"]]


def range_of(text, words, *, empty=False):
    start = position_of(text, words)
    end = start | {"character": start["character"] + len(words) * (not empty)}
    return {"start": start, "end": end}
