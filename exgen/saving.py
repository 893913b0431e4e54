"""Writing a file so that a crash, a full disk or a second writer leaves the old one or the new, never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which becomes `path` if all goes well."""
    draft = path.with_name(f".{os.urandom(6).hex()}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.filename in (None, str(draft)):
            error.filename = str(path)  # the name that the user knows
        raise


def save(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)
