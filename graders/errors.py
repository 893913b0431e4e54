"""Errors, sorted by who can put them right."""


class BadKey(ValueError):
    """The author's mistake: a reference or an option that cannot be used."""

    def __init__(self, message: str, code: str = "bad-key") -> None:
        super().__init__(message)
        self.code = code


class Unreadable(ValueError):
    """The student's text cannot be read as an answer of this kind. It costs no attempt."""

    def __init__(self, message: str, code: str = "unreadable", position: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.position = position


class Undecided(Exception):
    """Nobody's mistake: the checks ran out of precision or time, so a person must look."""
