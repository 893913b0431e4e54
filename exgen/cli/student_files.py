"""The student's own files: saving what is fetched without losing any work, and reading answers with no key."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Literal

from exgen.course.answer_file import AnswerFile, read_answers
from exgen.errors import ExgenError
from exgen.saving import save
from graders import KINDS, Undecided, Unreadable


@dataclass(frozen=True, slots=True)
class Read:
    label: str
    text: str
    result: Literal["readable", "invalid", "blank", "unknown-label", "unchecked"]
    reading: str = ""
    message: str = ""


def _names(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    return (folder / (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}") for number in count(1))


def save_sheet(folder: Path, stem: str, suffix: str, content: bytes) -> Path:
    """Beside a sheet that differs, never over it: it may have been written on."""
    path = next(path for path in _names(folder, stem, suffix) if not path.exists() or _holds(path, content))
    if not path.exists():
        save(path, content)
    return path


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def save_answers(folder: Path, stem: str, sheet: str, blank: bytes) -> tuple[Path, bool]:
    """The answers file for this sheet, and whether it was there already."""
    for path in _names(folder, stem, ".answers.txt"):
        try:
            file = read_answers(path)
        except FileNotFoundError:
            break
        except (ExgenError, IsADirectoryError):  # not what we wrote, so somebody's work
            continue
        if file.sheet == sheet:
            return path, True
        if not file.filled:
            break
    save(path, blank)
    return path, False


def faults(file: AnswerFile) -> list[str]:
    """What was typed but would not be taken as any part's answer."""
    found = [
        f"{name} is given more than once, as {' and '.join(f'`{text[:60]}`' for text in texts)}. Keep one."
        for name, texts in file.conflicts.items()
    ]
    return found + [
        f"Line {number} belongs to no part: `{line[:60]}`. Put it after a label such as `1a:`, or start it with #."
        for number, line in file.strays
    ]


def proofread(file: AnswerFile) -> list[Read]:
    found = []
    for label in {**file.forms, **file.answers}:
        text = file.answers.get(label, "")
        if label in file.forms or not file.forms:
            found.append(_read(label, text, file.forms.get(label, {})))
        elif text:
            found.append(Read(label, text, "unknown-label", message=f"The end of the file lists no part {label}."))
    return [each for each in found if each.label not in file.conflicts]


def _read(label: str, text: str, form: Mapping[str, Any]) -> Read:
    if not text.strip():
        return Read(label, text, "blank")
    try:
        return Read(label, text, "readable", reader(form).read(text).text)
    except Unreadable as error:
        return Read(label, text, "invalid", message=str(error))
    except Undecided:
        return Read(label, text, "readable", message="Staff would mark this answer.")
    except Exception:  # a kind of the course's own, or a form that an editor has spoilt
        return Read(label, text, "unchecked", message="The file does not say how to read this part." * bool(form))


def reader(form: Mapping[str, Any]) -> Any:
    """A kind with no key, which can only `read`. `form` is its name, as `kind`, beside its layout."""
    kind, options = KINDS[form["kind"]], dict(form.get("reads", {}))
    if form["kind"] == "choice":
        options |= {"options": tuple(form["options"]), "multiple": form["multiple"]}
    elif form["kind"] == "construction":
        options |= {"verifier": None}
    return type(kind.__name__, (kind,), {"__post_init__": lambda self: None})(reference=None, **options)


def lacks_rows(text: str, form: Mapping[str, Any]) -> bool:
    """Whether more lines could make this a whole table."""
    try:
        reader(form).read(text)
    except Exception as error:
        return isinstance(error, Unreadable) and error.code == "size"
    return False
