"""A new course folder, empty of students: a first one, or last term's again."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from exgen.course.folder import open_course
from exgen.course.settings import FILE, known_zone, read_settings, require_root
from exgen.course.snapshots import course_files
from exgen.errors import ExgenError
from exgen.problems.bank import BUILT_IN
from exgen.problems.files import read_text
from exgen.saving import save
from exgen.suggesting import suggest

COURSE = """\
title: {title}
timezone: {zone}
paper: {paper}

# Folders of problems, besides problems/ and the built-in bank:
# banks: [../department-problems]

# Where textbooks differ, say which yours uses:
# conventions:
#   NAME: VALUE
"""

HOMEWORK = """\
title: Homework 1
# opens: 2027-03-03 09:00
# due: 2027-03-10 23:59
# late: {per_day: 10%, days: 3}
attempts: 3
problems:
  - occam-sample-size
  - vc-named-class
  - bayes-rule
  - binomial-probability
"""

IGNORED = """\
# Students' data, and answer keys
/.exgen/
/sheets/
/keys/
/feedback/
/reports/
*.filled.*
*.backup.zip
__pycache__/
"""


def ready_assignments() -> dict[str, Path]:
    return {path.stem: path for path in sorted((BUILT_IN / "assignments").glob("*.yaml"))}


def start_course(folder: Path, title: str = "", zone: str = "UTC", ready: Iterable[str] = ()) -> list[Path]:
    """Write a working course, or add ready assignments to one. No file is overwritten. Returns those written."""
    try:
        known_zone(zone)
    except ValueError as error:
        raise ExgenError(str(error)) from None
    offered, texts = ready_assignments(), {}
    for name in ready:
        if name not in offered:
            raise ExgenError(f"There is no ready assignment `{name}`. {suggest(name, offered)}".strip())
        texts[f"assignments/{name}.yaml"] = read_text(offered[name])
    if not (folder / FILE).exists():
        name = " ".join((title or folder.resolve().name).split())
        paper = "letter" if zone.startswith(("America/", "US/", "Canada/")) else "a4"
        course = COURSE.format(title="'" + name.replace("'", "''") + "'", zone=zone, paper=paper)
        texts = {"assignments/hw1.yaml": HOMEWORK, **texts, ".gitignore": IGNORED, FILE: course}
    written = []
    for name, text in texts.items():
        if not (path := folder / name).exists():
            save(path, text.encode())
            written.append(path)
    _finish(folder)
    return written


def copy_course(old: Path, folder: Path) -> list[Path]:
    """Last term's files, with a new secret and no student's data."""
    root = require_root(old)
    if folder.exists() and any(path.name != ".git" for path in folder.iterdir()):
        raise ExgenError(f"{folder} is not empty. Copy the course to a new folder.")
    settings = read_settings(root)
    # Each term has a database of its own, and a bank outside the course stays where it is.
    text = re.sub(r"(?m)^database\s*:.*\n?(?:[ \t]+\S.*\n?)*", "", read_text(root / FILE))
    for bank in settings.banks:
        place = (root / Path(bank).expanduser()).resolve()
        if root not in place.parents and place != (folder / Path(bank).expanduser()).resolve():
            alone = rf"(?<=[\s\[,'\"]){re.escape(bank)}(?=[\s\],'\"]|$)"
            text = re.sub(alone, place.as_posix(), text)
    copies = {folder / path.relative_to(root): path for path in course_files(root)}
    try:
        for target, path in copies.items():
            save(target, text.encode() if path == root / FILE else path.read_bytes())
        _finish(folder)
    except BaseException:  # half a copy would pass for a course, and stand in the way of the next try
        for path in set(folder.glob("*")) - {folder / ".git"}:
            shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()
        raise
    return list(copies)


def _finish(folder: Path) -> None:
    (folder / "problems").mkdir(exist_ok=True)
    if not os.environ.get("EXGEN_DATABASE_URL"):  # which may well be another course's
        open_course(folder, new=True).store.close()
