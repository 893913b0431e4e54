import doctest
import pkgutil
from pathlib import Path

import exgen.theory
from exgen.theory.classes import CLASSES

MANUAL = Path(__file__).parents[2] / "docs" / "theory.md"


def test_the_manuals_examples_run():
    try:
        result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    finally:
        CLASSES.pop("multiples", None)
    assert result.attempted and not result.failed


def test_the_manual_names_every_class_and_module():
    text = MANUAL.read_text(encoding="utf-8")
    modules = [module.name for module in pkgutil.iter_modules(exgen.theory.__path__)]
    assert [name for name in [*CLASSES, *modules] if f"`{name}`" not in text] == []
