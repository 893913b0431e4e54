"""`exgen export`."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

import click

from exgen.cli.arguments import assignment_argument
from exgen.cli.output import inert, json_option, print_json
from exgen.lms.exports import TARGETS
from exgen.lms.exports.request import Export, Request
from exgen.saving import save


@contextmanager
def _keeping_garbage() -> Iterator[None]:
    """An export keeps nearly all that it makes, so looking for garbage would only cost time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # which counts it all as old, so that it is not searched now either
        gc.unfreeze()
        gc.enable()


@click.command("export")
@assignment_argument("assignment")
@click.option("--to", "target", type=click.Choice(TARGETS, case_sensitive=False), required=True)
@click.option("--variants", type=click.IntRange(1, 1000), default=20, show_default=True, help="Of each problem.")
@click.option("--seed", metavar="S", help="Draw the variants of an earlier export again.  [default: a new one]")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="A .xml or .zip file.")
@json_option
@_keeping_garbage()
def export_command(assignment: str, target: str, variants: int, seed: str | None, out: Path, as_json: bool) -> None:
    """Write an assignment as a quiz for an LMS, or as a Gradescope autograder. The file holds the keys."""
    if out.exists() and out.suffix.lower() not in (".xml", ".zip"):
        raise click.UsageError(f"{out} exists, and is not an earlier export. Name a .xml or .zip file.")
    # With a seed that a student could guess, anyone could write the same file from the public bank.
    request = Request(assignment, variants, os.urandom(8).hex() if seed is None else seed)
    made: Export = import_module(f"exgen.lms.exports.{target}").export(request)
    files = {out: made.content} | {out.with_stem(out.stem + name): content for name, content in made.beside}
    for path, content in files.items():
        save(path, content)
    if as_json:
        print_json(
            {
                "files": list(map(str, files)),
                "seed": request.seed if made.groups else None,
                "groups": [{"name": name, "questions": count} for name, count in made.groups],
                "parts": list(map(asdict, made.parts)),
                "notes": made.notes,
            }
        )
        return
    lines = [f"Wrote {' and '.join(map(str, files))}. Keep {'it' if len(files) == 1 else 'them'} from students."]
    if made.groups:
        lines += [f"--seed {request.seed} gives the same variants again.", "", "One question is drawn from each of:"]
        lines += [f"  {name}: {count}" for name, count in made.groups]
    lines += ["", "Parts:"]
    for part in made.parts:
        lines.append(
            f"  {part.label:4}{part.problem}, {part.part}: " + "; ".join((f"by {part.marked_by}", *part.notes))
        )
    click.echo(inert("\n".join([*lines, "", "Notes:", *(f"  - {note}" for note in made.notes)])))
