"""The JSON that the API takes and gives. A student is sent nothing that is not listed here."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from exgen.server.limits import MOST_ANSWERS

Markdown = Annotated[str, Field(description="Markdown with `$` math. A figure is a fenced `figure` block of JSON.")]
Points = int | float


class Error(BaseModel):
    error: str = Field(description="A stable code.")
    message: str


class Me(BaseModel):
    course: str
    timezone: str
    role: Literal["student", "staff"]
    id: str
    name: str


class Verdict(BaseModel):
    status: Literal["correct", "partial", "incorrect", "invalid", "review"]
    score: Points = Field(description="The share of the part's points, from 0 to 1.")
    code: str
    feedback: str


class Standing(BaseModel):
    assignment: str
    title: str
    opens: datetime | None
    due: datetime | None
    closes: datetime | None
    state: Literal["open", "late", "closed", "excused"]
    points: Points | None = Field(description="Null if nothing is handed in, or while feedback is withheld.")
    out_of: Points
    answered: int = Field(description="Parts that have a readable answer.")
    waiting: int = Field(description="Answers that staff have yet to mark.")
    solutions: bool


class Answer(BaseModel):
    text: str
    at: datetime
    reading: str
    verdict: Verdict | None = Field(description="Null while feedback is withheld.")
    receipt: str
    counted: bool


class Key(BaseModel):
    typed: str
    shown: Markdown


class Asked(BaseModel):
    kind: str
    prompt: Markdown
    expects: str
    options: list[Markdown]
    layout: dict[str, Any]
    hints: list[Markdown]
    out_of: Points


class Part(Asked):
    label: str
    points: Points | None
    attempts_left: int | None = Field(description="Null if there is no limit.")
    note: str
    answers: list[Answer]
    key: Key | None = Field(description="Null until solutions are released.")


class Problem(BaseModel):
    number: int
    title: str
    points: Points
    statement: Markdown
    working: Markdown | None
    parts: list[Part]


class Work(BaseModel):
    standing: Standing
    sheet: str
    student: str
    instructions: Markdown
    terms: str = Field(description="Which answer counts, when marks are shown and what lateness costs.")
    problems: list[Problem]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Answers(_Request):
    sheet: str = Field(max_length=100, description="The code of the sheet that the answers were written for.")
    answers: dict[str, str] = Field(max_length=MOST_ANSWERS, examples=[{"1a": "3^10"}])


class Outcome(BaseModel):
    label: str
    text: str
    result: Literal[
        "marked", "repeated", "blank", "invalid", "no-attempts", "closed", "reissued", "unknown-label", "readable"
    ]
    message: str
    reading: str
    verdict: Verdict | None
    attempts_left: int | None


class Preview(BaseModel):
    outcomes: list[Outcome]


class Receipt(Preview):
    receipt: str = Field(description="The same on a retry. Empty if nothing was stored.")
    at: datetime


class Draw(_Request):
    seed: Annotated[str, Field(min_length=1, max_length=200)] | int | None = Field(
        None, description="Random if absent."
    )
    set: dict[str, Any] = Field({}, max_length=100, description="Parameters to fix.")


class Grade(Draw):
    seed: Annotated[str, Field(min_length=1, max_length=200)] | int
    answers: dict[str, str] = Field(max_length=MOST_ANSWERS, description="By the part's name.")


class KeyedPart(Asked):
    key: Key


class Drawn(BaseModel):
    id: str
    seed: str
    title: str
    params: dict[str, Any]
    statement: Markdown
    parts: dict[str, KeyedPart]
    solution: Markdown


class FullVerdict(Verdict):
    reading: str
    evidence: Literal["exact", "counterexample", "sampled", "proved", "none"]
    revealing: bool = Field(description="The feedback implies the key, so hold it back while attempts remain.")


class Graded(BaseModel):
    verdicts: dict[str, FullVerdict]
