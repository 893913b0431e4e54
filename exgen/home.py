"""Where exgen keeps what belongs to the user and not to a course: snapshots, sign-ins, a practice record."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    folder = Path(os.environ.get("EXGEN_HOME") or platformdirs.user_data_dir("exgen", appauthor=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
