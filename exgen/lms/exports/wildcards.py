r"""A range of decimals as text patterns, for Moodle, whose numerical box takes 12/5 for 12 with the unit "/5".

In a pattern `*` is any text and `\*` a star, and the first pattern that matches decides. So the decimals are listed by
their first digits, after patterns that refuse whatever else a `*` could stand for.
"""

from collections.abc import Iterator

from exgen.lms.exports.forms import Box, digits
from graders.real import decade

WIDEST = 100  # no pattern counts digits, so each whole number in a range has to be listed

_FOREIGN = [f"*{sign}*" for sign in "abcdfghijklmnopqrstuvwyz/()[]%!=<>:;|_÷×·⋅∗⁄−–√π²³"]
_NATIVE = (*"ex^+-., ", r"\*")  # some spelling of a number has these, but not among its decimals


def patterns(box: Box) -> Iterator[tuple[list[str], bool]]:
    """Runs of patterns, and whether each is right. The range is rounded inward, to a thousandth of its tolerance."""
    exact = box.low == box.high
    yield [digits(box.key)], True  # the first is shown as the key
    yield ["*,000", *([] if exact else _FOREIGN)], False  # 1,000 is not 1 with a decimal comma
    for point, ending, spellings in _notations(box):
        if not exact:
            yield [f"*{point}*{sign}*{ending}" for sign in _NATIVE], False
        yield spellings, True


def roughly(mistake: Box) -> list[str]:
    """A few patterns around a mistake, for its feedback."""
    near = mistake if mistake.high - mistake.low < 4 else Box(mistake.key, mistake.key - 2, mistake.key + 2)
    places = _places(near, 0)
    return [text for side in _sides(near, places) for text in _listed(*side, places)]


def _notations(box: Box) -> Iterator[tuple[str, str, list[str]]]:
    """Each one's decimal point, ending and patterns. Those with an ending come first, as the others would refuse it."""
    places = _places(box, 3)
    sides = _sides(box, places)
    sign, low, high = sides[-1 if box.key < 0 else 0]
    powers = {len(str(each)) - 1 - places for each in (low, high, round(abs(box.key) * 10**places)) if each}
    for power in sorted(powers - {0}):
        shift = places + power
        mantissas = _listed(sign, max(low, 10**shift), min(high, 10 ** (shift + 1)), shift)
        endings = [f"e{power}", f"e{power:+03}", rf"\*10^{power}", f"x10^{power}"]
        for ending in dict.fromkeys(endings[:1] if abs(power) < 3 else endings):
            yield ".", ending, [text + ending for text in mantissas]
    plain = [text for side in sides for text in _listed(*side, places)]
    bare = [text.replace("0.", ".", 1) for text in plain if text.startswith(("0.", "-0.")) and text[-1] != "."]
    long = [text.partition(".") for text in plain] if max(powers, default=0) >= 3 else []
    grouped = [f"{int(whole):,}{point}{rest}" for whole, point, rest in long]
    if box.low == box.high:
        grouped += [text.replace(",", " ") for text in grouped] + [f"+{text}" for text in plain if box.key >= 0]
    yield ".", "", plain + bare + grouped
    yield ",", "", [text.replace(".", ",") for text in plain if "." in text[:-1]]


def _places(box: Box, finer: int) -> int:
    """So many more decimal places than show the tolerance, or an exact key."""
    if box.low == box.high:
        return finer + len(digits(box.key).partition(".")[2])
    return max(finer - decade((box.high - box.low) / 2), 0)


def _sides(box: Box, places: int) -> list[tuple[str, int, int]]:
    """The range on each side of zero that it reaches, in units of the last place."""
    low = -(-box.low.numerator * 10**places // box.low.denominator)
    high = box.high.numerator * 10**places // box.high.denominator
    return [("", max(low, 0), high)] * (high >= 0) + [("-", max(-high, 0), -low)] * (low < 0)


def _listed(sign: str, low: int, high: int, places: int) -> list[str]:
    """Patterns for the decimals from `low` to `high`, which are in units of the last of so many places.

    >>> _listed("", 198, 211, 2)
    ['2.11', '1.98*', '1.99*', '2.10*', '2.1', '2.0*', '2.', '2']
    """
    found = _shortened(_pointed(sign, [high], places)[0], "") if low <= high else []
    while low < high:
        # Whole tens are left to a pattern that is one place shorter.
        start = min(low + -low % 10, high) if places else high
        end = max(high - high % 10, start)
        for text in _pointed(sign, [*range(low, start), *range(end, high)], places):
            found += _shortened(text, "*") if text[-1] in "0." else [text + "*"]
        low, high, places = start // 10, end // 10, places - 1
    return list(dict.fromkeys(found))


def _pointed(sign: str, numbers: list[int], places: int) -> list[str]:
    padded = [str(number).zfill(places + 1) for number in numbers]
    return [f"{sign}{text[:-places]}.{text[-places:]}" if places else f"{sign}{text}." for text in padded]


def _shortened(text: str, rest: str) -> list[str]:
    """A pattern, and the number that it starts with in each shorter spelling."""
    found = [text + rest]
    while text[-1] == "0":
        found.append(text := text[:-1])
    return [*found, text[:-1]] if text[-1] == "." else found
