"""`exgen list` and `exgen show`."""

import random
import shutil
from collections.abc import Mapping
from typing import Any

import click

from exgen.cli.output import json_option, print_json, print_table
from exgen.cli.problems import complete_problem, course_banks, named_problem, set_option
from exgen.errors import FileError
from exgen.problems.bank import catalogue
from exgen.problems.drawing import explore
from exgen.problems.files import read_text
from exgen.problems.instance import Instance
from exgen.problems.problem import load_problem
from exgen.problems.spec import ProblemSpec
from exgen.problems.values import to_json
from exgen.problems.yamlfile import read_yaml
from exgen.rendering import RenderError, part_text, to_text
from exgen.rendering.labels import part_letter
from exgen.suggesting import suggest


@click.command("list")
@click.option("--tag", help="Only problems with this tag.")
@json_option
def list_command(tag: str | None, as_json: bool) -> None:
    """List the built-in problems and the course's own."""
    specs = {}
    for id, path in catalogue(course_banks()).items():
        try:
            specs[id] = read_yaml(read_text(path), str(path), ProblemSpec)[0]
        except FileError as error:  # one broken draft does not hide the rest
            click.echo(f"Skipped {error}", err=True)
    if tag:
        tags = sorted({known for spec in specs.values() for known in spec.tags})
        specs = {id: spec for id, spec in specs.items() if tag in spec.tags}
        if not specs:
            click.echo(f"No problem has the tag `{tag}`. {suggest(tag, tags)}", err=True)
    if as_json:
        print_json(
            [{"id": id, **spec.model_dump(include={"title", "tags", "difficulty"})} for id, spec in specs.items()]
        )
    else:
        rows = [(id, spec.title, spec.difficulty or "", ", ".join(spec.tags)) for id, spec in specs.items()]
        print_table(["Problem", "Title", "Difficulty", "Tags"], rows)


@click.command("show")
@click.argument("problem", shell_complete=complete_problem)
@click.option("--seed", help="The same seed gives the same instance. Without one, a new instance each time.")
@set_option
@click.option("--solution", is_flag=True, help="Add the keys and the worked solution.")
@json_option
def show_command(problem: str, seed: str | None, pinned: Mapping[str, Any], solution: bool, as_json: bool) -> None:
    """Show one instance of PROBLEM, an id or a path."""
    instance = explore(load_problem(named_problem(problem)), random.randrange(10**6) if seed is None else seed, pinned)
    if as_json:
        print_json(_as_json(instance, solution))
    else:
        try:
            click.echo(_as_text(instance, solution))
        except RenderError:
            from exgen.checking.display import check_texts

            check_texts(instance)  # the same fault, with its line
            raise


def _as_json(instance: Instance, solved: bool) -> dict[str, Any]:
    question, specs = instance.question, instance.problem.spec.params
    parts: dict[str, dict[str, Any]] = {}
    for part in question.parts:
        parts[part.name] = {"kind": part.kind, "prompt": part.text, "expects": part.expects}
        parts[part.name] |= {"options": part.options} if part.options else {}
        parts[part.name] |= {"key": instance.keys[part.name].key} if solved else {}
    return {
        "id": question.problem,
        "title": question.title,
        "seed": str(instance.seed),
        "params": to_json({name: value for name, value in instance.params.items() if solved or not specs[name].hidden}),
        "statement": question.statement,
        "parts": parts,
    } | ({"solution": instance.solution.working} if solved else {})


def _as_text(instance: Instance, solved: bool) -> str:
    question, width = instance.question, min(100, shutil.get_terminal_size().columns)
    blocks = [click.style(question.title, bold=True) + f"  (seed {instance.seed})", to_text(question.statement, width)]
    for number, part in enumerate(question.parts):
        notes = [f"[{part.expects}]"]
        if solved:
            key = instance.solution.keys[number]
            notes += [f"Key: {key.typed}", *(f"Mistake: {wrong.typed}  {wrong.feedback}" for wrong in key.mistakes)]
        blocks.append(part_text(f"({part_letter(number)})", part.text, part.options, *notes, width=width))
    if solved and instance.solution.working:
        blocks += [click.style("Solution", bold=True), to_text(instance.solution.working, width)]
    return "\n\n".join(filter(None, blocks))
