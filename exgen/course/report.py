"""How a class did on an assignment, as plain data for a page or for JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean, median

from exgen.course.assignments import Assignment
from exgen.course.folder import Course
from exgen.course.instances import chunks, load_instances, revive
from exgen.course.reviews import reviews
from exgen.course.scores import PartScore, Score, scores
from exgen.course.statistics import Part, canonical, copying, discrimination, hard_groups
from exgen.course.students import describe, students
from exgen.problems.values import from_stored, to_yaml
from graders.diagnoses import FEEDBACK
from graders.verdict import Verdict

COMMONEST = 12


@dataclass(frozen=True, slots=True)
class PartResult:
    label: str
    problem: str
    part: str
    students: int
    blank: int
    mean: float  # the share of its points that was earned
    discrimination: float | None


@dataclass(frozen=True, slots=True)
class Topic:
    tags: list[str]
    problems: int
    mean: float


@dataclass(frozen=True, slots=True)
class Wrong:
    """Wrong answers of one sort, to one part."""

    part: str
    sort: str
    students: int
    of: int
    example: str
    key: str  # the example's


@dataclass(frozen=True, slots=True)
class Hard:
    part: str
    instances: str
    right: int
    students: int
    others_right: int
    others: int
    chance: float


@dataclass(frozen=True, slots=True)
class Copied:
    student: str
    classmate: str
    answers: Mapping[str, str]  # by label: wrong for the student, and right for the classmate
    wrong: int
    chance: float


@dataclass(frozen=True, slots=True)
class Report:
    assignment: str
    title: str
    handed_in: int
    absent: int
    excused: int
    waiting: int
    mean: float | None  # per cent
    median: float | None
    distribution: list[int]  # students in each tenth of the marks
    parts: list[PartResult]
    topics: list[Topic]
    mistakes: list[Wrong]
    unexplained: list[Wrong]
    hard: list[Hard]
    copying: list[Copied]
    compared: int  # students with a sheet of their own, whom the search for copying covers


@dataclass(frozen=True, slots=True)
class _Instance:
    keys: Mapping[str, str]
    groups: tuple[str, ...]  # names for the sets of instances that it belongs to


Results = Mapping[Part, Sequence[tuple[Score, PartScore]]]


def report(course: Course, assignment: Assignment) -> Report:
    everyone = list(scores(course, assignment))
    done = [score for score in everyone if score.points is not None]
    percents = [100 * score.points / score.out_of for score in done if score.points is not None and score.out_of]
    tenths = Counter(min(max(int(percent // 10), 0), 9) for percent in percents)
    instances = _instances(course, sorted({part.instance for score in everyone for part in score.parts}))
    results: defaultdict[Part, list[tuple[Score, PartScore]]] = defaultdict(list)
    for score in done:
        for part in filter(_decided, score.parts):
            results[part.slot, part.part].append((score, part))
    labels = {key: Counter(part.label for _, part in found).most_common(1)[0][0] for key, found in results.items()}
    order = sorted(results, key=lambda key: (int("0" + "".join(filter(str.isdigit, labels[key]))), key[0], labels[key]))
    names = {key: f"{labels[key]} {key[0]}" for key in order}
    groups = {
        key: [(instances[part.instance].groups, part.share == 1) for _, part in found] for key, found in results.items()
    }
    # An exam version's problems come as a set, so the chance of a match is not what the method assumes.
    holders = Counter(id for score in everyone for id in {part.instance for part in score.parts})
    own = [score for score in everyone if any(holders[part.instance] == 1 for part in score.parts)]
    states = Counter(score.state for score in everyone)
    return Report(
        assignment.name,
        assignment.title,
        len(done),
        states["absent"],
        states["excused"],
        len(reviews(course, assignment.name)),
        fmean(percents) if percents else None,
        float(median(percents)) if percents else None,
        [tenths[tenth] for tenth in range(10)],
        list(_parts({key: results[key] for key in order}, labels, done)),
        _topics(course, results),
        _commonest(results, names, instances, named=True),
        _commonest(results, names, instances, named=False),
        [
            Hard(names[each.part], each.group, each.right, each.size, each.others_right, each.others, each.chance)
            for each in hard_groups(groups)
        ],
        _copying(course, own, instances),
        len(own),
    )


def _decided(part: PartScore) -> bool:
    return part.overridden or not any(answer.needs_a_person for answer in part.attempts)


def _instances(course: Course, ids: list[str]) -> dict[str, _Instance]:
    found = {}
    named: dict[str, str] = {}  # a class has few values of each parameter, and writing one out is slow
    for chunk in chunks(ids, 1000):
        for id, stored in load_instances(course, chunk, "params", "keys").items():
            values = []
            for name, value in stored.params.items():
                value = value.get("name", value) if isinstance(value, dict) else value  # a story goes by its name
                if (key := f"{name} {value!r}") not in named:
                    named[key] = f"{name} = {to_yaml(from_stored(value))}"
                values.append(named[key])
            found[id] = _Instance(stored.keys, (", ".join(values), *values))
    return found


def _parts(results: Results, labels: Mapping[Part, str], done: Sequence[Score]) -> Iterator[PartResult]:
    totals: dict[str, tuple[float, float]] = {}
    for score in done:
        decided = [(float(part.share), float(part.out_of)) for part in score.parts if _decided(part)]
        totals[score.student] = sum(share * most for share, most in decided), sum(most for _, most in decided)
    for key, found in results.items():
        shares, rest = [], []
        for score, part in found:
            share, most = float(part.share), float(part.out_of)
            earned, possible = totals[score.student]
            if possible - most > 1e-9:
                shares.append(share)
                rest.append(round((earned - share * most) / (possible - most), 9))
        blank = sum(not part.attempts and not part.overridden for _, part in found)
        mean = fmean(part.share for _, part in found)
        yield PartResult(labels[key], *key, len(found), blank, mean, discrimination(shares, rest))


def _topics(course: Course, results: Results) -> list[Topic]:
    by_problem = defaultdict(list)
    for found in results.values():
        for _, part in found:
            by_problem[part.problem].append(part)
    by_tag = defaultdict(list)
    for problem, parts in by_problem.items():
        if any(part.out_of for part in parts):
            for tag in revive(course, parts[0].instance).problem.spec.tags:
                by_tag[tag].append(problem)
    alike = defaultdict(list)  # tags on the same problems share a row
    for tag, problems in by_tag.items():
        alike[tuple(problems)].append(tag)
    topics = []
    for covered, tags in alike.items():
        parts = [part for problem in covered for part in by_problem[problem]]
        mean = fmean([float(part.share) for part in parts], [float(part.out_of) for part in parts])
        topics.append(Topic(tags, len(covered), mean))
    return sorted(topics, key=lambda topic: (topic.mean, topic.tags))


def _wrong(part: PartScore, *, named: bool) -> list[tuple[str, Verdict]]:
    """Wrong answers that the problem's author or a general diagnosis has named, or those that neither has."""
    return [
        (verdict.reading or answer.text, verdict)
        for answer in part.attempts
        if (verdict := answer.verdict).status in ("incorrect", "partial")
        and (verdict.code.startswith("mistake-") or verdict.code in FEEDBACK) == named
    ]


def _commonest(
    results: Results, names: Mapping[Part, str], instances: Mapping[str, _Instance], *, named: bool
) -> list[Wrong]:
    found = []
    for key, answers in results.items():
        sorts: defaultdict[str, dict[str, tuple[str, Verdict, str]]] = defaultdict(dict)
        for score, part in answers:
            right = instances[part.instance].keys.get(part.part, "")
            for text, verdict in _wrong(part, named=named):
                for sort in [verdict.code] if named else _sorts(text, right):
                    sorts[sort].setdefault(score.student, (text, verdict, right))
        seen: set[str] = set()
        for sort, members in sorted(sorts.items(), key=lambda item: -len(item[1])):
            if named or not seen.issuperset(members):  # one description is enough for the same students
                seen.update(members)
                text, verdict, right = next(iter(members.values()))
                found.append(
                    Wrong(names[key], verdict.feedback if named else sort, len(members), len(answers), text, right)
                )
    return sorted(found, key=lambda wrong: -wrong.students)[:COMMONEST]


def _sorts(text: str, key: str) -> Iterator[str]:
    """Students have different numbers, so one slip shows as one relation to the key more often than as one answer."""
    yield text
    answer, right = canonical(text), canonical(key)
    if isinstance(answer, Fraction) and isinstance(right, Fraction) and answer and right:
        if abs(answer - right) in (1, 2):
            yield f"the key {'+' if answer > right else '−'} {abs(answer - right)}"
        elif answer + right == 1:
            yield "1 − the key"
        elif 10**-9 < abs(ratio := answer / right) < 10**9:
            yield f"{float(ratio):.3g} × the key"


def _copying(course: Course, own: Sequence[Score], instances: Mapping[str, _Instance]) -> list[Copied]:
    keys, wrong, labels = {}, {}, {}
    for score in own:
        parts = {(part.slot, part.part): part for part in score.parts}
        keys[score.student] = {key: instances[part.instance].keys.get(part.part, "") for key, part in parts.items()}
        wrong[score.student] = {key: found[0][0] for key, part in parts.items() if (found := _wrong(part, named=False))}
        labels[score.student] = {key: part.label for key, part in parts.items()}
    who = {person.id: describe(person) for person in students(course)}
    return [
        Copied(
            who[match.student],
            who[match.classmate],
            {labels[match.student][part]: wrong[match.student][part] for part in match.parts},
            match.wrong,
            match.chance,
        )
        for match in copying(keys, wrong)
    ]
