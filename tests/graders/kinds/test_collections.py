from fractions import Fraction

import pytest

from graders import BadKey, List, Mistake, Set, Table

HALF = Fraction(1, 2)
HYPOTHESES = ("h1", "h2", "h3", "h4")
LITERALS = ("x1", "¬x1", "x2", "¬x2", "x3", "¬x3")


@pytest.mark.parametrize(
    "text",
    [
        "0.5, 0.25, 0.25",
        "[1/2,1/4,1/4]",
        "p = (.5; .25; .25).",
        "1/2 1/4 1/4",
        "0,5; 0,25; 0,25",
        "0,5, 0,25, 0,25",
        "0,5 0,25 0,25",
        "0,5\t0,25\t0,25",
        "50%, 25% and 25%",
        "1/2,\n1/4,\n1/4,",
        "1/binomial(2,1), 2^-2, 1 - 3/4",
        r"$\left(\frac{1}{2},\ \frac14,\, 0.25\right)^T$",
        r"\begin{pmatrix} 0.5 \\ 0.25 \\ 0.25 \end{pmatrix}",
        "（0.5，0.25，0.25）",
    ],
)
def test_lists_as_students_type_them(text):
    assert List(reference="[p, p^2, p^2]", values={"p": HALF}, length=3).grade(text).status == "correct"


@pytest.mark.parametrize(
    "text", ["1, 2", "1, 2, 3, 4", "1,,2,3", "(1, 2, 3", "1, 2, p", "b=1, a=2, c=3", "0,5\t\t1", "[]"]
)
def test_a_list_that_cannot_be_read_costs_no_attempt(text):
    assert List(reference=[1, 2, 3], values={"p": 3}, length=3).grade(text).status == "invalid"


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("1,2,3", "1, 2, 3"),
        ("3,4", "3, 4"),
        ("0,1", "0, 1"),
        ("1 -2 3 - 4", "1, -2, -1"),
        ("1,05", "1.05"),
        ("1,5; 2,5", "1.5, 2.5"),
        ("1,5 2,5", "1.5, 2.5"),
        ("0,5", None),
        ("0,375", None),
        ("12 500", None),
        ("1,5, 2,5", None),
    ],
)
def test_with_no_declared_length_a_doubtful_comma_is_refused(text, reading):
    verdict = List(reference=[7]).grade(text)
    assert verdict.reading == reading if reading else verdict.code == "ambiguous"


def test_tolerance_is_per_entry_and_whole_numbers_are_exact():
    key = List(reference=["1/3", 1000, "ln(2)", 0])
    texts = ["0.333, 1000, 0.693, 0", "0.33, 1000, 0.693, 0", "1/3, 1001, 0.7, 0", "1/3, 1000, ln 2, 1e-9"]
    assert [key.grade(text).score * 4 for text in texts] == [4, 3, 2, 3]
    assert "entry 2; entry 3" in key.grade(texts[2]).feedback
    assert List(reference=[1000], entries="integers").grade("1000.5").status == "invalid"


@pytest.mark.parametrize(
    "text", ["+ - +", "+-+", "101", "+1,-1,+1", "(1, 0, 1)", "1 −1 1", "TFT", "yes no yes", "y = [+, -, +]"]
)
@pytest.mark.parametrize("reference", ["+ - +", [1, -1, 1], "y", "[true, 1 > 2, true]"])
def test_labels(text, reference):
    key = List(reference=reference, values={"y": (True, False, True)}, entries="labels", length=3)
    assert key.grade(text).status == "correct"


def test_feedback_never_says_which_label_is_wrong():
    key = List(reference="0110", entries="bits", length=4)
    assert key.grade("1110").feedback == key.grade("0111").feedback == "3 of 4 entries are right."
    assert key.grade("+ 0 - +").status == "invalid"
    assert List(reference=[0, 1, 0]).grade("0, 1, 1").guarded().feedback == "2 of 3 entries are right."


@pytest.mark.parametrize("entry", ["sqrt(2)^2", "e^ln(2)", "log2(4)", "sum(k=0..30, C(30,k))/2^29", "20!/19!/10"])
def test_an_entry_may_be_a_calculation(entry):
    assert List(reference=[2, "e"], rtol=0).grade(f"{entry}, e").status == "correct"


def test_entries_share_one_limit_on_work():
    assert List(reference=[1]).grade("sum(k=1..3000, 1/k), " * 100).code == "too-large"


def test_all_or_nothing_leaks_no_count():
    verdict = List(reference=[1, 2], partial=False).grade("1, 3")
    assert (verdict.status, verdict.score, verdict.feedback) == ("incorrect", 0, "")


@pytest.mark.parametrize(
    ("text", "score"),
    [("+++-", 1), ("++--", Fraction(2, 3)), ("++++", 0), ("----", 0), ("+-+-", Fraction(2, 3)), ("+--+", 0)],
)
def test_labels_earn_only_what_is_above_chance(text, score):
    assert List(reference="+ + + -", entries="labels").grade(text).score == score
    assert Table(reference="++; +-", entries="labels", rows=2, columns=2).grade(text).score == score


def test_lists_of_names():
    key = List(reference="GAT", universe=tuple("ACGT"), length=3)
    assert [key.grade(text).score for text in ("gat", "G, A, T", "G A C", "GGG")] == [1, 1, HALF, 0]
    assert List(reference="tag", values={"tag": "GAT", "A": 1}, universe=tuple("ACGT")).key == key.key
    assert List(reference=["A", "B"], universe=("A", "B", "AB")).grade("A B").status == "correct"


def test_a_named_mistake_and_a_reversed_list():
    key = List(reference="[p, 1-p]", values={"p": Fraction(1, 5)}, mistakes=(Mistake("[p, p]", "They sum to 1."),))
    assert key.grade("0.2, 0.2").guarded().feedback == "They sum to 1."
    assert (key.grade("0.8, 0.2").code, key.grade("0.8, 0.2").revealing) == ("reversed", True)


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3; 4,5,6",
        "[1 2 3; 4 5 6]",
        "[[1,2,3],[4,5,6]]",
        "M = {{1,2,3},{4,5,6}}",
        "(1,2,3) (4,5,6)",
        "[[1 2 3]\n [4 5 6]]",
        "1\t2\t3\r\n4\t5\t6\r\n",
        "1, 2, 3;\n4, 5, 6;",
        "1, 2, 3, 4, 5, 6",
        "1,0; 2,0; 3,0\n4,0; 5,0; 6,0",
        r"\begin{bmatrix}1&2&3\\4&5&6\\\end{bmatrix}",
        r"\left[\begin{array}{ccc} 1 & 2 & 3 \\ 4 & 5 & \frac{12}{2} \end{array}\right]",
    ],
)
def test_tables_as_students_type_them(text):
    assert Table(reference="[[1,2,3],[4,5,6]]", rows=2, columns=3).grade(text).status == "correct"


@pytest.mark.parametrize(
    "text", ["1, 2; 3, 4; 5, 6", "1,2,3; 4,5", "1,2,3", "1\t\t3\n4\t5\t6", "101, 110", "[[1,2],[3,4,5,6]]"]
)
def test_a_table_of_the_wrong_size_costs_no_attempt(text):
    assert Table(reference="1,2,3; 4,5,6", rows=2, columns=3).grade(text).status == "invalid"


@pytest.mark.parametrize("text", ["0,1 0,2; 0,3 0,4", "0,1, 0,2; 0,3, 0,4", "0,1; 0,2; 0,3; 0,4", "0,1\t0,2\n0,3\t0,4"])
def test_decimal_commas_in_a_table(text):
    assert Table(reference=[[0.1, 0.2], ["3/10", 0.4]], rows=2, columns=2).grade(text).status == "correct"


def test_cells_earn_their_share_and_are_named():
    key = Table(reference="joint", values={"joint": ((1, 2), (3, 4))}, rows=("$X=0$", "$X=1$"), columns=("rain", "sun"))
    verdict = key.grade("1, 2; 5, 4")
    assert (verdict.score, verdict.feedback) == (
        Fraction(3, 4),
        "3 of 4 entries are right. Check row X=1, column rain.",
    )
    assert (key.grade("1, 3; 2, 4").code, key.grade("1, 3; 2, 4").revealing) == ("transposed", True)
    assert key.layout["column_names"] == ["rain", "sun"]


@pytest.mark.parametrize("text", ["011, 101", "011 101", "0 1 1; 1 0 1", "-++; +-+"])
def test_a_table_of_bits(text):
    assert Table(reference="011; 101", rows=2, columns=3, entries="bits").grade(text).status == "correct"


@pytest.mark.parametrize(
    "text", ["{h1, h3}", "h_3 h_1", "h₁ and h₃", "H1,H3,h1", r"$\{h_{1}, h_3\}$", "VS = {h1; h3}", "h 1, h 3"]
)
def test_sets_of_names(text):
    assert Set(reference="{h1, h3}", universe=HYPOTHESES).grade(text).status == "correct"


@pytest.mark.parametrize(
    "negated", ["¬x2", "~x2", "!x_2", "not x2", "NOT(x2)", "x2'", r"\neg x_2", r"\bar{x}_2", "x̄₂", "-x2"]
)
def test_negated_literals(negated):
    key = Set(reference=["x1", "~x2"], universe=LITERALS)
    assert key.grade(f"x1, {negated}").status == key.grade(f"{negated} x1").status == "correct"
    assert key.grade("x1, x2").status == "partial"


def test_names_may_have_spaces_and_brackets():
    universe = ("decision trees", "trees", "none", "[1,2]", "[2,3]")
    key = Set(reference=["[1,2]"], universe=universe)
    assert key.read("decision trees trees").value == {"decision trees", "trees"}
    assert key.read("none").value == {"none"}
    assert [key.grade(text).status for text in ("[1, 2]", "{[1,2]}", "[1,3]")] == ["correct", "correct", "invalid"]


@pytest.mark.parametrize(
    ("text", "score"), [("h1", HALF), ("h1 h2 h3", HALF), ("h1 h2 h3 h4", 0), ("{}", 0), ("h1 h2", 0)]
)
def test_listing_every_name_earns_nothing(text, score):
    assert Set(reference={"h1", "h3"}, universe=HYPOTHESES).grade(text).score == score


@pytest.mark.parametrize("text", ["{}", "∅", "none", "Empty set", r"\emptyset", r"\{\}", "[]"])
def test_the_empty_set(text):
    assert (
        Set(reference=[], universe=HYPOTHESES).grade(text).status == Set(reference="{}").grade(text).status == "correct"
    )


@pytest.mark.parametrize(
    "text", ["{2,3,4,5}", "5 4 3 2 2", "2..5", "{2, 3, ..., 5}", "2,…,5", "2, 3 to 5", "4/2, 3, 4 and 5"]
)
def test_sets_of_numbers(text):
    assert Set(reference="{k, k+1, k+2, k+3}", values={"k": 2}, entries="integers").grade(text).status == "correct"


@pytest.mark.parametrize("text", ["2-5", "5..2", "1..999999999", "1, 3, ..., 6", "2.5", "h1"])
def test_doubtful_sets_of_numbers(text):
    assert Set(reference="2..5", entries="integers").grade(text).status == "invalid"


def test_one_number_stands_for_one_member():
    key = Set(reference=["1/1000", "1/1001"])
    assert [key.grade(text).score for text in ("0.001", "1/1001, 1/1000", "0.001, 1, 2")] == [HALF, 1, 0]


@pytest.mark.parametrize(("reference", "key"), [("0,5", "0, 5"), ("(1,2)", "1, 2"), ("1 -2", "1, -2"), ("n/2 -1", "1")])
def test_an_authors_comma_is_never_a_decimal_point(reference, key):
    assert List(reference=reference, values={"n": 4}).key == key


def test_a_second_method_must_agree_exactly():
    key = List(reference=["1/3", "ln(4)"])
    assert key.confirms("[2/6, ln(4)]")
    assert not key.confirms(["0.3333", "ln(4)"])
    assert Set(reference=[1, HALF]).confirms([0.5, 1])


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (List, {"reference": [1, 2], "length": 3}),
        (List, {"reference": {1, 2}}),
        (List, {"reference": []}),
        (List, {"reference": "[1, q]"}),
        (List, {"reference": [HALF], "entries": "integers"}),
        (List, {"reference": [2], "entries": "labels"}),
        (List, {"reference": [1], "entries": "colours"}),
        (Set, {"reference": "h9", "universe": HYPOTHESES}),
        (Set, {"reference": [], "universe": ("h1", "h_1")}),
        (Set, {"reference": [], "universe": ("a, b", "c")}),
        (Table, {"reference": [[1, 2], [3]], "rows": 2, "columns": 2}),
    ],
)
def test_an_authors_slip_fails_at_once(kind, options):
    with pytest.raises(BadKey):
        kind(**options)
