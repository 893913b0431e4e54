"""What rendering costs: a text, a page, a PDF beside Typst's own time, and the merged file's memory."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

import typst

from exgen.problems import catalogue, draw, load_problem
from exgen.rendering import to_text, validate
from exgen.rendering.documents import Item, Printer, Sheet

T = TypeVar("T")

STUDENTS = 3000
MERGE = """
import resource, sys
from pathlib import Path
from exgen.rendering.merging import merge_pdfs
folder = Path(sys.argv[1])
merge_pdfs([folder / "sheet.pdf"] * int(sys.argv[2]), folder / "all.pdf")
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10))
"""


def milliseconds(work: Callable[[T], object], items: Sequence[T]) -> float:
    """CPU time for each item but the first, which warms what a batch would have warm."""
    work(items[0])
    start = time.process_time()
    for item in items[1:]:
        work(item)
    return (time.process_time() - start) * 1000 / (len(items) - 1)


def drawn(path: Path, count: int) -> list[Item]:
    problem = load_problem(path)
    return [Item(each.question, each.solution) for each in (draw(problem, seed) for seed in range(count))]


def main() -> None:
    bank = {id: drawn(path, 30) for id, path in sorted(catalogue().items())}
    page, printer = Printer("html"), Printer("pdf")

    def check(item: Item) -> None:
        validate(item.question.statement)

    steps: dict[str, Callable[[Item], object]] = {
        "validate a statement": check,
        "validate one of a known shape": check,
        "a statement to terminal text": lambda item: to_text(item.question.statement),
        "an instance to a whole HTML page": lambda item: page.render("sheet", Sheet("Sheet", (item,))),
    }
    for name, step in steps.items():
        times = {id: milliseconds(step, items) for id, items in bank.items()}
        worst = max(times, key=times.__getitem__)
        print(f"{name:34} median {median(times.values()):.3f} ms, slowest {times[worst]:.3f} ms ({worst})")

    ten = list(bank.values())[:: max(len(bank) // 10, 1)][:10]
    sheets = [Sheet("Homework", items, name=f"Student {n}") for n, items in enumerate(zip(*ten, strict=True))]
    ours = milliseconds(lambda sheet: printer.render("sheet", sheet), sheets)
    compiler = typst.Compiler(ignore_system_fonts=True)
    floor = milliseconds(compiler.compile, [printer.source("sheet", sheet).encode() for sheet in sheets])
    print(f"a PDF of {len(ten)} problems: {ours:.1f} ms, {ours / floor:.2f}× Typst alone ({floor:.1f} ms; target 1.5×)")

    if sys.platform != "win32":  # which has no `resource`
        with TemporaryDirectory() as folder:
            Path(folder, "sheet.pdf").write_bytes(printer.render("sheet", sheets[0]))
            peak = int(subprocess.check_output([sys.executable, "-c", MERGE, folder, str(STUDENTS)]))
        print(f"merging {STUDENTS} of them: at most {peak} MB (target 500)")


if __name__ == "__main__":
    main()
