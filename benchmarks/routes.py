"""Each page and API call on a real server, slowest first, in a class of 300 and one of 3,000 that has handed in."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from benchmarks.course import PROBLEMS, hand_in
from benchmarks.rush import started
from exgen.course.folder import open_course
from exgen.course.starting import start_course
from exgen.course.students import Student, enrol
from exgen.server import tokens

SIZES = (300, 3000)
API = "/api/v1/assignments"
STUDENT = ("/", "/assignments/hw1", API, f"{API}/hw1", f"{API}/hw1/answers-file", f"{API}/hw1/sheet?format=pdf")
STAFF = (
    "/staff",
    "/staff/review",
    "/staff/history?assignment=hw1&student=0000000",
    "/staff/gradebook.csv",
    "/api/v1/gradebook",
)
CALLS = {
    "/api/v1/problems/bayes-rule/draw": {"seed": 1},
    "/api/v1/problems/bayes-rule/grade": {"seed": 1, "answers": {"posterior": "1/3"}},
}


def milliseconds(client: httpx.Client, path: str) -> tuple[float, float]:
    """The median of five, and the first, which loads what the route needs. That of /staff works out every score."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        client.request("POST" if path in CALLS else "GET", path, json=CALLS.get(path)).raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
    return median(times), times[0]


def measure(root: Path, size: int) -> dict[str, tuple[float, float]]:
    start_course(root)
    (root / "assignments/hw1.yaml").write_text(f"problems: {PROBLEMS}", "utf-8")
    ids = [f"{number:07}" for number in range(size)]
    with open_course(root) as course:
        enrol(course, [Student(number=id) for id in ids])
        secrets = tokens.grant(course, [tokens.Who("student", ids[0]), tokens.Who("staff", "Benchmark")], "token")
    hand_in(root, ids)
    grade = [sys.executable, "-m", "exgen", "grade", "hw1", "in", "--format", "none"]
    subprocess.run(grade, cwd=root, capture_output=True, check=True)
    found: dict[str, tuple[float, float]] = {}
    with started(root, "-m", "exgen", "serve", "--port", "0") as port:
        url = f"http://127.0.0.1:{port}"
        for secret, paths in zip(secrets, (STUDENT, (*STAFF, *CALLS)), strict=True):
            headers = {"Authorization": f"Bearer {secret}", "Origin": url}
            with httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as client:
                client.post("/signin", data={"token": secret})
                found |= {path: milliseconds(client, path) for path in paths}
    return found


def main() -> None:
    with TemporaryDirectory() as folder:
        os.environ["EXGEN_HOME"] = folder
        small, large = (measure(Path(folder, str(size)), size) for size in SIZES)
    print(f"{SIZES[0]:7,} {SIZES[1]:8,}    first  students; ms a request")
    for path in sorted(large, key=large.__getitem__, reverse=True):
        print(f"{small[path][0]:7.1f} {large[path][0]:8.1f} {large[path][1]:8.0f}  {path}")


if __name__ == "__main__":
    main()
