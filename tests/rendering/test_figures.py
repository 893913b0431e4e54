import json
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from exgen.rendering import RenderError, to_html, to_text, validate
from exgen.rendering.figures import KINDS, figure, figures_in

SVG = "{http://www.w3.org/2000/svg}"


def test_every_kind_has_a_sample():
    samples = json.loads((Path(__file__).parent / "figures.json").read_text(encoding="utf-8"))
    assert {sample["kind"] for sample in samples} == KINDS.keys()


def test_a_figure_has_its_text_alternative_and_suits_a_strict_page(figure_block):
    validate(figure_block)
    (drawn,) = figures_in(figure_block)
    picture = fromstring(to_html(figure_block).replace('."></figure>', '."/></figure>'))[0]
    assert (picture.get("aria-label") or picture.get("alt")).split() == drawn.describe().split()
    assert drawn.describe() in to_text(figure_block)
    assert not [name for element in picture.iter() for name in element.attrib if name in ("style", "id")]


def test_the_terminal_gets_exact_data():
    points = {"points": [["3/8", "-1"], [2, "0.25"]], "labels": ["+", False], "names": ["A", "B"]}
    text = figure({"kind": "points", **points, "shapes": [{"halfplane": ["-1", "2", "0"]}]}).describe()
    assert "A at (3/8, −1) labelled +; B at (2, 0.25) labelled −." in text
    assert "−x + 2y ≥ 0" in text


def test_a_shape_is_described_in_the_axes_own_names():
    data = '{"kind": "points", "x_label": "a", "y_label": "b", "shapes": [{"halfplane": [1, -2, 3]}]}'
    assert "a − 2b + 3 ≥ 0" in " ".join(to_text(f"```figure\n{data}\n```").split())


def test_a_page_can_turn_a_markers_place_back_into_its_point():
    points = [(-3, 1), (2.5, 4), (0, -2)]
    svg = fromstring(figure({"kind": "points", "points": points}).svg())
    x0, x1, y0, y1, left, right, top, bottom = (
        float(svg.get(f"data-{name}")) for name in ("x0", "x1", "y0", "y1", "left", "right", "top", "bottom")
    )
    markers = svg.findall(f"{SVG}g[@class='point']")
    assert len(markers) == 3
    for marker in markers:
        x = x0 + (float(marker[0].get("cx")) - left) / (right - left) * (x1 - x0)
        y = y0 + (float(marker[0].get("cy")) - bottom) / (top - bottom) * (y1 - y0)
        assert (x, y) == pytest.approx(points[int(marker.get("data-index"))], abs=0.001)


def test_a_halfplane_is_shaded_on_its_own_side():
    drawn = figure({"kind": "points", "x": [-4, 4], "y": [-4, 4], "shapes": [{"halfplane": [0, 1, -1]}]})
    shade = fromstring(drawn.svg()).find(f".//{SVG}path[@fill-opacity]")
    heights = [float(corner.split(",")[1]) for corner in shade.get("d").strip("MZ").split()]
    assert max(heights) == drawn.frame.y(1)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_curve_stays_in_view_between_the_points(sign):
    points = [(-2, -12 * sign), (2, -12 * sign)]
    svg = fromstring(figure({"kind": "fit", "points": points, "curves": [{"coefficients": [0, 0, -3 * sign]}]}).svg())
    curve = max((path.get("d").strip("MZ").split() for path in svg.iter(f"{SVG}path")), key=len)
    peak = float(curve[len(curve) // 2].split(",")[1])
    assert 0 < peak < float(svg.get("height"))


def test_a_logos_letters_share_the_columns_information():
    logo = figure({"kind": "logo", "columns": [{"A": 2, "C": 1, "G": 1}, {"T": "1"}, dict.fromkeys("ACGT", "1/4")]})
    assert logo.describe().endswith("Position 1: A 0.25, G 0.125, C 0.125. Position 2: T 2. Position 3: empty.")


@pytest.mark.parametrize(
    "data",
    [
        {"kind": "points", "points": [[3, 3], [3, 3]]},
        {"kind": "points", "points": [["0.001", 5000], ["0.002", -90000]], "shapes": [{"line": [1, 0, 50]}]},
        {"kind": "numberline", "points": [0], "intervals": [[None, None]]},
        {"kind": "pmf", "probabilities": [0]},
        {"kind": "pmf", "probabilities": [f"1/{10**400}", 1]},
        {"kind": "histogram", "edges": [0, 1], "counts": [0]},
        {"kind": "bars", "names": ['</text><script>"&'], "values": [0]},
        {"kind": "fit", "curves": [{"coefficients": [0, 0, 0, "1e9"]}], "y": [-1, 1]},
        {"kind": "galton", "rows": 30},
    ],
)
def test_extreme_data_give_a_picture_that_fits_a_page(data):
    svg = fromstring(figure(data).svg())
    assert 0 < float(svg.get("width")) < 700
    assert 0 < float(svg.get("height")) < 700
    assert svg.find(f".//{SVG}script") is None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"kind": "points", "points": [[1, 2]], "labels": [1, 0]}, "1 points but 2 labels"),
        ({"kind": "points", "points": [[1, "two"]]}, r"points.points\[0\]\[1\]: two is not a number"),
        ({"kind": "points", "points": [[1, "nan"]]}, "nan"),
        ({"kind": "points", "points": [[9, 0]], "x": [0, 5]}, "would be hidden"),
        ({"kind": "points", "lables": []}, "The fields are"),
        ({"kind": "points", "shapes": [{"line": [0, 0, 1]}]}, "no line"),
        ({"kind": "numberline", "points": [1], "labels": ["yes"]}, "not a label"),
        ({"kind": "numberline", "x": [2, 2]}, "smaller number"),
        ({"kind": "venn", "sets": ["A", "B"], "shaded": ["101"]}, "not a region"),
        ({"kind": "tree", "branches": [{"label": r"$\neg A$"}]}, "not LaTeX"),
        ({"kind": "pmf", "probabilities": ["3/2"]}, "between 0 and 1"),
        ({"kind": "pmf", "probabilities": ["1/0"]}, "not a number"),
        ({"kind": "galton", "rows": 3, "marked": [4]}, "bins are 0 to 3"),
        ({"kind": "svg", "svg": "<svg viewBox='0 0 1 1'/>"}, "alt"),
        ({"kind": "svg", "svg": "<svg viewBox='0 0 1 1'><image href='a.png'/></svg>", "alt": "a"}, "self-contained"),
        ({"kind": "svg", "svg": "<svg viewBox='0 0 1 1'><script/></svg>", "alt": "a"}, "script"),
        ({"kind": "svg", "svg": "<svg>", "alt": "a"}, "well-formed"),
    ],
)
def test_bad_data_are_refused_with_the_reason(data, message):
    with pytest.raises(RenderError, match=message):
        figure(data)
