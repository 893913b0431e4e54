"""`exgen gallery`."""

from pathlib import Path

import click

from exgen.checking import issuable
from exgen.checking.running import problem_files
from exgen.cli.output import json_option, print_json, progress
from exgen.cli.problems import complete_problem, course_banks
from exgen.errors import ExgenError
from exgen.problems.bank import catalogue
from exgen.problems.problem import load_problem
from exgen.rendering.documents import Item, Printer, Sheet
from exgen.saving import save

FORMATS = {".html": "html", ".pdf": "pdf"}


@click.command("gallery")
@click.argument("problems", nargs=-1, metavar="[PROBLEM|PATH]...", shell_complete=complete_problem)
@click.option("--out", default="gallery.html", type=click.Path(dir_okay=False, path_type=Path), help="HTML or PDF.")
@click.option("--seed", default="1", help="Which instances to show.")
@json_option
def gallery_command(problems: tuple[str, ...], out: Path, seed: str, as_json: bool) -> None:
    """Write one solved instance of each problem to a single page. By default, of every problem."""
    if out.suffix not in FORMATS:
        raise click.BadParameter("the name should end in .html or .pdf.", param_hint="--out")
    banks = course_banks()
    paths = problem_files(problems, banks) or list(catalogue(banks).values())
    items = tuple(_item(path, seed) for path in progress(paths, len(paths), "Drawing"))
    save(out, Printer(FORMATS[out.suffix]).render("gallery", Sheet("Problem gallery", items)))
    if as_json:
        print_json({"file": str(out), "problems": [item.question.problem for item in items]})
    else:
        click.echo(f"Wrote {out}.")


def _item(path: Path, seed: str) -> Item:
    problem = load_problem(path)
    for number in range(500):
        if instance := issuable(problem, f"{seed}-{number}"):
            return Item(instance.question, instance.solution)
    raise ExgenError(f"No instance of {problem.id} can be issued. `exgen check {problem.id}` says why.")
