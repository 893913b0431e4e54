"""What the student's client keeps on their computer: sign-ins, and typed answers that may not have arrived."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from exgen.errors import ExgenError
from exgen.home import data_folder
from exgen.saving import replacing


@dataclass(frozen=True, slots=True)
class Account:
    url: str
    token: str = field(repr=False)
    course: str = ""
    student: str = ""

    def __str__(self) -> str:
        return f"{self.course} ({self.url})" if self.course else self.url


def origin(text: str) -> str:
    """A server's address, from any of its pages. It is refused if a token sent there could be overheard."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if parts.scheme not in ("", "http", "https") or "@" in parts.netloc or not re.fullmatch(r"[\w.:-]+", host):
            raise ValueError
    except ValueError:
        raise ExgenError("That is not a server's address. Write it like https://exgen.example.edu.") from None
    scheme = parts.scheme or ("http" if _is_loopback(host) else "https")
    place = f"[{host}]" if ":" in host else host
    place += "" if port in (None, {"http": 80, "https": 443}[scheme]) else f":{port}"
    if scheme == "http" and not _is_loopback(host):
        raise ExgenError(f"Plain HTTP would show your token and answers to the network. Use https://{place}.")
    return f"{scheme}://{place}"


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _file(folder: str, *names: str) -> Path:
    """A file each, so that two terminals do not undo each other, under a name that no server chooses."""
    return data_folder() / folder / f"{sha256(json.dumps(names).encode()).hexdigest()[:20]}.json"


def _save(path: Path, data: object) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with replacing(path) as draft:
        draft.touch(mode=0o600)
        draft.write_text(json.dumps(data), encoding="utf-8")


def save_account(account: Account) -> None:
    _save(_file("accounts", account.url), asdict(account))


def forget(account: Account) -> None:
    _file("accounts", account.url).unlink()


def accounts(named: str | None = None) -> list[Account]:
    """The sign-ins, or those with `named` in their course's title or their address. There is at least one."""
    known = []
    for path in (data_folder() / "accounts").glob("*.json"):
        with suppress(ValueError, TypeError):  # signing in again mends a damaged one
            known.append(Account(**json.loads(path.read_bytes())))
    known.sort(key=str)
    if not known:
        raise ExgenError("You are not signed in. Run `exgen login URL`, with the address that your course gave you.")
    wanted = (named or "").casefold().rstrip("/")
    exact = [each for each in known if wanted in (each.url, each.course.casefold())]
    if found := exact or [each for each in known if wanted in str(each).casefold()]:
        return found
    raise ExgenError(f"You are not signed in to `{named}`, but to: {', '.join(map(str, known))}.")


def _drafts(account: Account, assignment: str) -> Path:
    return _file("drafts", account.url, account.student, assignment)


def drafts(account: Account, assignment: str, sheet: str | None = None) -> dict[str, str]:
    """By label. Those typed for another sheet answer other numbers, and are left out."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(_drafts(account, assignment).read_bytes())
        if sheet in (None, kept["sheet"]):
            return dict(kept["answers"])
    return {}


def keep_drafts(account: Account, assignment: str, sheet: str, answers: Mapping[str, str]) -> None:
    if answers:
        _save(_drafts(account, assignment), {"sheet": sheet, "answers": answers})
    else:
        _drafts(account, assignment).unlink(missing_ok=True)
