"""`argls corrections`"""

import json
import os
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from argls.cli.console import complain, write_new
from argls.cli.options import EveryProfile, NewFile, ProfileName, open_profile
from argls.errors import InputError
from argls.reports.phrases import one_line
from argls.settings import Settings, folder_settings

app = typer.Typer(help="See, move and forget what you have corrected.")


@app.command("list")
def list_corrections(
    paths: Annotated[list[Path] | None, typer.Argument(help="Only these files or folders.")] = None,
    profile: ProfileName = "default",
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a correction.")] = False,
) -> None:
    """List corrections. One whose words have since been rewritten is marked stale."""
    from argls.annotations.corrections import Remark
    from argls.annotations.summaries import listing

    opened, settings = open_profile(profile), folder_settings(Path.cwd(), complain)
    _recognise(paths or ())
    wanted = opened.documents_at(paths) if paths else None
    rows = [row for row in listing(opened.store) if wanted is None or row.document in wanted]
    for document, group in groupby(rows, lambda row: row.document):
        for index, row in enumerate(group):
            made, said, outcome = row.correction.made, row.correction.said, row.correction.outcome
            verdict = row.correction.verdicts[0]
            given = verdict.text if isinstance(verdict, Remark) else row.correction.input
            if as_json:
                fields = {
                    "path": row.path and str(row.path),
                    "made": made.isoformat(),
                    "said": said,
                }
                print(json.dumps(fields | {"outcome": outcome, "input": given, "stale": row.stale}))
                continue
            if not index:
                print(one_line(str(row.path or ("(never saved)" if document else "(no document)"))))
            change = _change(said, outcome, settings) + (" (stale)" if row.stale else "")
            shown = one_line(given) if isinstance(verdict, Remark) else one_line(given)[:60]
            print(f'  {made:%Y-%m-%d}  {one_line(change)}: "{shown}"')
    if not rows:
        complain(f"no corrections in the profile {profile}")


@app.command()
def stats(profile: ProfileName = "default") -> None:
    """Show what is most often corrected into what, month by month."""
    from argls.annotations.summaries import changes_by_month

    changes = changes_by_month(open_profile(profile).store)
    settings = folder_settings(Path.cwd(), complain)
    if not changes:
        complain(f"no corrected labels in the profile {profile}")
        return
    months = sorted({month for counts in changes.values() for month in counts})[-6:]
    print(f"{'':<34}{'all':>6}" + "".join(f"{month:>9}" for month in months))
    for (said, outcome), counts in changes.items():
        name = one_line(_change(said, outcome, settings))
        print(f"{name:<34}{counts.total():>6}" + "".join(f"{counts[month]:>9}" for month in months))


@app.command()
def export(out: NewFile = None, profile: ProfileName = "default") -> None:
    """Write every correction, with its essay's whole text. `argls train` reads it too."""
    from argls.annotations.exchange import export_lines

    write_new(out, export_lines(open_profile(profile).require().store))


@app.command("import")
def import_corrections(file: Path, profile: ProfileName = "default") -> None:
    """Add the corrections of an export. Those already here are passed over."""
    from argls.annotations.exchange import import_file

    added = import_file(open_profile(profile).store, file)
    print(f"{added} new corrections in the profile {profile}")


@app.command()
def move(
    old: Annotated[Path, typer.Argument(help="As argls corrections list shows it.")],
    new: Annotated[Path, typer.Argument(help="The file that the essay is in now.")],
    profile: ProfileName = "default",
) -> None:
    """Give one essay's corrections and comments to another file, as after a rename."""
    from argls.annotations.following import reassigned

    reassigned(open_profile(profile).store, old, new)
    print(one_line(f"{new} has the corrections and comments of {old}"))


@app.command()
def forget(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH...", help="Essays or folders.")
    ] = None,
    unsaved: Annotated[
        bool, typer.Option("--unsaved", help="Documents that never had a path.")
    ] = False,
    profile: EveryProfile = None,
) -> None:
    """Remove essays for good: their text, their corrections, and what was learned from them."""
    from argls.annotations.paths import key_of, path_of
    from argls.annotations.register import reading_register, writing_register
    from argls.errors import StoreError
    from argls.learning.profile import Profile
    from argls.tagger.disk_cache import clear_disk_cache

    if not paths and not unsaved:
        raise typer.BadParameter("name an essay or a folder, or give --unsaved")
    _recognise(paths or ())
    found = failed = False
    for opened in [Profile(profile)] if profile else Profile.all():
        try:
            documents = opened.documents_at(paths or ())
            documents |= {d.id for d in opened.store.documents() if unsaved and not path_of(d.path)}
            if documents:
                found, models = True, opened.forget(documents)
                also = f", and {models} adapted models" if models else ""
                print(f"{opened.name}: forgot {len(documents)} essays{also}")
        except StoreError as error:
            failed = True
            complain(str(error))
    clear_disk_cache()
    if failed:
        raise typer.Exit(1)
    for root in map(key_of, paths or ()) if not profile else ():
        with reading_register() as register:
            submissions, known = register.submissions_under(root), register.has_old_imports()
        if submissions or known:
            with writing_register() as register:
                register.forget(submissions, root)
            if submissions and not found:
                found = True
                print(f"forgot the names of {len(submissions)} essays, which had no corrections")
    if not found:
        raise InputError("nothing is stored for that; argls corrections list shows what is")


def _recognise(paths: Iterable[Path]) -> None:
    """A class may have been unpacked, moved or downloaded again since it was last opened."""
    from argls.classes.enrolment import enrol_if_known
    from argls.classes.essays import Choices, gather

    for path in filter(os.path.exists, paths):
        enrol_if_known(path, gather(path, Choices(), lambda _: None))


def _change(said: str, outcome: str, settings: Settings) -> str:
    from argls.annotations.phrases import name_of

    before, after = name_of(said, settings), name_of(outcome, settings)
    return f"{before} confirmed" if said == outcome else f"{before} -> {after}" if said else after
