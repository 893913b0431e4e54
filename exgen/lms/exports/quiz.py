"""Checked variants of each problem, arranged in groups from each of which an LMS draws one question."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, tee, zip_longest
from typing import Any

from exgen.checking import issuable
from exgen.course.assignments import Entry
from exgen.course.conventions import check_conventions, pins
from exgen.errors import ExgenError
from exgen.lms.exports.forms import ByHand, Form, UnfitKey, form_of, lettered
from exgen.lms.exports.pictures import Pictures
from exgen.lms.exports.request import Export, Fate, Request
from exgen.lms.exports.source import Source, find_source
from exgen.problems import Instance, Problem
from exgen.problems.marking import builds_on
from exgen.problems.shown import Key, Prompt
from exgen.problems.stream import stream
from exgen.rendering.labels import part_label, part_letter, show_points
from graders import Kind

Convert = Callable[[Kind[Any]], Form]
_Variant = tuple[Instance, Sequence[Form]]

_PATIENCE = 100  # draws in a row that bring nothing new, before concluding that nothing new is left
_FEW = 20  # draws whose key a quiz cannot mark, before concluding that this is usual


@dataclass(frozen=True, slots=True, eq=False)
class Asked:
    letter: str
    prompt: Prompt
    kind: Kind[Any]
    key: Key
    form: Form


@dataclass(frozen=True, slots=True)
class Item:
    """One question in the LMS: an instance, and those of its parts that are asked here."""

    id: str
    name: str
    instance: Instance
    asked: tuple[Asked, ...]
    shown: tuple[Asked, ...]  # with the parts before them, whose text they may rely on


@dataclass(frozen=True, slots=True)
class Group:
    id: str
    title: str
    points: Fraction
    items: tuple[Item, ...]

    @property
    def heading(self) -> str:
        return f"{self.title} ({show_points(self.points)} point{'s' * (self.points != 1)})"


@dataclass(frozen=True, slots=True)
class Quiz:
    source: Source
    id: str
    groups: tuple[Group, ...]
    parts: tuple[Fate, ...]
    notes: tuple[str, ...]
    pictures: Pictures

    def exported(self, content: bytes, notes: Sequence[str]) -> Export:
        groups = tuple((group.heading, len(group.items)) for group in self.groups)
        return Export(content, self.parts, (*self.notes, *notes), groups)


@dataclass(frozen=True, slots=True)
class _Drawn:
    """A problem's variants. A part that a person marks in one of them is marked by a person in all."""

    problem: Problem
    variants: Sequence[tuple[Instance, tuple[Asked, ...]]]
    questions: Sequence[Sequence[int]]  # the parts that go together, by their places
    notes: Sequence[str]


def make_quiz(request: Request, marker: str, convert: Convert = form_of, *, several_parts: bool = True) -> Quiz:
    """`marker` names the target. Without `several_parts`, each of its questions has one part."""
    source = find_source(request.name)
    assignment = source.assignment
    check_conventions(source.settings, assignment, source.problem, lambda: source.known)
    groups: list[Group] = []
    fates: list[Fate] = []
    notes: list[str] = []
    pictures = Pictures()
    slots = [(entry, entry.pool[start :: entry.pick]) for entry in assignment.entries for start in range(entry.pick)]
    seeds = [f"{request.seed}/{assignment.name}/{number}" for number in range(1, len(slots) + 1)]
    draws = [
        [tee(_distinct(source, entry, id, seed, pictures)) for id in pool]
        for (entry, pool), seed in zip(slots, seeds, strict=True)
    ]
    # The problems are drawn in turn, so that any one's pictures are made in the time that all of them take.
    deque(zip_longest(*(islice(ahead, request.variants) for pool in draws for ahead, _ in pool)), maxlen=0)
    pictures.flush()
    for number, ((entry, pool), seed) in enumerate(zip(slots, seeds, strict=True), 1):
        drawn = [_choose(instances, request.variants, convert, several_parts) for _, instances in draws[number - 1]]
        if entry.pick > 1 and len(pool) > 1:
            notes.append(
                f"Problem {number} is one of {', '.join(pool)}: the pool is divided, so that none comes twice."
            )
        if len(drawn) > 1 and any(len(each.questions) > 1 for each in drawn):
            whole = [each for each in drawn if len(each.questions) == 1]
            drawn = whole or list(stream(seed, "pick").shuffled(drawn)[:1])
            kept = " or ".join(each.problem.id for each in drawn)
            notes.append(f"Problem {number} is always {kept}: {marker} cannot pick a problem of several questions.")
        groups += _groups(number, len(str(len(slots))), entry.points, drawn)
        for each in drawn:
            fates += _fates(number, each, marker)
            notes += each.notes
    if any(len(item.asked) < len(item.instance.keys) for group in groups for item in group.items[:1]):
        notes.append(
            "Questions of one problem are drawn separately, so each has its own numbers and repeats the statement."
        )
    id = f"exgen{stream(request.seed, assignment.name).integer(0, 16**12 - 1):012x}"
    return Quiz(source, id, tuple(groups), tuple(fates), tuple(notes), pictures)


def _choose(instances: Iterable[Instance], count: int, convert: Convert, several: bool) -> _Drawn:
    fitting: list[_Variant] = []
    unfit: list[_Variant] = []
    for instance in instances:
        forms, fits = zip(*(_form(key, convert) for key in instance.keys.values()), strict=True)
        (fitting if all(fits) else unfit).append((instance, forms))
        if len(fitting) == count or len(unfit) >= max(count, _FEW) + len(fitting):
            break
    passed_over = len(fitting) == count or len(fitting) >= len(unfit)
    chosen = fitting if passed_over else (fitting + unfit)[:count]
    problem, left_out = chosen[0][0].problem, len(unfit) * passed_over
    notes = [f"{problem.id}: passed over {left_out} draws with a key that a quiz cannot mark."] * bool(left_out)
    if len(chosen) < count:
        notes.append(f"{problem.id}: found only {len(chosen)} different variant{'s' * (len(chosen) > 1)}.")
    by_hand = {at: form for _, forms in chosen for at, form in enumerate(forms) if not form.fields}
    places = range(len(problem.parts))
    together = [at for at in places if several and at not in by_hand]
    questions = sorted(filter(None, [together, *([at] for at in places if at not in together)]))
    variants = [(instance, tuple(_asked(instance, forms, by_hand))) for instance, forms in chosen]
    return _Drawn(problem, variants, questions, notes)


def _distinct(source: Source, entry: Entry, id: str, seed: str, pictures: Pictures) -> Iterator[Instance]:
    """Instances that pass every check, and differ in what a student sees."""
    problem = source.problem(id)
    pinned = pins(source.settings, source.assignment, entry, problem)
    seen: set[object] = set()
    number = idle = 0
    while idle < (_PATIENCE + 5 * len(seen) if seen else 10 * _PATIENCE):  # the last of many is slow to turn up
        number, idle = number + 1, idle + 1
        if instance := issuable(problem, f"{seed}/{problem.id}/{number}", pinned):
            question = instance.question
            text = question.statement, *((part.text, part.options) for part in question.parts)
            if text not in seen:
                seen.add(text)
                idle = 0
                pictures.begin(question.statement)
                pictures.begin(instance.solution.working)
                yield instance
    if not seen:
        raise ExgenError(f"No draw of {id} passes its checks. `exgen check {id}` says why; look at any `set` too.")


def _form(key: Kind[Any], convert: Convert) -> tuple[Form, bool]:
    try:
        return convert(key), True
    except ByHand as reason:
        return Form((), "", (str(reason),)), not isinstance(reason, UnfitKey)


def _asked(instance: Instance, forms: Sequence[Form], by_hand: Mapping[int, Form]) -> Iterator[Asked]:
    for at, (prompt, key) in enumerate(zip(instance.question.parts, instance.solution.keys, strict=True)):
        kind = instance.keys[prompt.name]
        if at in by_hand:
            form = replace(by_hand[at], expects=prompt.expects, listed=lettered(prompt.options))
        else:  # what follows the kind's own hint is advice on rounding
            form = replace(forms[at], expects=forms[at].expects + prompt.expects.removeprefix(kind.hint))
        yield Asked(part_letter(at), prompt, kind, key, form)


def _groups(number: int, width: int, points: Fraction, pool: Sequence[_Drawn]) -> Iterator[Group]:
    first = pool[0]
    parts = first.variants[0][1]
    for places in first.questions:
        label = f"{number:0{width}}" + ("".join(parts[at].letter for at in places) if len(first.questions) > 1 else "")
        items: list[Item] = []
        # In a pool, each problem has as many items as the richest, so that the LMS picks them equally often.
        most = max(len(each.variants) for each in pool)
        for each in pool:
            for count in range(most):
                instance, shown = each.variants[count % len(each.variants)]
                asked = shown if len(pool) > 1 else tuple(shown[at] for at in places)
                name = f"{label} {each.problem.spec.title}, variant {count + 1}"
                before = shown if len(pool) > 1 else shown[: places[-1] + 1]
                items.append(Item(f"q{label}_{len(items) + 1}", name, instance, asked, before))
        share = Fraction(sum(parts[at].prompt.points for at in places), sum(part.prompt.points for part in parts))
        title = " or ".join(each.problem.spec.title for each in pool)
        yield Group(f"g{label}", f"{label} {title}", points * share, tuple(items))


def _fates(number: int, drawn: _Drawn, marker: str) -> Iterator[Fate]:
    instance = drawn.variants[0][0]
    for at, (name, part) in enumerate(drawn.problem.parts.items()):
        forms = [asked[at].form for _, asked in drawn.variants]
        notes = list(dict.fromkeys(note for form in forms for note in form.notes))
        if part.spec.follow_through and builds_on(instance, name):
            notes.append("no follow-through marks")
        if forms[0].fields and part.mistakes and not any(form.names_mistakes for form in forms):
            notes.append("no feedback on named mistakes")
        yield Fate(part_label(number, at), drawn.problem.id, name, marker if forms[0].fields else "hand", tuple(notes))
