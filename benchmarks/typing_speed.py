"""Times the real server over stdio as a writer types, turn about with its peers."""

import argparse
import os
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random

import psutil

from benchmarks.client import SERVER, Client
from benchmarks.correcting_speed import fill_store
from benchmarks.peers import HARPER, bare_encoder, whole_essay_bert
from benchmarks.texts import essay_of

_URI = "untitled:benchmark"
_TOKENS = "textDocument/semanticTokens/full"
_TYPED = [*" Families ntoi", "\b", "\b", "\b", *"otice this."]
_SECONDS_BETWEEN_KEYS, _STARTS = 0.05, 5
_LONGEST_FOR_PEERS, _LONGEST_FOR_BERT = 10_000, 1000

Times = defaultdict[str, list[float]]


def timed(times: list[float], work: Callable[..., object], *arguments: object) -> None:
    began = time.perf_counter()
    work(*arguments)
    times.append(1000 * (time.perf_counter() - began))


def keystrokes(paragraphs: list[str], places: list[int]) -> Iterator[int]:
    """Types a sentence, with a slip, at the end of each of these paragraphs."""
    for place in places:
        for key in _TYPED:
            paragraphs[place] = paragraphs[place][:-1] if key == "\b" else paragraphs[place] + key
            time.sleep(_SECONDS_BETWEEN_KEYS)
            yield place


def tokens_after(client: Client, text: str) -> None:
    client.change(_URI, text)
    client.about(_URI, _TOKENS)
    client.inbox.clear()


def opened(program: tuple[str, ...], text: str, times: list[float]) -> Client:
    began = time.perf_counter()
    client = Client(program=program)
    client.open(_URI, text)
    client.about(_URI, _TOKENS)
    times.append(1000 * (time.perf_counter() - began))
    return client


def measure_typing(words: int, times: Times) -> None:
    paragraphs, floor = essay_of(words), bare_encoder()
    bert = whole_essay_bert() if words <= _LONGEST_FOR_BERT else None
    programs: dict[str, tuple[str, ...]] = {"argls": SERVER}
    if words <= _LONGEST_FOR_PEERS:
        programs["Harper"] = HARPER
    with ExitStack() as stack:
        clients = {}
        for _ in range(_STARTS if bert else 1):
            stack.close()
            for name, program in programs.items():
                client = opened(program, "\n\n".join(paragraphs), times[f"{name}: start"])
                clients[name] = stack.enter_context(client)
        ours = clients["argls"]
        if not ours.about(_URI, _TOKENS)["data"]:
            raise SystemExit("the essay got no tokens")
        for count, place in enumerate(
            keystrokes(paragraphs, Random(0).sample(range(len(paragraphs)), 5))
        ):
            text = "\n\n".join(paragraphs)
            for name, client in clients.items():
                timed(times[f"{name}: keystroke"], tokens_after, client, text)
            timed(times["the floor: keystroke"], floor(paragraphs[place]))
            if bert and count % 10 == 0:
                timed(times["BERT-base: keystroke"], bert, text)
        for _ in keystrokes(paragraphs, [0]):
            timed(
                times["argls: keystroke in the opening"],
                tokens_after,
                ours,
                "\n\n".join(paragraphs),
            )
        measure_asking(ours, paragraphs, times)
        for name, client in clients.items():
            times[f"{name}: memory (MB)"] = [
                psutil.Process(client.process.pid).memory_info().rss / 1e6
            ]
        time.sleep(2)
        times["argls: idle CPU (%)"] = [psutil.Process(ours.process.pid).cpu_percent(3)]


def measure_asking(client: Client, paragraphs: list[str], times: Times) -> None:
    """Each request follows a keystroke at once, so the keystroke is still being analysed."""
    place = {"line": 4, "character": 30}
    requests: list[tuple[str, dict[str, object]]] = [
        ("hover", {"position": place}),
        ("codeAction", {"range": {"start": place, "end": place}, "context": {"diagnostics": []}}),
        ("codeLens", {}),
    ]
    for count, _ in enumerate(keystrokes(paragraphs, [2, 3])):
        name, params = requests[count % len(requests)]
        client.change(_URI, "\n\n".join(paragraphs))
        asked = {"textDocument": {"uri": _URI}, **params}
        timed(
            times[f"argls: {name} during inference"], client.request, f"textDocument/{name}", asked
        )
        client.about(_URI, _TOKENS)


def measure_glimpse(words: int, times: Times) -> None:
    paragraphs = essay_of(words)
    with Client() as client:
        client.open(_URI, "\n\n".join(paragraphs))
        edges = [{"line": len(paragraphs) + lines, "character": 0} for lines in (0, 12)]
        asked = {"textDocument": {"uri": _URI}, "range": {"start": edges[0], "end": edges[1]}}
        shown = times["argls: opening to tokens for a screen in the middle"]
        timed(shown, client.request, "textDocument/semanticTokens/range", asked)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=int, nargs="*", default=[650, 6500, 65_000])
    sizes = parser.parse_args().words
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARGLS_HOME"] = home
        fill_store(Path(home), 1000)
        from argls import Analyzer

        Analyzer().learn("default")
        for words in sizes:
            times: Times = defaultdict(list)
            measure_typing(words, times)
            if words > _LONGEST_FOR_PEERS:
                measure_glimpse(words, times)
            print(f"{f'{words} words, in ms':<54}{'median':>9}{'95th':>9}{'to argls':>10}")
            for name, values in times.items():
                median, high = statistics.median(values), sorted(values)[len(values) * 95 // 100]
                ours = statistics.median(times[f"argls: {name.partition(': ')[2]}"])
                ratio = "" if name.startswith("argls") else f"{median / ours:10.2f}"
                print(f"  {name:<52}{median:9.1f}{high:9.1f}{ratio}", flush=True)


if __name__ == "__main__":
    main()
