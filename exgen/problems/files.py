"""Text files, however they were saved."""

from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from exgen.errors import ExgenError

LARGEST = 1_000_000  # bytes


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(LARGEST + 1)
    if len(data) > LARGEST:
        raise ExgenError(f"{path} is larger than the limit of 1 MB.")
    return decode(data, str(path)).replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes, name: str) -> str:
    return str(_match(data, name))


def encoding_of(data: bytes, name: str) -> str:
    return _match(data, name).encoding


def _match(data: bytes, name: str) -> CharsetMatch:
    # Mathematics looks like noise to the detector, so noise is allowed and valid UTF-8 is taken at its word.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10, preemptive_behaviour=False)
    match = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset, default=None)
    if match is None:
        raise ExgenError(f"{name} is not a text file. Save it as plain text (UTF-8).")
    return match
