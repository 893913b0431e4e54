"""Writing a file so that a crash, a full disk or a second writer leaves the old one or the new, never a part."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which becomes `path` if all goes well."""
    draft = path.with_name(f".{os.urandom(6).hex()}.draft")
    try:
        if not (folder := path.parent).is_dir():
            folder.mkdir(parents=True, exist_ok=True)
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


def explained(error: OSError) -> str:
    """Which file, what went wrong and, where that is plain, what to do."""
    what = ": ".join(map(str, filter(None, (error.filename, error.strerror or error))))
    if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
        return f"{what}. Make room on the disk, then try again."
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return f"{what}. Check that its folder is open to you and that no other program holds it, then try again."
    return what
