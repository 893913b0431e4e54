"""course.yaml, and finding it."""

from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, Field

from exgen.errors import ExgenError
from exgen.problems.bank import SUFFIXES
from exgen.problems.files import read_text
from exgen.problems.spec import Fields
from exgen.problems.yamlfile import read_yaml
from exgen.suggesting import suggest

FILE = "course.yaml"


def known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        hint = suggest(name, available_timezones()) or "Write a region and a city, such as Europe/Berlin."
        raise ValueError(f"{name!r} is not a time zone. {hint}") from None
    return name


class Settings(Fields):
    title: str
    timezone: Annotated[str, AfterValidator(known_zone)]
    banks: tuple[str, ...] = ()
    conventions: dict[str, Any] = Field({})
    paper: Annotated[Literal["a4", "letter"], BeforeValidator(lambda text: str(text).lower())] = "a4"
    database: str = ""


def find_root(start: Path | None = None) -> Path | None:
    """The course that a folder lies in, found as git finds a repository."""
    start = (start or Path.cwd()).resolve()
    return next((folder for folder in (start, *start.parents) if (folder / FILE).is_file()), None)


def require_root(start: Path | None = None) -> Path:
    if root := find_root(start):
        return root
    raise ExgenError(f"There is no {FILE} in this folder or above it. Go to a course, or start one: exgen init DIR")


def read_settings(root: Path) -> Settings:
    settings, lines = read_yaml(read_text(root / FILE), str(root / FILE), Settings)
    for index, bank in enumerate(settings.banks):
        if not (root / Path(bank).expanduser()).is_dir():
            raise lines.at("banks", index).error(f"there is no folder {bank}.")
    return settings


def bank_folders(root: Path, settings: Settings) -> list[Path]:
    """Where the course's problems are, apart from the built-in ones."""
    folders = [*(root / Path(bank).expanduser() for bank in settings.banks), root / "problems"]
    return list(dict.fromkeys(folder.resolve() for folder in folders if folder.is_dir()))


def assignment_files(root: Path) -> dict[str, Path]:
    paths = sorted((root / "assignments").glob("[!.]*"), reverse=True)
    return {path.stem: path for path in paths if path.suffix in SUFFIXES}
