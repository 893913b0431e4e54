"""What the commands share in how they report."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

T = TypeVar("T")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2, ensure_ascii=False))


def inert(text: str) -> str:
    """Somebody else's text with its control characters made visible, so that it cannot drive the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Plain aligned columns, which pipe well and stay quick for thousands of rows."""
    from rich.cells import cell_len

    lines = [list(header), *([inert(str(cell)).replace("\n", " ") for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    padded = [
        "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)).rstrip()
        for line in lines
    ]
    click.echo("\n".join([click.style(padded[0], bold=True), *padded[1:]]))


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """A progress bar on a terminal, and silence in a pipe."""
    with click.progressbar(items, total, label, hidden=not sys.stderr.isatty(), file=sys.stderr) as bar:
        yield from bar
