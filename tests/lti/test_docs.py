import re
import shlex
from pathlib import Path

import pytest

from exgen.lms.lti.platforms import platforms
from tests.lti.helping import run

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["lti", "lms/canvas", "lms/moodle", "lms/blackboard", "lms/brightspace"])
def test_the_commands_of_a_page_run(host, page):
    blocks = re.findall(r"```sh\n(.*?)```", (DOCS / f"{page}.md").read_text(encoding="utf-8"), re.DOTALL)
    for line in "".join(blocks).replace("\\\n", "").splitlines():
        run(host, *shlex.split(line)[1:])
    assert len(platforms(host.course)) == 1
