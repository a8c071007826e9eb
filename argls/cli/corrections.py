"""`argls corrections`"""

import json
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
    from argls.annotations.summaries import listing

    opened, settings = open_profile(profile), folder_settings(Path.cwd(), complain)
    wanted = opened.documents_at(paths) if paths else None
    rows = [row for row in listing(opened.store) if wanted is None or row.document in wanted]
    for document, group in groupby(rows, lambda row: row.document):
        for index, row in enumerate(group):
            made, said, outcome = row.correction.made, row.correction.said, row.correction.outcome
            if as_json:
                fields = {
                    "path": row.path and str(row.path),
                    "made": made.isoformat(),
                    "said": said,
                }
                print(
                    json.dumps(
                        fields
                        | {"outcome": outcome, "input": row.correction.input, "stale": row.stale}
                    )
                )
                continue
            if not index:
                print(one_line(str(row.path or ("(never saved)" if document else "(no document)"))))
            change = _change(said, outcome, settings) + " (stale)" * row.stale
            print(f'  {made:%Y-%m-%d}  {one_line(change)}: "{one_line(row.correction.input)[:60]}"')
    if not rows:
        complain(f"no corrections in the profile {profile}")


@app.command()
def stats(profile: ProfileName = "default") -> None:
    """Show what is most often corrected into what, month by month."""
    from argls.annotations.summaries import changes_by_month

    changes, settings = (
        changes_by_month(open_profile(profile).store),
        folder_settings(Path.cwd(), complain),
    )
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

    print(
        f"{import_file(open_profile(profile).store, file)} new corrections in the profile {profile}"
    )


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
    from argls.annotations.imports import forget_under
    from argls.errors import StoreError
    from argls.learning.profile import Profile
    from argls.tagger.disk_cache import clear_disk_cache

    if not paths and not unsaved:
        raise typer.BadParameter("name an essay or a folder, or give --unsaved")
    found = failed = False
    for opened in [Profile(profile)] if profile else Profile.all():
        try:
            documents = opened.documents_at(paths or ())
            documents |= {d for d, path in opened.store.paths().items() if unsaved and path is None}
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
    for path in paths or () if not profile else ():
        forget_under(path)
    if not found:
        raise InputError("nothing is stored for that; argls corrections list shows what is")


def _change(said: str, outcome: str, settings: Settings) -> str:
    before, after = (settings.names.get(name, name.replace("_", " ")) for name in (said, outcome))
    return f"{before} confirmed" if said == outcome else f"{before} -> {after}" if said else after
