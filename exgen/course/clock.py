"""Deadlines. People write and read them on the course's wall clock; everywhere else they are moments in UTC."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from exgen.errors import ExgenError

_WRITTEN = re.compile(
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)"
    r"(?:(?:T|,?\s+)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(AM|PM)?\s*(Z|[+-]\d\d:?\d\d)?)?",
    re.IGNORECASE,
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_NAMED = [
    re.compile(rf"^{date},?\s+(?P<year>\d{{4}})", re.IGNORECASE)
    for date in (rf"(?P<day>\d\d?)\.?\s+{_MONTH}", rf"{_MONTH}\s+(?P<day>\d\d?)")
]
_END_OF_DAY = time(23, 59, 59)


def now() -> datetime:
    return datetime.now(UTC)


def read_time(text: str, zone: ZoneInfo, *, deadline: bool = True) -> datetime:
    """A written time as a moment. Where the text leaves room, a deadline is the later moment and a start the earlier.

    >>> show_time(read_time("2027-03-10", ZoneInfo("America/New_York")), ZoneInfo("UTC"))
    '2027-03-11 04:59 UTC'
    """
    written = text.strip()
    for named in _NAMED:
        written = named.sub(lambda d: f"{d['year']}-{_MONTHS.index(d['month'].lower()) + 1}-{d['day']}", written)
    match = _WRITTEN.fullmatch(written)
    if not match:
        raise ExgenError(f"{text!r} is not a time. Write it as 2027-03-10 23:59, year first.")
    year, month, day, hour, minute, second, half, offset = match.groups()
    hours = int(hour or 0)
    if half and 1 <= hours <= 12:
        hours = hours % 12 + (12 if half.upper() == "PM" else 0)
    try:
        wall = datetime(int(year), int(month), int(day), hours, int(minute or 0), int(second or 0))
        if not 1970 < wall.year < 9000:
            raise ValueError("the year is out of range")
        if deadline and (hour is None or (second is None and wall.time() == time(23, 59))):
            wall = datetime.combine(wall, _END_OF_DAY)
        if offset:
            return datetime.fromisoformat(wall.isoformat() + offset.upper()).astimezone(UTC)
    except ValueError as error:
        raise ExgenError(f"{text!r} is not a time: {error}.") from None
    return on_the_clock(wall, zone, deadline=deadline)


def on_the_clock(wall: datetime, zone: ZoneInfo, *, deadline: bool = True) -> datetime:
    """The moment at which the zone's clocks show `wall`, unless they skip it."""
    moment = wall.replace(tzinfo=zone, fold=deadline).astimezone(UTC)
    if wall_clock(moment, zone) != wall:
        raise ExgenError(
            f"There is no {wall:%Y-%m-%d %H:%M} in {zone.key}: the clocks go forward over it. Choose another time."
        )
    return moment


def wall_clock(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None)


def days_after(moment: datetime, days: int, zone: ZoneInfo) -> datetime:
    """The same time on the clock some days on, or the later reading of it where the clocks change."""
    wall = wall_clock(moment, zone) + timedelta(days=days)
    return max(wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))


def show_time(moment: datetime, zone: ZoneInfo) -> str:
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M %Z}"
