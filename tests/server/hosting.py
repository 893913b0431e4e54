"""A sample course, and real `exgen serve` processes for it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from tempfile import TemporaryFile
from textwrap import dedent

import httpx

from exgen.course.folder import open_course
from exgen.course.issuing import issue_all
from exgen.course.students import Student, enrol
from exgen.server import tokens
from tests.sample import CHAIN

FILES = {
    "problems/chain.yaml": CHAIN.replace("[11, 9999]", "[100001, 999999]"),  # so that no key is on a page by chance
    "problems/spread.yaml": r"""
        title: A variance
        statement: Let $X \sim \mathrm{Bin}(n, p)$, so that $$P(X = k) = \binom{n}{k} p^k (1-p)^{n-k}.$$
        parts:
          variance:
            prompt: What is $\operatorname{Var}(X)$?
            kind: expression
            variables: {n: "integer:1..40", p: probability}
            reference: n*p*(1-p)
    """,
    "problems/colour.yaml": """
        title: A choice
        parts:
          sky: {prompt: The sky?, kind: choice, options: [blue, green, red], reference: blue}
    """,
    "problems/essay.yaml": """
        title: An essay
        parts:
          why: {prompt: Explain., kind: manual, reference: Any sound reason earns the marks., points: 4}
    """,
    "assignments/hw1.yaml": """
        title: Homework 1
        due: 2099-03-10 23:59
        problems: [chain, spread, colour, essay]
    """,
    "assignments/past.yaml": """
        title: Warm-up
        due: 2020-01-10 23:59
        problems: [chain]
    """,
    "assignments/exam.yaml": """
        title: The final exam
        opens: 2099-05-01 09:00
        due: 2099-05-01 12:00
        problems: [chain]
    """,
}
NAMES = {"ann": "Ann Åberg", "bob": "Bob Brown", "cy": "Cy <b>Chen</b>"}


class Host:
    """The course: students ann, bob and cy; hw1 is open, past is over, and exam has yet to open."""

    def __init__(self, root, database_url=None):
        self.root = root
        database = f"database: {database_url}" if database_url else ""
        self.write("course.yaml", f"title: Learning Theory\ntimezone: America/New_York\n{database}\n")
        for name, text in FILES.items():
            self.write(name, text)
        self.course = open_course(root)
        enrol(self.course, [Student(number=id, name=name, email=f"{id}@example.edu") for id, name in NAMES.items()])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.course.store.close()

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_name(".saving").write_text(dedent(text).lstrip(), encoding="utf-8")
        path.with_name(".saving").replace(path)

    def token(self, id, role="student", kind="token"):
        return tokens.grant(self.course, [tokens.Who(role, id)], kind)[0]

    def newcomer(self):
        """The id of a new student, for a test that shares the course with others."""
        id = f"s{os.urandom(4).hex()}"
        enrol(self.course, [Student(number=id, name=f"Student {id}")])
        return id

    def keys(self, student, assignment="hw1"):
        """Answers that are correct, by label."""
        [issued] = issue_all(self.course, self.course.assignment(assignment), [student])
        return {
            label: key.typed
            for problem, solution in zip(issued.sheet.problems, issued.solutions, strict=True)
            for label, key in zip(problem.labels, solution.keys, strict=True)
        }

    def serve(self, *args, port=0, env=None):
        return Server(self, ["--port", str(port), *args], env or {})


class Server:
    """It is listening once it is made. Leaving a `with` block stops it."""

    def __init__(self, host, args, env):
        self.host, self._log = host, TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-m", "exgen", "serve", *args],
            cwd=host.root,
            env=os.environ | env,
            stdout=subprocess.PIPE,
            stderr=self._log,
            encoding="utf-8",
        )
        found = re.search(r"http://\S+:(\d+)", self.process.stdout.readline())
        assert found, self.log
        self.url, self.port = found[0], int(found[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def stop(self, *, kill=False):
        (self.process.kill if kill else self.process.terminate)()
        with self.process, self._log:
            pass

    def client(self, **options):
        return httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False, **options)

    def api(self, id, role="student"):
        """A client of the JSON API, whose paths start after /api/v1."""
        client = self.client(headers={"Authorization": f"Bearer {self.host.token(id, role)}"})
        client.base_url = f"{self.url}/api/v1"
        return client

    @contextmanager
    def session(self, id, role="student"):
        """A client that is signed in as a browser is. Its forms need the field `csrf=client.csrf`."""
        with self.client() as client:
            home = client.post("/signin", data={"token": self.host.token(id, role)}, follow_redirects=True)
            assert home.is_success, self.log
            client.csrf = re.search(r'name="csrf" value="(\w+)"', home.text)[1]
            yield client
