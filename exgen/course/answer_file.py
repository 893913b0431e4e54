"""The answers file: plain `1a: answer` lines under a header that binds them to one issued sheet.

The student's client uses this module, so it imports nothing of the store.
"""

import json
import re
import textwrap
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from exgen.errors import ExgenError
from exgen.problems.files import decode
from exgen.problems.shown import Prompt

MAX_BYTES = 1_000_000

# Text could be dug out of these, but without its superscripts and fraction bars: 3¹⁰ would be marked as 310.
NOT_TEXT = {
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text (RTF) document",
    b"PK\x03\x04": "a Word, Pages or other zipped document",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}

FIELD = re.compile(r"(student|assignment|sheet|name|date)(?: (?:id|number|code))?\s*:(.*)", re.IGNORECASE)
LABEL = r"(?:(?:q|question|problem)\s*)?\(?(?P<problem>\d{1,3})\s*[.-]?\s*"
# No formula starts like this: `1a:`, `1A :`, `1(a):`, `1:`, `1a)`, `1.a)`, `1a. `.
SURE = re.compile(
    LABEL + r"(?:\(?(?P<part>[a-z]{1,2})\)?\.?\s*:|(?P<bare>[a-z]{1,2})(?:\)(?![-+*/^(])|\.(?=\s))|:(?!\d))",
    re.IGNORECASE,
)
# One might: `2a = 5`, `2(a) 5`, `2.a 5`.
LIKELY = re.compile(LABEL + r"\(?(?P<part>[a-z])\)?(?:\s*=|\s+)", re.IGNORECASE)
PROMPT = re.compile(r"#\s*(\d{1,3}[a-z]{0,2})[\s:]")
FORM = re.compile(r"#: (\w+) (?=\{)")
QUOTED = re.compile(r"""["“”„'‘’`]([^"“”„'‘’`]*)["“”'‘’`]""")
HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


@dataclass(frozen=True, slots=True)
class AnswerFile:
    student: str
    assignment: str
    sheet: str
    answers: Mapping[str, str]  # by label; "" for a part left blank
    conflicts: Mapping[str, tuple[str, ...]]  # labels and header fields given twice over, and so absent above
    strays: tuple[tuple[int, str], ...]  # typed lines that belong to no part, with their numbers
    forms: Mapping[str, Mapping[str, Any]]  # by label: the part's kind and layout, which never depend on its key

    @property
    def filled(self) -> bool:
        """Whether writing over this file would lose something that a person typed."""
        return any(self.answers.values()) or bool(self.conflicts or self.strays)


def blank_answers(student: str, assignment: str, sheet: str, parts: Mapping[str, Prompt]) -> str:
    """The file that a student fills in. `parts` holds the sheet's prompts by label."""
    lines = [
        "# Type each answer after its label, and save this file as plain text. Lines that start with # are ignored.",
        f"student: {student}",
        f"assignment: {assignment}",
        f"sheet: {sheet}",
    ]
    for _, problem in groupby(parts.items(), lambda item: re.sub(r"\D", "", item[0])):
        lines.append("")
        for label, prompt in problem:
            asked = textwrap.shorten(prompt.text.split("\n\n")[0], 200, placeholder=" ...")
            lines += [f"# {label}  {asked} ({' '.join(prompt.expects.split())})", f"{label}: "]
    lines += ["", "# With the lines below, `exgen proofread` checks that your answers can be read."]
    for label, prompt in parts.items():
        form = {"kind": prompt.kind, **({"options": prompt.options} if prompt.options else {}), **prompt.layout}
        lines.append(f"#: {label} {json.dumps(form, separators=(',', ':'))}")
    return "\n".join(lines) + "\n"


def read_answers(path: Path) -> AnswerFile:
    with path.open("rb") as file:
        return parse_answers(plain_text(file.read(MAX_BYTES + 1), str(path)))


def plain_text(data: bytes, name: str) -> str:
    """A handed-in file's text, or a refusal that says what the file is instead."""
    for start, what in NOT_TEXT.items():
        if data.startswith(start):
            raise ExgenError(f"{name} is {what}. An answers file must be saved as plain text.")
    if len(data) > MAX_BYTES:
        raise ExgenError(f"{name} is over {MAX_BYTES // 10**6} MB, too large for an answers file.")
    return decode(data, name)


def label_of(text: str) -> str | None:
    """The label that `1A`, `Q1.a` or `1(a)` stands for, or None for any other text."""
    found = SURE.fullmatch(text.strip().translate(HALF_WIDTH).removesuffix(":") + ":")
    return _label(found) if found else None


def parse_answers(text: str) -> AnswerFile:
    """Every typed line ends up in an answer, a conflict or a stray."""
    entries: list[tuple[str, list[str]]] = []
    strays: list[tuple[int, str]] = []
    altered: dict[str, tuple[int, str]] = {}
    forms: dict[str, Mapping[str, Any]] = {}
    current: list[str] | None = None  # the lines of the answer that an unlabelled line would continue
    awaited = False  # the last label was unmistakable, and its answer has not come yet

    for number, raw in enumerate(re.sub("[\ufeff\u200b\x1a]", "", text).splitlines(), 1):
        line = raw.strip()
        if form := FORM.match(line):
            with suppress(ValueError, RecursionError):
                forms[form[1]], end = json.JSONDecoder().raw_decode(line, form.end())
                line = line[end:].lstrip()  # answers may have been appended with no line break
            current, awaited = None, False
        plain = line.translate(HALF_WIDTH)
        if prompt := PROMPT.match(plain):
            # What is typed under a prompt answers that prompt, even above its label.
            entries.append((prompt[1], current := []))
            awaited = False
            if not plain.endswith(")"):
                altered[prompt[1]] = number, line
        elif not line or plain.startswith("#"):
            continue
        elif field := FIELD.match(plain):
            entries.append((field[1].lower(), [field[2].strip()]))
            current, awaited = None, False
        elif found := SURE.match(plain) or (None if awaited else LIKELY.match(plain)):
            awaited = found.re is SURE
            while found:  # a pasted line brings its own label: `1a: 1a: 5`
                entries.append((_label(found), current := []))
                line = line[found.end() :].lstrip()
                found = SURE.match(line) if re.match(r"\d+[a-z]+:", line) else None
            if line and current is not None:
                current.append(line)
                awaited = False
        elif current is None:
            strays.append((number, line))
        else:
            current.append(line)
            awaited = False

    given: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for name, lines in entries:
        given[name].update(dict.fromkeys(filter(None, [_unquoted("\n".join(lines))])))
    given.pop("name", None)
    given.pop("date", None)
    strays += [line for label, line in altered.items() if not given[label]]
    conflicts = {name: tuple(texts) for name, texts in given.items() if len(texts) > 1}
    answers = {name: next(iter(texts), "") for name, texts in given.items() if name not in conflicts}
    student, assignment, sheet = (answers.pop(name, "") for name in ("student", "assignment", "sheet"))
    return AnswerFile(student, assignment, sheet, answers, conflicts, tuple(sorted(strays)), forms)


def _label(found: re.Match[str]) -> str:
    return f"{int(found['problem'])}{found['part'] or found.groupdict().get('bare') or ''}".lower()


def _unquoted(text: str) -> str:
    quoted = QUOTED.fullmatch(text)
    return quoted[1].strip() if quoted else text
