import os
import re
import select
import subprocess
import sys
from contextlib import ExitStack

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test is a student with a computer of their own, on which no line wraps."""
    folder = tmp_path_factory.mktemp("student")
    monkeypatch.setenv("EXGEN_HOME", str(folder))
    monkeypatch.setattr("exgen.cli.asking.width", lambda: 500)
    return folder


class Terminal:
    def __init__(self, process, keyboard):
        self.process, self.keyboard, self.unread = process, keyboard, ""

    def sees(self, text):
        """All that is printed up to and including this text."""
        while text not in self.unread:
            assert select.select([self.keyboard], [], [], 60)[0], self.unread
            shown = os.read(self.keyboard, 65536).decode(errors="replace")
            self.unread = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", self.unread + shown)
        before, _, self.unread = self.unread.partition(text)
        return before + text

    def types(self, prompt, keys):
        shown = self.sees(prompt)
        os.write(self.keyboard, keys.encode())
        return shown


@pytest.fixture
def terminal(tmp_path):
    """Start a command in a real terminal."""
    pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")
    with ExitStack() as stack:

        def start(*args):
            keyboard, screen = pty.openpty()
            stack.callback(os.close, keyboard)
            stack.callback(os.close, screen)
            process = subprocess.Popen(
                [sys.executable, "-m", "exgen", *args],
                cwd=tmp_path,
                env=os.environ | {"TERM": "xterm", "COLUMNS": "101", "INPUTRC": os.devnull},
                start_new_session=True,
                **dict.fromkeys(["stdin", "stdout", "stderr"], screen),
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return Terminal(process, keyboard)

        yield start
