from exgen.errors import ExgenError


class RenderError(ExgenError):
    """Text that would fail, or come out wrong, in some format. `fragment` is the source at fault."""

    def __init__(self, message: str, fragment: str) -> None:
        super().__init__(message, fragment)
        self.message, self.fragment = message, fragment

    def __str__(self) -> str:
        fragment = " ".join(self.fragment.split())
        return f"{self.message} In: {fragment if len(fragment) <= 160 else fragment[:160] + '…'}"
