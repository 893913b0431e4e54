"""Errors that a user can put right. Anything else is a fault of exgen's own."""


class ExgenError(Exception):
    """A refusal whose message names the cause and, where there is one, the fix."""


class FileError(ExgenError):
    """A fault at a known place in a file that a user wrote."""

    def __init__(self, file: str, line: int, message: str) -> None:
        super().__init__(file, line, message)
        self.file, self.line, self.message = file, line, message

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"
