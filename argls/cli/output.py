"""What `analyze`, `parse` and `import` share: their inputs, and where their results go."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Annotated

import typer

from argls.cli.console import complain, progress_bar, warn_once
from argls.errors import InputError
from argls.reports.formats import Format

if TYPE_CHECKING:
    from argls.classes.essays import Choices
    from argls.classes.results import Output, Tagged

Paths = Annotated[
    list[str],
    typer.Argument(metavar="PATH...", help="Files, folders, archives, or - for standard input."),
]
FormatOption = Annotated[Format, typer.Option(help="docx is a copy to hand back.")]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help="Write one file a document here.")]


class Run:
    """Tells of each input that fails, and goes on with the others."""

    def __init__(
        self, paths: Sequence[str], choices: "Choices", out: Path | None, *, enrols: bool = False
    ) -> None:
        """With `enrols`, each path is entered as a class. Without, only one that is known."""
        from argls.classes.enrolment import enrol, enrol_if_known
        from argls.classes.essays import Essay, gather
        from argls.classes.unplaced import absence_notes
        from argls.submissions.extraction import LARGEST_FILE
        from argls.submissions.finding import Submission

        self.essays: list[Essay] = []
        self._whole_classes: list[str] = []
        self.status, self._out = 0, out
        for given in paths:
            root = Path(given)
            if given == "-":
                piped = Submission(Path("stdin"), PurePath("stdin"))
                settings = choices.settings_in(Path(), warn_once)
                self.essays.append(Essay(piped, settings, sys.stdin.buffer.read(LARGEST_FILE)))
                continue
            found = gather(root, choices, warn_once, [out] if out else [])
            group = root.is_dir() or root.suffix.lower() == ".zip"
            entered = None
            if found.essays and (enrols or group):
                entered = enrol(root, found) if enrols else enrol_if_known(root, found)
            if entered:
                self._whole_classes += [entered.id] if entered.is_whole else []
                for note in absence_notes(entered, choices.profile):
                    warn_once(f"{root}: {note}")
            self.essays += entered.essays if entered else found.essays
            for skipped in (failures := [s for s in found.skipped if s.failed]):
                self.fail(
                    f"{root / skipped.name if root.is_dir() else skipped.name}: {skipped.cause}"
                )
            if not (found.essays or failures or root.name.startswith("~$")):
                self.fail(f"{root}: holds no essay that argls can read")

    def fail(self, message: str) -> None:
        self.status = 1
        complain(message)

    def check(self, format: Format) -> None:
        several = len(self.essays) > 1 and format in (Format.HTML, Format.BRAT, Format.ARGDOWN)
        if not self._out and (several or format is Format.DOCX):
            raise typer.BadParameter(f"--format {format} writes files, so it needs --out DIR")

    def deliver(self, results: Iterable["Tagged"], format: Format) -> None:
        from argls.classes.outputs import remove_withdrawn
        from argls.classes.results import written

        copies: list[Path] = []
        if self._out:
            results = written(self.essays, results, format, self._out, copies.append)
        shown = len(self.essays) > 1 and (self._out is not None or not sys.stdout.isatty())
        with progress_bar(shown=shown) as bar:
            tracked = bar.track(results, len(self.essays), description="Reading")
            for essay, result in zip(self.essays, tracked, strict=True):
                if isinstance(result, InputError):
                    self.fail(f"{essay}: {result}")
                    continue
                output, warning = result
                if warning:
                    warn_once(warning)
                if not self._out:
                    _print(output)
        if self._out and format is Format.DOCX:
            for class_id in self._whole_classes:
                remove_withdrawn(self._out, copies, class_id)


def _print(output: "Output") -> None:
    if isinstance(output, list):
        sys.stdout.buffer.write(output[0])
        sys.stdout.flush()
        return
    from rich.console import Console

    from argls.reports.terminal import render

    console = Console()
    console.print(render(output), soft_wrap=not console.is_terminal)
