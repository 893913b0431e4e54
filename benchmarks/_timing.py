import os
import subprocess
import sys
import time
from pathlib import Path

EXGEN = (sys.executable, "-m", "exgen")


def seconds(folder: Path, *command: str) -> float:
    """A command's time on the clock, start-up included, with compiled modules kept as they are once installed."""
    environment = os.environ | {"EXGEN_HOME": str(folder / "home"), "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    subprocess.run(command, input=b"", capture_output=True, cwd=folder, env=environment, check=True)
    return time.perf_counter() - start
