def proved(shattered: int, top: int, ceiling: str) -> str:
    return f"d >= {shattered}" if ceiling == "unknown" else f"[{shattered}, {top}]"


def by_models(shattered: int, blocked: int, class_size: int, ceiling: str) -> str:
    """Test the facts on the class that is free on d points and positive elsewhere, which fails on most sets."""

    def most_labellings(d: int, size: int) -> int:
        return 1 << min(d, size)

    def fits(d: int) -> bool:
        limited = most_labellings(d, blocked) < 1 << blocked
        third = {"size": most_labellings(d, d) <= class_size, "unknown": True}.get(ceiling, limited)
        return most_labellings(d, shattered) == 1 << shattered and third

    far = blocked + class_size.bit_length()
    models = list(filter(fits, range(far + 1)))
    return f"d >= {models[0]}" if far in models else f"[{models[0]}, {models[-1]}]"
