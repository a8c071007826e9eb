"""Times the real server over stdio as a writer types, turn about with Harper."""

import argparse
import os
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path

import psutil

from argls import Analyzer
from benchmarks import calm
from benchmarks.client import Client
from benchmarks.correcting_speed import fill_store
from benchmarks.peers import HARPER, whole_essay_bert
from benchmarks.texts import essay_of

_URI = "untitled:benchmark"
_TOKENS, _ANALYSIS = "textDocument/semanticTokens/full", "argls/analysis"
_TYPED = [*" We all see ti", "\b", "\b", *"it, so it is so."]
_SECONDS_BETWEEN_KEYS, _STARTS = 0.02, 3
_SHORT, _MIDDLE, _LONG = 650, 6500, 65_000
_LINES_IN_VIEW = 12

Times = defaultdict[str, list[float]]


def timed(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - began)


def keystrokes(paragraphs: list[str], place: int) -> Iterator[str]:
    """Types a new sentence, with a slip, at the end of a paragraph. Gives the text at each key."""
    for key in _TYPED:
        paragraphs[place] = paragraphs[place][:-1] if key == "\b" else paragraphs[place] + key
        time.sleep(_SECONDS_BETWEEN_KEYS)
        yield "\n\n".join(paragraphs)


def colours(client: Client, place: int) -> None:
    """Asks as VS Code does, for a screen around a paragraph."""
    first = max(2 * place - _LINES_IN_VIEW // 2, 0)
    start, end = ({"line": line, "character": 0} for line in (first, first + _LINES_IN_VIEW))
    answer = client.about(_URI, _ANALYSIS, provisional=True, range={"start": start, "end": end})
    if not answer["spans"]:
        raise SystemExit("the essay got no colours")


def our_key(client: Client, text: str, place: int) -> None:
    client.inbox.clear()
    client.change(_URI, text)
    colours(client, place)


def harpers_key(client: Client, text: str) -> None:
    client.change(_URI, text)
    client.about(_URI, _TOKENS)


def opened(text: str, times: Times) -> Client:
    began = time.perf_counter()
    client = Client()
    client.open(_URI, text)
    colours(client, 0)
    times["start to first colours"].append(1000 * (time.perf_counter() - began))
    return client


def measure_typing(
    ours: Client, harper: Client | None, paragraphs: list[str], times: Times
) -> None:
    for place in (len(paragraphs) // 2, len(paragraphs) - 1, 0):
        for text in keystrokes(paragraphs, place):
            if harper:
                times["Harper: key to lints"].append(timed(harpers_key, harper, text))
            began = time.perf_counter()
            took = timed(our_key, ours, text, place)
            times["key to colours"].append(took)
            if not paragraphs[place][-1].isalnum():
                times["key to colours, at the end of a word"].append(took)
            if place == 0:
                times["key to colours, in the opening"].append(took)
        ours.settles(_URI)
        times["last key to settled labels"].append(1000 * (time.perf_counter() - began))


def measure_new_thesis(client: Client, paragraphs: list[str], times: Times) -> None:
    """Every paragraph must then be read against it again."""
    for word in ("truly", "surely", "plainly"):
        text = "\n\n".join(paragraphs)
        theses = (s["start"] for s in client.about(_URI, _ANALYSIS)["spans"] if s["thesis"])
        if (start := next(theses, None)) is None:
            return
        at, began = text.index(" ", start), time.perf_counter()
        paragraphs[:] = f"{text[:at]} {word}{text[at:]}".split("\n\n")
        our_key(client, "\n\n".join(paragraphs), 0)
        client.settles(_URI)
        times["the same, after a key in the thesis"].append(1000 * (time.perf_counter() - began))


def measure_asking(client: Client, paragraphs: list[str], times: Times) -> None:
    """Each request follows a key at once."""
    place = {"line": 4, "character": 30}
    requests: list[tuple[str, dict[str, object]]] = [
        ("hover", {"position": place}),
        ("codeAction", {"range": {"start": place, "end": place}, "context": {"diagnostics": []}}),
        ("codeLens", {}),
    ]
    for count, text in enumerate(keystrokes(paragraphs, 2)):
        name, params = requests[count % len(requests)]
        client.change(_URI, text)
        asked = {"textDocument": {"uri": _URI}, **params}
        times[f"{name} after a key"].append(timed(client.request, f"textDocument/{name}", asked))
    client.about(_URI, _ANALYSIS)


def measure(words: int, ours: Client, times: Times) -> None:
    paragraphs = essay_of(words)
    with ExitStack() as stack:
        stack.enter_context(ours).about(_URI, _ANALYSIS)
        harper = stack.enter_context(Client(program=HARPER)) if words < _LONG else None
        if harper:
            harper.open(_URI, "\n\n".join(paragraphs))
            harper.about(_URI, _TOKENS)
        measure_typing(ours, harper, paragraphs, times)
        measure_new_thesis(ours, paragraphs, times)
        measure_asking(ours, paragraphs, times)
        for name, client in (("memory (MB)", ours), ("Harper: memory (MB)", harper)):
            if client:
                times[name] = [psutil.Process(client.process.pid).memory_info().rss / 1e6]
        if words == _SHORT:
            time.sleep(1)
            times["idle CPU (%)"] = [psutil.Process(ours.process.pid).cpu_percent(2)]


def report(words: int, times: Times, key_at_650: float) -> None:
    print(f"{f'{words} words, in ms':<44}{'median':>9}{'95th':>9}")
    for name, values in times.items():
        median, high = statistics.median(values), sorted(values)[len(values) * 95 // 100]
        remark = ""
        if name.startswith("key") and words == _LONG:
            remark = f"  {median / key_at_650:.1f} times a key at {_SHORT} words"
        elif name.startswith("key"):
            harper = statistics.median(times["Harper: key to lints"])
            remark = f"  {harper / median:.1f} times as fast as Harper"
        print(f"  {name:<42}{median:9.1f}{high:9.1f}{remark}", flush=True)


def report_calm(essays: list[str], typed: int) -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        blackouts = pool.submit(calm.blackouts, essays)
        counts, typed = calm.changes(essays[:typed]), min(typed, len(essays))
        print(f"{len(essays)} essays, typed word by word: {blackouts.result()} blackouts")
    print(
        f"{typed} essays, typed sentence by sentence:\n"
        f"  a finished paragraph changes {counts['changed'] / typed:.2f} times an essay,"
        f" and {counts['thesis'] / typed:.2f} more when the new sentence is the thesis\n"
        f"  its main label changes {counts['main'] / typed:.2f} times an essay\n"
        f"  the provisional label differs for {counts['differs']} of {counts['sentences']}"
        f" sentences ({counts['differs'] / counts['sentences']:.0%})",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help='JSON lines with a "text", as ArgRewrite dev')
    parser.add_argument("--essays", type=int, default=8, help="how many to type by the sentence")
    parser.add_argument("--bert", action="store_true", help="time the paper's approach too")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARGLS_HOME"] = home
        fill_store(Path(home), 1000)
        Analyzer().learn("default")
        key_at_650 = 0.0
        for words in (_SHORT, _MIDDLE, _LONG):
            text, times = "\n\n".join(essay_of(words)), Times(list)
            for _ in range(_STARTS - 1 if words == _SHORT else 0):
                opened(text, times).__exit__()
            ours = opened(text, times)
            # These are counts, and not times, so they can share the long wait for the long text.
            if words == _LONG and arguments.corpus:
                report_calm(calm.essays_in(arguments.corpus), arguments.essays)
            measure(words, ours, times)
            if words == _SHORT and arguments.bert:
                bert = whole_essay_bert()
                times["BERT-base: the whole essay"] = [timed(bert, text) for _ in range(7)]
            key_at_650 = key_at_650 or statistics.median(times["key to colours"])
            report(words, times, key_at_650)


if __name__ == "__main__":
    main()
