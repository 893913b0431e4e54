"""`exgen backup` and `exgen restore`."""

from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import click

from exgen.cli.output import json_option, print_json, print_table
from exgen.course import snapshots
from exgen.course.clock import now
from exgen.course.folder import open_course
from exgen.course.restoring import restore
from exgen.course.settings import find_root, read_settings
from exgen.errors import ExgenError


@click.command("backup")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
@json_option
def backup_command(file: Path | None, overwrite: bool, as_json: bool) -> None:
    """Save the course's files and database to one zip FILE. A server may keep running.

    The backup holds the course's secret, its keys and students' work, so keep it private.
    """
    with open_course() as course:
        if file is None or file.is_dir():
            file = (file or Path()) / f"{course.root.name}-{now().astimezone(course.zone):%Y%m%d-%H%M%S}.backup.zip"
        if file.exists() and not overwrite:
            raise ExgenError(f"{file} exists. Choose another name, or add --overwrite.")
        file.parent.mkdir(parents=True, exist_ok=True)
        snapshots.write_archive(course.root, course.store, file, compress=True)
    if as_json:
        print_json({"file": str(file), "bytes": file.stat().st_size})
    else:
        click.echo(f"Saved the course to {file}. It holds keys and students' work, so keep it private.")


@click.command("restore")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--list", "listing", is_flag=True, help="List this course's snapshots.")
@click.option("--files", "overwrite", is_flag=True, help="Also put back course files that have changed since.")
@click.option("--replace-course", is_flag=True, help="Restore although the backup is of another course or term.")
@json_option
def restore_command(file: Path | None, listing: bool, overwrite: bool, replace_course: bool, as_json: bool) -> None:
    """Bring back the backup FILE, or the latest snapshot, in this course or in an empty folder.

    A snapshot follows each change, so the second on --list undoes the last one. What is replaced is kept first.
    """
    root = find_root() or Path.cwd().resolve()
    known = snapshots.listed(root)
    if listing:
        zone = _zone(root)
        rows = [(str(path), datetime.fromtimestamp(path.stat().st_mtime, UTC).astimezone(zone)) for path in known]
        if as_json:
            print_json([{"file": path, "taken": taken.isoformat(timespec="seconds")} for path, taken in rows])
        else:
            print_table(["Taken", "File"], [(f"{taken:%Y-%m-%d %H:%M:%S %Z}", path) for path, taken in rows])
        return
    if file is None and not known:
        raise ExgenError(
            f"There is no snapshot of {root}. Name a backup file, or look in {snapshots.folder_for(root).parent}."
        )
    file = file or known[0]
    restored = restore(root, file, overwrite=overwrite, any_course=replace_course)
    if as_json:
        print_json(asdict(restored) | {"file": str(file), "undo": restored.undo and str(restored.undo)})
        return
    click.echo(f"Restored {file}. Students: {restored.students}.")
    for name in restored.written:
        click.echo(f"Wrote {name}")
    if restored.kept:
        click.echo(f"Kept your newer {', '.join(restored.kept)}; --files puts back the backup's.")
    if restored.undo:
        click.echo(f"What it replaced is in {restored.undo}")


def _zone(root: Path) -> ZoneInfo | None:
    try:
        return ZoneInfo(read_settings(root).timezone)
    except (ExgenError, OSError):  # its settings may be among what was lost
        return None
