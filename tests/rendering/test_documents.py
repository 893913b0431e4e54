import json
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

from exgen.errors import ExgenError, FileError
from exgen.problems.shown import Key, Question, Solution
from exgen.rendering import merging, validate
from exgen.rendering.documents import SUFFIXES, Item, Mark, Printer
from exgen.rendering.pdf import can_print

HERE = Path(__file__).parent
HOSTILE = r'#panic("x") ] \input{x} $a_b^c$ <b>&amp; *x* 50% ~ // `y` }'


def pages(pdf):
    with closing(PdfDocument(pdf)) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def words(format, document, sheet, **options):
    content = Printer(format, **options).render(document, sheet)
    return " ".join(pages(content)) if format == "pdf" else content.decode()


def typed(sheet, text):
    first = replace(sheet.items[0], marks={"size": Mark(text, "", "invalid", f"Cannot read {text[:50]}")})
    return replace(sheet, items=(first, *sheet.items[1:]))


@pytest.fixture
def everything(sheet):
    """A sheet that also has every sample formula and figure, and each construct of Markdown."""
    formulas = (HERE / "formulas.txt").read_text(encoding="utf-8").splitlines()
    figures = json.loads((HERE / "figures.json").read_text(encoding="utf-8"))
    text = "\n\n".join(
        [
            *(f"$${formula}$$" for formula in formulas),
            *(f"```figure\n{json.dumps(figure)}\n```" for figure in figures),
            "# Head\n\n> *a*(b) **c**[d] `e_f` [link](https://example.org/a_b%20#c) // = 1. ε ≤ x²\n\n---",
            "3. three\n4. four\n   - [inner]  \n     line\n\n```\n  code $x$\n\n#end\n```",
        ]
    )
    validate(text)
    return replace(sheet, items=(*sheet.items, Item(Question("all", "Everything", text, ()))))


@pytest.mark.parametrize("format", SUFFIXES)
def test_only_the_key_has_the_answers(sheet, format):
    secrets = ["531441", "4096", "can also be absent", "Take logarithms"]
    blank, key = words(format, "sheet", sheet), words(format, "key", sheet)
    assert [secret for secret in secrets if secret in blank] == []
    assert [secret for secret in secrets if secret not in key] == []
    assert [
        x for x in ("Ada Lovelace", "K7QM-2XRD", "1b", "2a", "a whole number", "one letter") if x not in blank
    ] == []


@pytest.mark.parametrize("format", SUFFIXES)
def test_feedback_has_the_solution_only_if_given_one(sheet, format):
    withheld = replace(sheet, items=tuple(replace(item, solution=None) for item in sheet.items))
    text = words(format, "feedback", withheld)
    expected = ["1 / 4", "Correct", "Incorrect", "No answer", "log2(H/delta)/epsilon", "Use natural logarithms."]
    assert [each for each in expected if each not in text] == []
    assert "531441" not in text
    assert "531441" in words(format, "feedback", sheet)


@pytest.mark.parametrize("format", SUFFIXES)
def test_a_gallery_has_ids_hints_and_working(sheet, format):
    text = words(format, "gallery", sheet)
    assert [each for each in ("screening", "Count first.", "Take logarithms") if each not in text] == []


def test_every_page_says_whose_it_is(sheet):
    printed = pages(Printer(large=True).render("sheet", replace(sheet, version="B")))
    assert len(printed) > len(pages(Printer().render("sheet", sheet)))
    for number, page in enumerate(printed, 1):
        assert all(x in page for x in ("Ada Lovelace", "Version B", "K7QM-2XRD", f"Page {number} of {len(printed)}"))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper_sizes(sheet, paper, size):
    with closing(PdfDocument(Printer(paper=paper).render("sheet", sheet))) as document:
        assert tuple(map(round, document.get_page_size(0))) == size


def test_the_same_sheet_gives_the_same_bytes_on_any_thread(sheet):
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(lambda _: Printer().render("key", sheet), range(4)))) == 1


def test_every_construct_prints_inside_the_margins(everything):
    with closing(PdfDocument(Printer(large=True).render("key", everything))) as document:
        for page in document:
            text = page.get_textpage()
            assert max(text.get_rect(index)[2] for index in range(text.count_rects())) < page.get_width() - 50


def test_names_and_answers_stay_text(sheet):
    hostile = typed(replace(sheet, name=HOSTILE, title=HOSTILE + "</style>"), HOSTILE)
    assert words("pdf", "feedback", hostile).count(HOSTILE) >= 3
    html = words("html", "feedback", replace(hostile, student="</style><script>"))
    assert "<b>&amp;" not in html
    assert (html.count("</style>"), html.count("<script")) == (1, 0)
    assert r"\$a\_b^c\$ \<b\>\&amp; \*x\*" in words("markdown", "feedback", hostile)


@pytest.mark.parametrize("name", ["İpek Çağrı Işık", "Nguyễn Thị Hằng", "Ольга", "김민준", "محمد", "Zoë 😀"])
def test_a_name_in_any_script_prints(sheet, name):
    if not can_print(name):
        pytest.skip("needs the fonts Noto Sans CJK, Noto Color Emoji and DejaVu Sans")
    assert set(name) <= set(pages(Printer().render("sheet", replace(sheet, name=name)))[0])


def test_a_name_that_no_font_has_is_refused_with_the_font_to_install(sheet):
    # The rarer a script, the surer it is that this machine lacks it.
    letter = next(c for c in "\U00016fe1\U00018b00\U00010fb0\U00011900\U00012f90" if not can_print(c))
    with pytest.raises(ExgenError, match=f'print "{letter}".* Install the font Noto Sans '):
        Printer().render("feedback", replace(sheet, name=letter))


def test_an_odd_or_huge_answer_does_not_stop_its_feedback(sheet):
    assert "1[U+0378]ε" in words("pdf", "feedback", typed(sheet, "1\u0378ε\x00"))
    assert len(pages(Printer().render("feedback", typed(sheet, "9" * 10**6)))) < 5
    assert len(pages(Printer().render("feedback", typed(sheet, "9\n" * 10**6)))) < 5


def test_a_page_is_self_contained_and_small(everything):
    html = words("html", "key", everything)
    assert all(address.startswith("data:") for address in re.findall(r'(?:src="|url\()([^")]*)', html))
    assert "font/woff2" in html
    assert "SIL OPEN FONT LICENSE" in html
    assert len(html) < 150_000


def test_a_course_overrides_a_template_by_its_name(sheet, tmp_path):
    custom = (
        '\ufeff{% extends "document.typ" %}\r\n{% block preface %}Hi {{ sheet.name }} {{ sheet.items[0].solution }}'
    )
    (tmp_path / "sheet.typ").write_text(custom + "{% endblock %}", encoding="utf-8")
    assert f"Hi {HOSTILE} None" in words("pdf", "sheet", replace(sheet, name=HOSTILE), templates=tmp_path)


@pytest.mark.parametrize("fault", ["{{ sheet.nme }}", "{% if %}", "{{ 1|nothing }}", '{% include "gone.html" %}'])
def test_a_broken_template_is_reported_by_file_and_line(sheet, tmp_path, fault):
    (tmp_path / "key.html").write_text(f"<p>\n{fault}", encoding="utf-8")
    with pytest.raises(FileError, match=r"key\.html:2: "):
        Printer("html", templates=tmp_path).render("key", sheet)


def test_markdown_links_to_the_figures_that_come_with_it(sheet):
    files = Printer("markdown").files("sheet", sheet, "ada")
    assert [*re.findall(r"\]\((.*?)\)", files["ada.md"].decode()), "ada.md"] == list(files)


def test_merged_sheets_each_start_on_an_odd_page(sheet, tmp_path, monkeypatch):
    monkeypatch.setattr(merging, "BATCH", 2)
    paths = [tmp_path / f"{number}.pdf" for number in range(7)]
    for number, path in enumerate(paths):
        path.write_bytes(
            Printer().render("sheet", replace(sheet, name=f"N{number}", items=sheet.items[: 1 + number % 2]))
        )
    merging.merge_pdfs(paths, tmp_path / "all.pdf")
    merged = pages((tmp_path / "all.pdf").read_bytes())
    assert [re.search(r"N\d", page)[0] for page in merged[::2]] == [f"N{number}" for number in range(7)]
    assert [bool(page) for page in merged[1::2]] == [bool(number % 2) for number in range(7)]


@pytest.mark.parametrize(
    ("engine", "document", "name"),
    [
        ("pdflatex", "sheet", "İpek Çağrı"),
        ("pdflatex", "gallery", "Ada"),
        ("pdflatex", "feedback", HOSTILE),
        ("lualatex", "key", "Nguyễn Ольга محمد علي"),
    ],
)
def test_latex_compiles(everything, tmp_path, engine, document, name):
    if not shutil.which(engine):
        pytest.skip(f"needs {engine}")
    sheet = typed(replace(everything, name=name), HOSTILE)
    for path, content in Printer("latex").files(document, sheet, "paper").items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(content)
    run = subprocess.run(
        [engine, "-interaction=nonstopmode", "-halt-on-error", "paper"], cwd=tmp_path, capture_output=True
    )
    assert run.returncode == 0, run.stdout.decode(errors="replace")[-1500:]
    text = " ".join(pages((tmp_path / "paper.pdf").read_bytes()))
    assert "How many hypotheses are there?" in text
    assert (r"\input{x} $a_b^c$" in text) == (document == "feedback")


def test_no_page_ends_between_a_lead_in_and_its_table(sheet):
    rows = "\n".join(f"| cell {n} |" for n in range(12))
    text = "\n\n".join(f"Filler.\n\nLead-in:\n\n| Head |\n|-|\n{rows}" for _ in range(6))
    printed = pages(Printer().render("sheet", replace(sheet, items=(Item(Question("long", "Long", text, ())),))))
    assert len(printed) > 2
    assert [page.count("Lead-in") for page in printed] == [page.count("Head") for page in printed]


def test_a_key_is_typed_out_only_if_that_adds_something(sheet):
    def is_typed_out(typed, shown):
        item = replace(sheet.items[0], solution=Solution("", (Key("size", typed, shown, ()),)))
        return "typed as" in words("html", "key", replace(sheet, items=(item,)))

    assert not is_typed_out("{1, 3}", r"$\left\{1, 3\right\}$")
    assert not is_typed_out("0.25", r"$\frac{1}{4} = 0.25$")
    assert is_typed_out("{h1}", r"$\{h_1\}$")
