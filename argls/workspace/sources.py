"""One version of a document, and the analysis of it. A failure is a result like any other."""

import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from argls.analyzer import Analyzer
from argls.annotations.identity import Draft
from argls.annotations.paths import buffer_path
from argls.argument.advice import Place
from argls.argument.analysis import Analysis, Quiet
from argls.argument.graph import Parse
from argls.errors import ArglsError
from argls.prose import Syntax
from argls.settings import Settings
from argls.tagger.cache import DocumentCache

ENOUGH_TO_JUDGE = 600
"""Characters, about 100 words. What the genre scorer says of a shorter text often changes."""
_LONGEST_ON_TRIAL = 1800


@dataclass(frozen=True)
class Source:
    """All that an analysis depends on."""

    version: int
    text: str
    syntax: Syntax
    path: Path | None
    settings: Settings
    switch: bool | None = None
    """Whether the user has switched argls on or off for this document."""
    parse: Parse | None = None
    """The generator's graph of this very text, if one was asked for."""
    buffer: Path = field(default_factory=buffer_path)

    @property
    def name(self) -> Path:
        """What its corrections know it by."""
        return self.path or self.buffer

    def draft(self) -> Draft:
        return Draft(self.name, self.syntax, self.text)


@dataclass(frozen=True, eq=False)
class Analysed:
    uri: str
    source: Source
    analysis: Analysis
    failure: str | None = None
    """Why the analysis is empty, if it was refused or went wrong."""
    provisional: bool = False
    kept: bool = False
    """It is tagged because the text that it grew from was."""
    proven: bool = False
    """It, or a text that it grew from, was long enough to judge and was judged an argument."""

    @property
    def worth_parsing(self) -> bool:
        """The generator reads abstracts too, which the tagger may take for no argument."""
        return not self.failure and self.analysis.quiet in (None, Quiet.NOT_AN_ARGUMENT)


def analyse(
    analyzer: Callable[[], Analyzer],
    uri: str,
    source: Source,
    cache: DocumentCache,
    check_cancelled: Callable[[], None] = lambda: None,
    *,
    focus: Place | None = None,
    grown_from: Analysed | None = None,
) -> Analysed:
    """Takes long, so it is not for an event loop's thread.

    A text that has grown from a tagged one stays tagged. If only its first sentences ever looked
    like an argument, that ends at about 300 words, so that notes do not stay tagged for good.
    """
    result = Analysed(uri, source, Analysis(""), provisional=focus is not None)
    if source.switch is False:
        return replace(result, analysis=Analysis("", quiet=Quiet.SWITCHED_OFF))
    try:
        run = partial(
            analyzer().analyze,
            source.text,
            source.syntax,
            settings=source.settings,
            path=source.name,
            force=bool(source.switch),
            cache=cache,
            check_cancelled=check_cancelled,
            focus=focus,
        )
        if grown_from and grown_from.proven:
            return replace(result, analysis=run(any_genre=True), kept=True, proven=True)
        analysis, size = run(), len(source.text)
        if grown_from and analysis.quiet is Quiet.NOT_AN_ARGUMENT and size < _LONGEST_ON_TRIAL:
            return replace(result, analysis=run(any_genre=True), kept=True)
        judged = size >= ENOUGH_TO_JUDGE and not (source.switch or analysis.corrections)
        return replace(result, analysis=analysis, proven=judged and analysis.argumentative)
    except ArglsError as error:
        return replace(result, failure=f"This document was not analysed: {error}.")
    except Exception as error:
        # Only the frames are logged: the error's message might quote the essay.
        traceback.print_tb(error.__traceback__, file=sys.stderr)
        return replace(result, failure=f"argls failed on this document ({type(error).__name__}).")
