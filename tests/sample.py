"""What the tests of several areas share: a problem in two steps, and a way to answer it with no server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from exgen.course import rules
from exgen.course.clock import now
from exgen.course.issuing import enrolled_record
from exgen.server.clerk import Clerk

CHAIN = """
title: Two steps
params:
  n: {integer: [11, 9999]}
statement: Let $n = {{ n }}$.
parts:
  double:
    prompt: What is $2n$?
    kind: integer
    reference: 2 * n
    hints: [Add it to itself., Work from the last digit.]
    mistakes:
      - {answer: n, feedback: That is half of it., reveals: true}
  more:
    prompt: Add 7.
    kind: integer
    reference: double + 7
solution: Doubling gives ${{ double }}$.
"""


def submit(course, assignment, student, answers, sheet=None, at=None):
    """Answers taken by the server's clerk, at any time that a test likes, and marked in this process."""

    async def run(_student, job, *args):
        return job(course, *args)

    rules.require_open(assignment, at := at or now())
    latest = enrolled_record(course, assignment, student, latest=False).sheet.code
    taking = Clerk(course, SimpleNamespace(run=run)).submit(assignment, student, answers, sheet or latest, at)
    with ThreadPoolExecutor(1) as thread:  # Playwright has an event loop running in the test's own
        return thread.submit(asyncio.run, taking).result()
