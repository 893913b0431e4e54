"""What a problem file may say. The descriptions become the JSON Schema that editors show."""

from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

PARAM_OPTIONS = {
    "integer": {"step"},
    "decimal": {"step"},
    "fraction": {"denominators"},
    "choice": set(),
    "convention": set(),
    "sample": {"size", "sorted"},
    "pmf": {"step", "zeros"},
    "joint": {"step", "zeros"},
    "bits": {"distinct"},
    "points": {"within", "dimension", "general"},
    "python": set(),
}


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Texts = Annotated[tuple[str, ...], BeforeValidator(_listed, json_schema_input_type=str | list[str])]
Bounds = tuple[str, str]


class Fields(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class ParamSpec(Fields):
    integer: Bounds | None = Field(None, description="[least, most]. A bound may use earlier parameters.")
    decimal: Bounds | None = Field(None, description="[least, most], on a `step`.")
    fraction: Bounds | None = Field(None, description="[least, most], with one of the `denominators`.")
    choice: list[Any] | str | None = Field(None, description="One of these numbers, words, lists or records.")
    convention: list[Any] | None = Field(None, min_length=1, description="The first, unless a course pins another.")
    sample: list[Any] | str | None = Field(None, description="`size` different ones of these, or of A..B.")
    pmf: str | None = Field(None, description="So many multiples of `step` that sum to 1.")
    joint: Texts | None = Field(None, description="[rows, columns]: a table of multiples of `step` that sum to 1.")
    bits: Texts | None = Field(None, description="So many 0s and 1s, or a table of [rows, columns].")
    points: str | None = Field(None, description="So many different points with whole coordinates.")
    python: str | None = Field(None, description="A function of `rng` and earlier parameters.")

    step: str | None = Field(None, description="The gap between values: 1 for integers, 0.05 for a pmf or table.")
    denominators: Texts = Field(("2", "3", "4", "5", "6", "8", "10"), description="The denominators of a fraction.")
    size: str | None = Field(None, description="How many values a sample has.")
    sorted: bool = Field(False, description="Put a sample in the order of its source.")
    zeros: bool = Field(False, description="Let a probability be 0.")
    distinct: bool = Field(False, description="No two rows of bits are equal.")
    within: Bounds = Field(("0", "9"), description="[least, most] for each coordinate.")
    dimension: str = Field("2", description="How many coordinates a point has.")
    general: bool = Field(False, description="No three points lie on a line.")
    count: str | None = Field(None, description="Draw so many times, giving a list.")
    hidden: bool = Field(False, description="Keep it out of everything that a student is given.")

    @property
    def kind(self) -> str:
        return next(name for name in PARAM_OPTIONS if name in self.model_fields_set)

    @model_validator(mode="before")
    @classmethod
    def _says_its_kind(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError(
                "say how to draw it, as in {integer: [1, 9]} or {choice: [0.1, 0.2]}, or put it in `derived`"
            )
        return data

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        given = self.model_fields_set
        if len(given & PARAM_OPTIONS.keys()) != 1:
            raise ValueError(f"give exactly one of: {', '.join(PARAM_OPTIONS)}")
        if stray := given - PARAM_OPTIONS[self.kind] - {self.kind, "count", "hidden"}:
            raise ValueError(f"`{min(stray)}` does not apply to `{self.kind}`")
        if self.decimal and not self.step:
            raise ValueError("a decimal needs a `step`, such as 0.01")
        if self.sample and not self.size:
            raise ValueError("a sample needs a `size`")
        return self


class VerifySpec(Fields):
    formula: Any = Field(None, description="The key by another route.")
    least: str | None = Field(None, description="A condition that the key is the least whole number to meet.")
    greatest: str | None = Field(None, description="A condition that the key is the greatest whole number to meet.")
    holds: Any = Field(None, description="A condition on the key: a formula, or {python: FUNCTION}.")
    exact: str | None = Field(None, description="A Python function that finds the key by brute force.")
    simulate: str | None = Field(None, description="A Python function that returns trials whose mean is the key.")


class MistakeSpec(Fields):
    answer: Any = Field(description="What the mistake gives, written as a reference is.")
    feedback: str = Field(description="Plain text for a student who makes it.")
    when: str | None = Field(None, description="A condition, if the mistake can be made only on some instances.")
    reveals: bool = Field(False, description="The feedback implies the key, so it waits while attempts remain.")


class TrialSpec(Fields):
    answer: str = Field(description="What a student types. It may use {{ parameters }}.")
    expect: Literal["correct", "partial", "incorrect", "invalid", "review"] = Field(description="The verdict.")


class PartSpec(Fields):
    """One thing to answer. Any other field is an option of its kind."""

    model_config = ConfigDict(extra="allow")

    prompt: str = Field("", description="What is asked, in Markdown.")
    kind: str = Field("number", description="The kind of answer.")
    reference: Any = Field(description="The key: a formula, a list of formulas, or {python: FUNCTION}.")
    verify: VerifySpec | None = Field(None, description="An independent check of the key.")
    mistakes: tuple[MistakeSpec, ...] = Field((), description="Typical wrong answers, with feedback.")
    tests: tuple[TrialSpec, ...] = Field((), description="Answers to try on every instance.")
    hints: Texts = Field((), description="Hints, in the order that they are offered.")
    points: Fraction = Field(Fraction(1), gt=0, description="The part's share of the problem.")
    follow_through: bool = Field(True, description="Accept the key recomputed from the student's earlier answers.")
    guessable: bool = Field(False, description="Also issue the instances whose key is a trivial guess, such as 0.")
    shuffle: bool = Field(True, description="Put a choice's options in an order of the student's own.")


class ProblemSpec(Fields):
    """An exgen problem. The file's name is its id."""

    title: str = Field(min_length=1, description="A few words, in plain text.")
    tags: Texts = Field((), description="Topics.")
    difficulty: Literal["easy", "medium", "hard"] | None = Field(None, description="How hard students find it.")
    provenance: Literal["model-labelled"] | None = Field(None, description="Set where keys are a model's judgement.")
    uses: Texts = Field((), description="Further Python files in this folder, with shared functions or kinds.")
    params: dict[str, ParamSpec] = Field({}, description="What is drawn, in order.")
    derived: dict[str, Any] = Field({}, description="Values computed from parameters and earlier derived values.")
    assume: Texts = Field((), description="Conditions without which the problem means nothing. They bind --set too.")
    require: Texts = Field((), description="Conditions that a draw must meet.")
    statement: str = Field("", description="Markdown with $ math and {{ values }}.")
    parts: dict[str, PartSpec] = Field(min_length=1, description="What is asked, in order.")
    solution: str = Field("", description="The worked solution. It may use each part's key by the part's name.")
