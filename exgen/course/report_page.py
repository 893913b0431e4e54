"""Reports as one self-contained page."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from exgen.course.clock import now, show_time
from exgen.course.folder import Course
from exgen.course.report import Report
from exgen.rendering.figures import figure
from exgen.rendering.templating import environment
from exgen.saving import save


def write_report(course: Course, reports: Sequence[Report], path: Path) -> None:
    template = environment(course.root / "templates").get_template("report/report.html")
    written = show_time(now(), course.zone)
    page = template.render(course=course.title, written=written, reports=reports, histogram=_histogram)
    save(path, page.encode())


def _histogram(counts: Sequence[int]) -> Markup:
    axes = {"edges": list(range(0, 101, 10)), "x_label": "score (%)", "y_label": "students"}
    return Markup(figure({"kind": "histogram", "counts": counts, **axes}).svg())
