"""Scores how well argls knows when to be quiet."""

from collections import Counter
from collections.abc import Iterable

from argls.analyzer import Analyzer
from argls.prose import Syntax
from argls.settings import Settings
from argls.training.corpora.genres import GenreText


def genre_figures(analyzer: Analyzer, texts: Iterable[GenreText]) -> dict[str, float]:
    """The texts have no file names, so none is kept quiet by being called README."""
    seen, wrong = Counter[str](), Counter[str]()
    for text in texts:
        analysis = analyzer.analyze(text.text, Syntax.MARKDOWN, settings=Settings(profile=None))
        fault = "arguments left untagged" if text.argument else "others with a span or finding"
        for name in (fault, f"{fault}, {text.kind}"):
            seen[name] += 1
            wrong[name] += bool(analysis.spans or analysis.findings) != text.argument
    return {f"{name} (of {seen[name]})": wrong[name] / seen[name] for name in sorted(seen)}
