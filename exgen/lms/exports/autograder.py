"""One run on Gradescope, through the same rules and graders as the command line and the server.

A run remembers nothing, and is given the results of only the submission before it. So its results carry all the
student's answers so far, with no verdicts, and each run marks those again before it takes the new ones.
"""

import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from exgen.course import rules
from exgen.course.answer_file import AnswerFile, read_answers
from exgen.course.answering import Desk, Outcome, on_sheet
from exgen.course.assignments import Assignment
from exgen.course.events import Allowed, Extended, adapter
from exgen.course.handins import MULTILINE
from exgen.course.instances import Stored
from exgen.course.records import Record, locate
from exgen.course.scores import PartScore, score_of
from exgen.course.sheets import entries_by_slot, read_code
from exgen.course.students import Directory
from exgen.errors import ExgenError
from exgen.lms.exports.bundle import FILE, Bundle, instances_in
from exgen.rendering.labels import show_points

Json = Mapping[str, Any]

_MOST_FILES = 200
_STATUS = {"correct": "Correct.", "partial": "Partly right.", "incorrect": "Incorrect.", "review": "For staff to mark."}
_LOST = (
    "Gradescope kept no results for {} of your earlier submissions, so each counts as an attempt at every part. "
    "If that costs you marks, ask staff."
)


@dataclass(frozen=True, slots=True)
class Taken:
    at: datetime
    sheet: str
    answers: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class History:
    taken: tuple[Taken, ...] = ()
    lost: int = 0  # submissions whose answers are unknown
    floor: float = 0  # the best score that one of those had


def main(root: Path) -> None:
    bundle = adapter(Bundle).validate_json((root / "source" / FILE).read_bytes())
    metadata = json.loads((root / "submission_metadata.json").read_bytes())
    (root / "results").mkdir(exist_ok=True)
    results = json.dumps(run(bundle, metadata, root / "submission"), indent=1)
    (root / "results" / "results.json").write_text(results, encoding="utf-8")


def run(bundle: Bundle, metadata: Json, folder: Path) -> Json:
    assignment, at = bundle.assignment, datetime.fromisoformat(metadata["created_at"])  # a rerun happens later
    history = _history(metadata.get("previous_submissions") or (), at)
    try:
        record = _record(bundle, metadata, at)
    except ExgenError as error:
        return _results(0, [str(error)], history)
    if history.lost:
        record.add(Allowed(at=at, attempts=record.extra.get((None, None), 0) - history.lost))
    markers = {id: bundle.marker(id) for id in instances_in(record)}
    for old in history.taken:
        if sheet := record.sheets.get(old.sheet):  # it was within the rules then, whatever was reissued since
            desk = Desk(assignment, record, markers, at=old.at, handed_in=old.at, waive=True)
            for given in on_sheet(sheet, old.answers):
                desk.take(given)

    lines = [_LOST.format(history.lost)] if history.lost else []
    try:
        rules.require_open(assignment, at)
        file = _answers_file(folder, record)
    except ExgenError as error:
        lines.append(f"Nothing new was marked, and no attempt was used. {error}")
    else:
        sheet = record.sheets[read_code(file.sheet)]
        answers, doubts = _sure_answers(file, bundle, record)
        desk = Desk(assignment, record, markers, at=at, handed_in=at)
        kept = {}
        for given in on_sheet(sheet, answers):
            before, outcome = len(record.events), desk.take(given)
            if len(record.events) > before and outcome.result != "invalid":
                kept[given.label] = given.text
            lines += _receipt(outcome)
        lines += doubts
        if kept:
            history = replace(history, taken=(*history.taken, Taken(at, sheet.code, kept)))

    score = score_of(assignment, record)
    for part in score.parts:
        for answered in part.attempts:
            if answered.needs_a_person:  # only staff see standard output
                key = Stored(bundle.instances[part.instance]).keys[part.part]
                print(
                    f"To mark by hand: {part.label} ({show_points(part.out_of)} points), {answered.text!r}\nKey: {key}"
                )
    points = max(float(score.points or 0), history.floor if assignment.score == "best" and not score.overridden else 0)
    tests = [_test(assignment, record, part, at) for part in score.parts]
    if assignment.feedback != "immediately":
        lines.append("Marks appear when staff publish them.")
    return {**_results(points, lines, history), "tests": tests}


def _history(previous: Sequence[Json], at: datetime) -> History:
    """A submission with no results may have been seen, so it is not free, unless Gradescope itself failed."""
    times = ((datetime.fromisoformat(each["submission_time"]), each) for each in previous)
    lost, floor, history = 0, 0.0, History()
    for time, each in sorted(times, key=lambda pair: pair[0], reverse=True):
        saved = ((each.get("results") or {}).get("extra_data") or {}).get("exgen")
        known = adapter(History).validate_python(saved) if saved else None
        if time >= at:  # this is a rerun, and a later submission may know all that came before it
            if known and not known.lost:
                return History(tuple(old for old in known.taken if old.at < at))
            continue
        if known:
            history = known
            break
        lost += not each.get("autograder_error")
        floor = max(floor, float(each.get("score") or 0))
    return History(history.taken, history.lost + lost, max(history.floor, floor))


def _record(bundle: Bundle, metadata: Json, at: datetime) -> Record:
    """Whose work it is comes from Gradescope's sign-in, never from the file."""
    users = metadata.get("users") or []
    if len(users) != 1:
        raise ExgenError("Nothing was marked. Each student has their own numbers, so submit on your own.")
    email = users[0].get("email") or ""
    if "@" not in email or not (student := Directory(bundle.students).find(email)):
        raise ExgenError(
            f"Nothing was marked, since {email} is not on the course's roster. "
            "Tell staff: they can add it and have this submission marked, with the time that it has now."
        )
    record = bundle.record(student.id)
    usual, own = ((source.get("assignment") or {}).get("due_date") for source in (metadata, users[0]))
    if usual and own and (due := datetime.fromisoformat(own)) > datetime.fromisoformat(usual):
        record.add(Extended(at=at, due=max(due, record.due or due)))  # an extension given in Gradescope
    return record


def _answers_file(folder: Path, record: Record) -> AnswerFile:
    # A submission may be a repository, with its history, and with links to files that are not the student's.
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink()]
    paths = [path for path in paths if not any(step.startswith(".") for step in path.relative_to(folder).parts)]
    if len(paths) > _MOST_FILES:
        raise ExgenError(f"There are over {_MOST_FILES} files. Submit only your answers file.")
    found: list[AnswerFile] = []
    faults = []
    for path in paths:
        try:
            file = read_answers(path)
        except ExgenError as error:
            faults.append(str(error).replace(str(path), path.name))
            continue
        if read_code(file.sheet) not in record.sheets:
            trouble = (
                f"is for sheet {file.sheet[:20]}, which is not yours" if file.sheet else "has no one `sheet:` line"
            )
            faults.append(f"{path.name} {trouble}.")
        elif not file.filled:
            faults.append(f"{path.name} has no answers in it.")
        elif file not in found:
            found.append(file)
    if len(found) > 1:
        raise ExgenError("There are several answers files, which differ. Submit one.")
    if not found:
        raise ExgenError(" ".join([*faults[:5], "Submit the answers file that came with your sheet, filled in."]))
    return found[0]


def _sure_answers(file: AnswerFile, bundle: Bundle, record: Record) -> tuple[dict[str, str], list[str]]:
    """The answers that can be marked for certain, and what is wrong with the rest."""
    answers = {}
    doubts = [f"{label[:40]}: not marked, since it is given more than once." for label in file.conflicts]
    doubts += [f"Line {number} belongs to no part: {line[:80]}" for number, line in file.strays[:5]]
    for label, text in file.answers.items():
        if "\n" in text and (place := locate(record.sheets[read_code(file.sheet)], label)) and place.index is not None:
            question = Stored(bundle.instances[record.instance(place.slot.origin)]).question
            if question.parts[place.index].kind not in MULTILINE:
                doubts.append(f"{label}: not marked, since it runs over several lines.")
                continue
        answers[label] = text
    return answers, doubts


def _receipt(outcome: Outcome) -> list[str]:
    """What became of an answer. It says nothing of the key, so it is shown at once."""
    if outcome.result == "blank" or not outcome.text.strip():
        return []
    if outcome.result == "marked":
        return [f"{outcome.label}: read as {(outcome.reading or outcome.text)[:200]}"]
    free = " No attempt was used." * (outcome.result == "invalid")
    return [f"{outcome.label[:40]}: {outcome.message}{free}"]


def _test(assignment: Assignment, record: Record, part: PartScore, at: datetime) -> Json:
    slot = record.lineage[part.slot][-1]
    own = next(each for each in slot.parts if each.name == part.part)
    left = rules.attempts_left(assignment, entries_by_slot(assignment, record)[slot.name], record, slot, own)
    can_retry = left != 0 and not rules.closed_because(assignment, record, at)
    lines = []
    for answered in part.attempts:
        if answered.valid:
            verdict = answered.verdict.guarded() if can_retry else answered.verdict
            lines.append(f"{answered.text.strip()[:200]}\n  {_STATUS[verdict.status]} {verdict.feedback}".rstrip())
    if part.overridden:
        lines.append("Marked by hand.")
    elif part.points < part.share * part.out_of:
        lines.append("Reduced for lateness.")
    lines += [f"Attempts left: {left}."] * (left is not None)
    return {
        "name": f"{part.label} {part.problem}",
        "score": round(float(part.points), 6),
        "max_score": round(float(part.out_of), 6),
        "status": "passed" if part.share == 1 else "failed",
        "output": "\n".join(lines),
        "output_format": "text",
        # Gradescope's own due date may come before a classmate's extension ends.
        "visibility": "visible" if assignment.feedback == "immediately" else "after_published",
    }


def _results(points: float, lines: Sequence[str], history: History) -> Json:
    return {
        "score": round(points, 6),
        "output": "\n".join(lines),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"exgen": adapter(History).dump_python(history, mode="json")},
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]))
