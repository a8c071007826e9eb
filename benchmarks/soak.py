"""A long day for one server: edits, opens and closes, corrections, cancellations and settings."""

import argparse
import os
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import psutil

from argls import Element
from benchmarks.client import SERVER, Client
from benchmarks.texts import essay_of

_SUPERSEDED = (-32800, -32801)
_WORD = "zebrawood"
"""It is typed again and again, and must turn up in no log."""
_ASKED = ("semanticTokens/full", "codeLens", "documentSymbol", "hover")
_OPEN_AT_ONCE = 3
_NEWS = re.compile("no longer appl|habit")


@dataclass
class Day:
    faults: list[str] = field(default_factory=list)
    answered: int = 0
    warm: float = 0
    """Memory in MB after the first third."""
    final: float = 0


def soak(edits: int, opens: int, folder: Path, program: tuple[str, ...] = SERVER) -> Day:
    day, random, texts = Day(), Random(0), dict[str, str]()
    with (folder / "log").open("w+b") as log, Client(program=program, log=log) as client:
        server, waiting = psutil.Process(client.process.pid), []
        for step in range(edits):
            if step * opens // edits != (step - 1) * opens // edits:
                if len(texts) == _OPEN_AT_ONCE:
                    client.close(oldest := next(iter(texts)))
                    del texts[oldest]
                uri = (folder / f"{random.randrange(20)}.md").as_uri()
                texts[uri] = "\n\n".join(essay_of(random.randint(200, 700), random))
                client.open(uri, texts[uri])
            uri = random.choice(list(texts)) if step % 40 == 0 else uri
            at = random.randrange(len(texts[uri]))
            typed = random.choice(["e", " ", "", ".", f" {_WORD} ", "\u00e9\U0001f600", "\n\n"])
            texts[uri] = texts[uri][:at] + typed + texts[uri][at + random.randrange(4) :]
            client.change(uri, texts[uri])
            if step % 3 == 0:
                client.about(uri, "argls/analysis", provisional=True)
            params = {"textDocument": {"uri": uri}, "position": {"line": 2, "character": 9}}
            waiting.append(client.ask(f"textDocument/{random.choice(_ASKED)}", params))
            if step % 11 == 0:
                client.notify("$/cancelRequest", {"id": waiting[-1]})
            if step % 97 == 0:
                conventions = ["persuade", "strict"]
                client.configure(
                    threshold=random.uniform(0.5, 0.9), convention=random.choice(conventions)
                )
            if step % 53 == 0 and (spans := client.about(uri, "argls/analysis")["spans"]):
                place, element = random.choice(spans)["range"], random.choice(list(Element))
                client.command("argls.correct", uri=uri, range=place, element=element)
            # Keys come in bursts, and then the writer looks at the result.
            if step % 5 == 4 or step == edits - 1:
                _collect(client, waiting, day)
            if step == edits // 3:
                day.warm = server.memory_info().rss / 1e6
        day.final = server.memory_info().rss / 1e6
        log.seek(0)
        if log.read():
            day.faults.append("the server wrote to its log")
    return day


def _collect(client: Client, waiting: list[int], day: Day) -> None:
    """A request that is never answered ends the run with a timeout."""
    while waiting:
        error = client.reply(waiting.pop()).get("error")
        day.answered += 1
        day.faults += [str(error)] if error and error["code"] not in _SUPERSEDED else []
    told = [client.inbox.pop() for _ in range(len(client.inbox))]
    shown = (m["params"]["message"] for m in told if m.get("method") == "window/showMessage")
    # Random edits do change corrected words, and the server is right to say so.
    day.faults += (message for message in shown if not _NEWS.search(message))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edits", type=int, nargs="?", default=10_000)
    parser.add_argument("opens", type=int, nargs="?", default=150)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARGLS_HOME"] = home
        day = soak(arguments.edits, arguments.opens, Path(home))
    print(
        f"{day.answered} requests answered; {day.warm:.0f} MB warm, {day.final:.0f} MB at the end"
    )
    if day.final > 1.1 * day.warm:
        day.faults.append("memory grew by over a tenth")
    if day.faults:
        raise SystemExit("\n".join(day.faults[:20]))


if __name__ == "__main__":
    main()
