"""Times the real server over stdio: from a keystroke to fresh tokens, and from its start."""

import argparse
import statistics
import time
from pathlib import Path

import psutil

from benchmarks.client import Client

_PAPER = Path(__file__).parents[1] / "tests" / "texts" / "long-paper.md"
_URI = "untitled:benchmark"
_TOKENS = "textDocument/semanticTokens/full"
_TYPED = " Families notice this as well."


def essay_of(words: int) -> list[str]:
    """Paragraphs of the example paper, made distinct so that none is served from the cache."""
    source = [
        p
        for p in _PAPER.read_text(encoding="utf-8").split("\n\n")
        if len(p.split()) > 60 and "|" not in p
    ]
    paragraphs: list[str] = []
    while (left := words - sum(len(p.split()) for p in paragraphs)) > 0:
        turn, index = divmod(len(paragraphs), len(source))
        paragraph = source[index] + (f" That was point {turn}." if turn else "")
        paragraphs.append(" ".join(paragraph.split()[:left]))
    return paragraphs


def measure(words: int, starts: int) -> dict[str, float]:
    paragraphs = essay_of(words)
    first_tokens, keystrokes = [], []
    for run in range(starts):
        began = time.perf_counter()
        with Client() as client:
            client.open(_URI, "\n\n".join(paragraphs))
            if not client.about(_URI, _TOKENS)["data"]:
                raise SystemExit("the essay got no tokens")
            first_tokens.append(time.perf_counter() - began)
            if run:
                continue
            typed = list(paragraphs)
            for index in range(0, len(typed), max(1, len(typed) // 6)):
                for letter in _TYPED:
                    typed[index] += letter
                    text, began = "\n\n".join(typed), time.perf_counter()
                    client.change(_URI, text)
                    client.about(_URI, _TOKENS)
                    keystrokes.append(time.perf_counter() - began)
                    time.sleep(0.02)
            memory = psutil.Process(client.process.pid).memory_info().rss
    return {
        "keystroke to tokens, median (ms)": 1000 * statistics.median(keystrokes),
        "keystroke to tokens, 95th percentile (ms)": 1000
        * statistics.quantiles(keystrokes, n=20)[-1],
        "start to first tokens, median (ms)": 1000 * statistics.median(first_tokens),
        "memory (MB)": memory / 1e6,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=int, nargs="*", default=[650, 6500])
    parser.add_argument("--starts", type=int, default=3, help="how often to start the server")
    arguments = parser.parse_args()
    for words in arguments.words:
        print(f"{words} words")
        for name, value in measure(words, arguments.starts).items():
            print(f"  {name:<44}{value:8.1f}")


if __name__ == "__main__":
    main()
