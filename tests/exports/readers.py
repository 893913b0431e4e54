"""Exported files as their targets read them: each question's text, and a function from entries to a score."""

import html
import re
import warnings
import zipfile
from base64 import b64decode
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

import pytest


class Read(NamedTuple):
    text: str
    solution: str
    grade: Callable | None  # gives the share earned and the feedback; None for an essay
    files: dict


def parsed(data):
    root = ElementTree.fromstring(data)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


# Moodle has no reader outside Moodle that is any evidence, so this one keeps to what Moodle 4.5 was seen to do.
GAP = re.compile(r"\{(\d*):(NUMERICAL|SHORTANSWER|MULTICHOICE|MULTICHOICE_V|MULTIRESPONSE):(.+?)(?<!\\)\}", re.DOTALL)
ANSWER = re.compile(r"(?:=|%(-?[\d.]+)%)(.+?)(?:(?<![\\&])#(.*))?", re.DOTALL)


def decoded(text):
    return re.sub(r"\\([}#])", r"\1", html.unescape(text))


@cache
def gap_answers(kind, body):
    answers = [
        (float(share or 100) / 100, decoded(text), html.unescape(decoded(feedback or "")))
        for share, text, feedback in (ANSWER.fullmatch(each).groups() for each in body.split("~"))
    ]
    assert len(answers) + sum(bool(feedback) for *_, feedback in answers) < 1600, "the gap would stay in the text"
    assert any(share > 0 if kind == "MULTIRESPONSE" else share == 1 for share, _, _ in answers), "the import would fail"
    return answers


def has_pattern(entry, pattern):
    first, *rest = (bit.replace(r"\*", "*") for bit in re.split(r"(?<!\\)\*", pattern.lower()))
    if not (entry := entry.strip().lower()).startswith(first) or not all(bit in entry for bit in rest):
        return False  # most often, and much sooner
    return re.fullmatch(".*".join(map(re.escape, (first, *rest))), entry)


def gap_score(kind, body, entry):
    answers = gap_answers(kind, body)
    if kind == "MULTIRESPONSE":
        return min(max(sum(answers[at][0] for at in entry), 0), 1), ""
    for at, (share, text, feedback) in enumerate(answers):
        if kind == "NUMERICAL":
            middle, margin = map(float, re.fullmatch(r"(-?[\d.]+):([\d.]+)", text).groups())
            typed = float(re.match(r"[+-]?[\d.]+", entry)[0])  # the rest is taken for a unit, and ignored
            matches = abs(typed - middle) <= margin + 1e-14 * max(margin, abs(middle))
        elif kind == "SHORTANSWER":
            matches = has_pattern(entry, text)
        else:
            matches = entry in ({at}, html.unescape(text))
        if matches:
            return share, feedback
    return 0, ""


def read_moodle(path):
    found = {}
    for question in parsed(path.read_bytes()).iterfind("question[name]"):
        text = question.findtext("questiontext/text")
        gaps = GAP.findall(text)

        def grade(entries, gaps=gaps):
            marks = [gap_score(kind, body, entry) for (_, kind, body), entry in zip(gaps, entries, strict=True)]
            weights = [int(weight) for weight, _, _ in gaps]
            earned = sum(weight * share for weight, (share, _) in zip(weights, marks, strict=True))
            return earned / sum(weights), " ".join(feedback for _, feedback in marks)

        assert bool(gaps) == (question.get("type") == "cloze")
        for field in question.iterfind("*[text]"):
            used = set(re.findall(r'@@PLUGINFILE@@/([^"]+)', field.findtext("text")))
            assert used == {file.get("name") for file in field.iterfind("file")}
        solution = question.findtext("graderinfo/text" if question.get("type") == "essay" else "generalfeedback/text")
        files = {file.get("name"): b64decode(file.text) for file in question.iter("file")}
        found[question.findtext("name/text")] = Read(GAP.sub("", text), solution, grade if gaps else None, files)
    return found


def canvas_quiz(files):
    manifest = parsed(files["imsmanifest.xml"])
    assert {file.get("href") for file in manifest.iter("file")} == files.keys() - {"imsmanifest.xml"}
    return parsed(files[manifest.find(".//resource[@type='imsqti_xmlv1p2']/file").get("href")])


def read_canvas(path):
    """By qti2txt, but for dropdowns, which it does not read. Scores follow Canvas's question classes."""
    parsers = pytest.importorskip("qti2txt.parsers", reason="qti2txt is not installed")
    files = unzipped(path)
    quiz = canvas_quiz(files)
    for section in quiz.iterfind(".//section[selection_ordering]"):  # or it would read one item of each group
        section.remove(section.find("selection_ordering"))
    items, dropdowns = list(quiz.iter("item")), {}
    for item in items:
        if (kind := item.find(".//fieldentry")).text == "multiple_dropdowns_question":
            kind.text = "fill_in_multiple_blanks_question"
            right = {each.text for each in item.iter("varequal")}
            dropdowns[item] = [
                [label.findtext(".//mattext") for label in blank.iter("response_label") if label.get("ident") in right]
                for blank in item.iter("response_lid")
            ]
    ElementTree.ElementTree(quiz).write(plain := path.with_suffix(".plain.xml"))
    found = {}
    for item, read in zip(items, parsers.XMLCanvasParser(plain).extract_question_details(), strict=True):

        def grade(entries, read=read, item=item):
            entry = entries[0]
            match read["question_type"]:
                case "numerical_question":
                    assert len(item.findall(".//vargte")) == 1, "Canvas would take a further range for a right answer"
                    [answer] = read["correct_answers"]
                    low, high = (Decimal(repr(end)) for end in answer.get("range") or [answer["exact"]] * 2)
                    return low <= Decimal(entry) <= high, None
                case "short_answer_question":
                    return entry.lower() in map(str.lower, read["correct_answers"]), None
                case "fill_in_multiple_blanks_question":
                    blanks = dropdowns.get(item) or list(read["multiple_blanks_answers"].values())
                    assert all(f"[entry{number + 1}]" in item.findtext(".//mattext") for number in range(len(blanks)))
                    return sum(text in blank for text, blank in zip(entries, blanks, strict=True)) / len(blanks), None
            ticked, right = {read["choices"][at]["ident"] for at in entry}, set(read["correct_choices"])
            return max(len(ticked & right) - len(ticked - right), 0) / len(right), None

        solution = item.findtext("itemfeedback[@ident='general_fb']//mattext")
        marked = read["question_type"] != "essay_question"
        pictures = {name.removeprefix("images/"): data for name, data in files.items()}
        found[item.get("title")] = Read(item.findtext(".//mattext"), solution, grade if marked else None, pictures)
    return found


def read_qti21(path):
    """By pyslet, which runs each item's own response processing."""
    with warnings.catch_warnings(action="ignore"):  # it was last released in 2017
        qti = pytest.importorskip("pyslet.qtiv2.xml", reason="pyslet is not installed")
        from pyslet.qtiv2.variables import ItemSessionState

    files = unzipped(path)
    manifest = parsed(files["imsmanifest.xml"])
    assert {file.get("href") for file in manifest.iter("file")} == files.keys() - {"imsmanifest.xml"}
    found = {}
    for reference in parsed(files["test.xml"]).iter("assessmentItemRef"):
        data = files[reference.get("href")]
        root = parsed(data)
        inputs = root.findall(".//*[@responseIdentifier]")
        document = qti.QTIDocument()
        with warnings.catch_warnings(action="ignore"):
            document.read(
                src=re.sub(rb"<(itemBody|modalFeedback).*?</\1>", b"", data, flags=re.DOTALL)
            )  # slow, and unused

        def grade(entries, root=root, inputs=inputs, item=document.root):
            with warnings.catch_warnings(action="ignore"):
                state = ItemSessionState(item)
                state.begin_session()
                for element, entry in zip(inputs, entries, strict=True):
                    value = state[element.get("responseIdentifier")]
                    if element.tag == "textEntryInteraction":
                        value.set_value(entry)
                    elif element.tag == "inlineChoiceInteraction":
                        value.set_value(next(each.get("identifier") for each in element if each.text == entry))
                    else:
                        ticked = [element[at].get("identifier") for at in entry]
                        value.set_value(ticked[0] if element.get("maxChoices") == "1" else ticked)
                state.end_attempt()
                shown = set(state["FEEDBACK"].get_values())
            feedback = [
                each.text for each in root.iter("modalFeedback") if each.get("identifier") in shown - {"SOLUTION"}
            ]
            return state["SCORE"].value / state["MAXSCORE"].value, " ".join(feedback)

        text, solution = (
            ElementTree.tostring(root.find(each), "unicode") for each in ("itemBody", "*[@identifier='SOLUTION']")
        )
        marked = inputs[0].tag != "extendedTextInteraction"
        pictures = {name.removeprefix("images/"): data for name, data in files.items()}
        found[root.get("title")] = Read(text, solution, grade if marked else None, pictures)
    return found
