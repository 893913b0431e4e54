"""Intervals and their unions, as values."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from graders.real import Exact


class Span(NamedTuple):
    """An end of None is infinite, and open."""

    low: Exact | None = None
    high: Exact | None = None
    low_closed: bool = False
    high_closed: bool = False


NOTHING = Span(0, 0)

Region = Span | tuple[Span, ...]  # a union has two or more spans, in order and with gaps between them


def spans_of(region: Region) -> tuple[Span, ...]:
    return () if region == NOTHING else (region,) if isinstance(region, Span) else region


def united(spans: Iterable[Span], step: int) -> Region:
    """The one way to write a union. Spans that are `step` apart, as [1, 2] and [3, 4] are in whole numbers, join."""
    joined: list[Span] = []
    present = (span for span in spans if span != NOTHING)
    for span in sorted(present, key=lambda span: (span.low is not None, span.low or 0, not span.low_closed)):
        last = joined[-1] if joined else None
        if last is None or _is_apart(last, span, step):
            joined.append(span)
        elif last.high is not None and (span.high is None or (span.high, span.high_closed) > (last.high, False)):
            closed = span.high_closed or (span.high == last.high and last.high_closed)
            joined[-1] = last._replace(high=span.high, high_closed=closed)
    return tuple(joined) if len(joined) > 1 else joined[0] if joined else NOTHING


def _is_apart(first: Span, second: Span, step: int) -> bool:
    if first.high is None or second.low is None:
        return False
    reach = first.high + step
    return second.low > reach or (second.low == reach and not (first.high_closed or second.low_closed))


def overlap(one: Span, other: Span) -> Span:
    # At equal values, the open end is the tighter.
    lows = [(span.low, not span.low_closed) for span in (one, other) if span.low is not None]
    highs = [(span.high, span.high_closed) for span in (one, other) if span.high is not None]
    low, low_open = max(lows) if lows else (None, True)
    high, high_closed = min(highs) if highs else (None, False)
    return Span(low, high, not low_open, high_closed)


def bracketed(span: Span, show: Callable[[Exact], str], infinity: str, left: str, right: str) -> str:
    low, high = (
        f"-{infinity}" if span.low is None else show(span.low),
        infinity if span.high is None else show(span.high),
    )
    return f"{left}{'[' if span.low_closed else '('}{low}, {high}{right}{']' if span.high_closed else ')'}"
