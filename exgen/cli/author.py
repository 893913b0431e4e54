"""`exgen new`, `exgen schema` and `exgen preview`."""

import re
from pathlib import Path

import click

from exgen.cli.output import json_option, print_json
from exgen.cli.problems import complete_problem, named_problem
from exgen.course.settings import find_root
from exgen.errors import ExgenError


@click.command("new")
@click.argument("id")
@click.option("--from", "model", metavar="PROBLEM", shell_complete=complete_problem, help="Copy this problem.")
@json_option
def new_command(id: str, model: str | None, as_json: bool) -> None:
    """Start the problem ID: in a course's problems/ folder, or else here. ID may also be a path."""
    from exgen.problems.starting import start_problem

    path, root = Path(re.sub(r"\.ya?ml$", "", id)), find_root()
    if not re.fullmatch(r"[A-Za-z0-9][\w-]*", path.name, re.ASCII):
        raise ExgenError(f"`{path.name}` cannot be an id. Use letters, digits and hyphens, as in coin-flips.")
    folder = root / "problems" if root and path.parent == Path() else path.parent
    written = start_problem(folder, path.name, named_problem(model) if model else None)
    if as_json:
        print_json({"id": path.name, "files": list(map(str, written))})
        return
    name = path.name if root and path.parent == Path() else written[0]
    click.echo("".join(f"Wrote {file}\n" for file in written))
    click.echo(f"Next: edit it while `exgen preview {name}` runs, then `exgen check {name}`.")


@click.command("schema")
@click.option("--json", is_flag=True, hidden=True, expose_value=False)
def schema_command() -> None:
    """Print the JSON Schema of a problem file, with which an editor completes and validates."""
    from exgen.problems.schema import json_schema

    print_json(json_schema())


@click.command("preview")
@click.argument("problem", shell_complete=complete_problem)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free port.")
@click.option("--browser/--no-browser", default=True, help="Open the page in a browser.")
def preview_command(problem: str, port: int, browser: bool) -> None:
    """Watch PROBLEM on a local page that reloads when you save."""
    from exgen.server.preview import serve_preview

    def announce(url: str) -> None:
        click.echo(f"Previewing at {url}  (Ctrl-C stops it)")
        if browser:
            click.launch(url)

    path = named_problem(problem)
    path.stat()  # a missing file is an error now, and a finding once the page is open
    serve_preview(path, port, announce)
