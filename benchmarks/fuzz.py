"""Seeded fuzzing of all that reads foreign input. A target raises if anything goes wrong."""

import argparse
import faulthandler
import json
import os
import re
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path, PurePath
from random import Random

from argls import Analysis, Element
from argls.annotations.actions import Actions
from argls.annotations.anchors import WordSearch
from argls.annotations.exchange import export_lines, import_file
from argls.annotations.store import Draft
from argls.errors import InputError
from argls.generator.alignment import align
from argls.generator.base import base_folder, vocabulary_of
from argls.generator.grammar import Grammar
from argls.generator.scheme import Form, Scheme
from argls.generator.vocabulary import Vocabulary
from argls.generator.windows import windows_of
from argls.learning.profile import Profile
from argls.learning.sharing import export_profile, import_profile
from argls.prose import Syntax, read_prose
from argls.submissions.extraction import extract
from argls.tagger.model import Model
from benchmarks.office import ROOT

_ESSAY = (ROOT / "examples" / "school-start.md").read_text(encoding="utf-8")
_MARKS = [
    *"{}[]()$\\%*_`<>&#|~^\"'.\t\n\r\0\x1b\u00bb\u2028\u00a0\ufeff\ud800\U0001f600\u4e2d",
    *("\n\n", "\r\n", "$$", "\\\\", "\\[", "\\begin{equation}", "\\end{document}", "\\item "),
    *("\\cite{", "\\section{", "\\verb|", "---\n", "```", "<!--", "&amp;", "[1]", "](", "</s>"),
]
_VALUES = ["null", "[]", "{}", '""', "-1", "1e999", "NaN", "true", '"\\ud800"', "[[1]]", "9" * 30]
_JSON_VALUE = re.compile(r'"(?:[^"\\]|\\.)*"|-?[\d.]+|null|true|false|\[[^\[\]{}]*\]')
_SECONDS_FOR_A_HANG = 120


def mangled(text: str, random: Random) -> str:
    for _ in range(random.choice((1, 3, 30))):
        at, other = random.randint(0, len(text)), random.randint(0, len(text))
        piece = random.choice([*_MARKS, text[other : other + 80]]) * random.choice((0, 1, 1, 1, 9))
        text = text[:at] + piece + text[at + random.choice((0, 0, 1, 20)) :]
    return text


def prose_readers(random: Random) -> None:
    text = mangled(_ESSAY[: random.choice((0, 60, 2000))], random)
    for syntax in Syntax:
        done = 0
        for paragraph in read_prose(text, syntax).paragraphs:
            for index, word in enumerate(paragraph.words):
                start, end = paragraph.word_start(index), paragraph.word_end(index)
                assert word and done <= start < end <= len(text), (syntax, start, end)
                done = end


def file_readers(random: Random) -> None:
    path = random.choice(sorted((ROOT / "tests" / "submissions" / "files").iterdir()))

    def spoiled(data: bytes) -> bytes:
        return mangled(data.decode("latin-1"), random).encode("latin-1", "replace")

    data = spoiled(path.read_bytes())
    if zipfile.is_zipfile(path) and random.random() < 0.8:
        # Inside the package, since its checksums would stop any other change.
        with zipfile.ZipFile(path) as package, zipfile.ZipFile(stream := BytesIO(), "w") as copy:
            for name in package.namelist():
                content = package.read(name)
                if name.endswith(("document.xml", "content.xml")):
                    tags = re.findall(rb"<[^<>]*/>|(?<=>)[^<>]+", content)
                    for _ in range(5):
                        content = content.replace(random.choice(tags), random.choice(tags), 1)
                copy.writestr(name, content)
        data = stream.getvalue()
    with suppress(InputError):
        extract(PurePath(path.name), data).text.encode()


def anchors(random: Random) -> None:
    prose = read_prose(mangled(_ESSAY, random), Syntax.PLAIN)
    if prose.word_count:
        first = random.randrange(prose.word_count)
        place = first, min(first + random.choice((1, 4, 40)), prose.word_count)
        anchor = WordSearch(prose).anchor(place)
        assert WordSearch(prose).find(anchor) == place
        later = read_prose(mangled(_ESSAY, random), Syntax.PLAIN)
        found = WordSearch(later).find(anchor)
        assert not found or 0 <= found[0] < found[1] <= later.word_count


@cache
def _vocabulary() -> Vocabulary:
    return vocabulary_of(base_folder("google/flan-t5-small", print))


def generator_output(random: Random) -> None:
    """Any walk through the grammar is well formed, and any damage to it can still be read."""
    marks, text = _vocabulary(), mangled(_ESSAY[:400], random)
    links = (("a", "support", "b"), ("a", "partial_attack", "a"), ("b", "support", "b"))
    options = random.choice(list(Form)), random.random() < 0.5, random.random() < 0.5
    scheme = Scheme("s", ("a", "b"), links, 2, random.choice((7, 60, 500)), *options)
    for window in windows_of(read_prose(text, Syntax.PLAIN), marks, scheme)[:3]:
        walk, tokens = Grammar(window, scheme, marks).walk(), list[int]()
        try:
            choice = next(walk)
            while True:
                assert choice.guess in choice.allowed and len(tokens) < 20_000
                wild = random.random() < 0.3
                tokens.append(random.choice(sorted(choice.allowed)) if wild else choice.guess)
                choice = walk.send(tokens[-1])
        except StopIteration as over:
            graphs = [over.value]
        assert not align(tokens, window, scheme, marks).malformed, marks.text(tokens)
        for _ in range(random.randrange(12)):
            at = random.randrange(len(tokens) + 1)
            tokens[at : at + random.randrange(3)] = [
                random.choice([*tokens, marks.rest, 2, 32_127])
            ]
        for graph in map(window.in_source, [*graphs, align(tokens, window, scheme, marks).graph]):
            edges = [at for span in graph.spans for at in (span.start, span.end)]
            assert edges == sorted(edges) and all(0 <= at <= len(text) for at in edges)
            ends = [(link.source, link.target) for link in graph.relations]
            assert all(a != b and max(a, b) < len(graph.spans) for a, b in ends)


@cache
def _exports() -> tuple[Model, str, str]:
    model, profile, prose = Model.load(), Profile("fuzz-source"), read_prose(_ESSAY, Syntax.PLAIN)
    actions = Actions(Analysis(_ESSAY), prose)
    made = [actions.tag(at, at + 60, Element.REBUTTAL) for at in range(30, 1600, 130)]
    made += [
        actions.marker(30, 40, Element.DATA),
        actions.comment(30, 60, "Why?"),
        actions.review(True),
    ]
    profile.store.add([(Draft(None, Syntax.PLAIN, _ESSAY), made)])
    return model, export_profile(profile, model), next(export_lines(profile.store))


def imports(random: Random) -> None:
    """What is taken in must be usable afterwards."""
    model, shared, corrections = _exports()
    text = source = random.choice((shared, corrections))
    values = list(_JSON_VALUE.finditer(text))
    spoiled = random.choice(random.choice((values, values[:12], values[-12:])))
    text = text[: spoiled.start()] + random.choice(_VALUES) + text[spoiled.end() :]
    profile = Profile(f"fuzz-{random.getrandbits(60)}")
    with tempfile.TemporaryDirectory() as scratch, suppress(InputError):
        (path := Path(scratch, "import.json")).write_text(text, encoding="utf-8")
        if source is shared:
            import_profile(profile, path)
            json.dumps(json.loads(export_profile(profile, model)), allow_nan=False)
        else:
            import_file(profile.store, path)
            list(export_lines(profile.store))


TARGETS: list[Callable[[Random], None]] = [
    prose_readers,
    file_readers,
    anchors,
    generator_output,
    imports,
]


def fuzz(target: Callable[[Random], None], rounds: int) -> None:
    for seed in range(rounds):
        try:
            target(Random(seed))
        except Exception as error:
            error.add_note(f"in {target.__name__}, with the seed {seed}")
            raise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int, nargs="?", default=2000)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as home:
        os.environ["ARGLS_HOME"] = home
        for target in TARGETS:
            faulthandler.dump_traceback_later(_SECONDS_FOR_A_HANG + rounds / 4, exit=True)
            fuzz(target, rounds)
            print(f"{target.__name__}: {rounds} rounds without a fault", flush=True)


if __name__ == "__main__":
    main()
