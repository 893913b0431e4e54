"""Words around a number. Only those that cannot change its value are known here, and any other is refused."""

import re

from graders.patterns import pattern

# Each is one whole thing. A measure such as bits, pairs or days converts into another, so a part must declare it.
_THINGS = (
    r"(?i:(?:(?:training|labell?ed|distinct|different|possible|data|membership|equivalence|coin)\s+)?"
    "(?:(?:mistake|error|example|sample|instance|point|observation|trial|round|step|iteration|update|question|test"
    "|concept|function|classifier|expert|label|labell?ing|pattern|behaviou?r|literal|clause|term|conjunction|variable"
    "|parameter|feature|weight|way|outcome|combination|set|subset|element|item|value|coin|flip|roll|draw|head|tail"
    "|card|ball|game|patient|student|neighbou?r|time)s?"
    "|(?:class|toss|success|guess)(?:es)?|(?:quer|dichotom|possibilit)(?:y|ies)|hypothes[ie]s|people))"
)
_NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_TYPESET = pattern(r"(?:\\[,;: ]|[~\s])*+\\(?:text(?:rm)?|mathrm)\{([A-Za-z ]+)\}(?=[\s$.]*$)")
_END = r"(?=[\s$.]*$)"
_ACCURACY = r"(?:to )?\d{1,2} ?(?:s\.? ?f|d\.? ?p|sig\.? figs?|significant (?:figures|digits)|decimal places?)\.?"
_REMARK = pattern(rf"(?:,? \({_ACCURACY}\)|,? (?=to ){_ACCURACY}| or more){_END}", re.IGNORECASE)
_ROUNDED = pattern(rf"((?:^|[=≥]) ?\d+) \(round(?:ed|ing) (?:up|down)\){_END}")  # 198.1 (rounded up) is not 198.1
_OVER = pattern(r"(\d+) (over|out of) (\d+)")
_LONGEST = 400


def without_words(text: str, unit: str, counts: bool) -> str:
    """The text less a closing remark and its unit. Where it `counts`, a noun may stand for an undeclared unit."""
    if len(text) > _LONGEST:
        return text
    text = _TYPESET.sub(r" \1", text.replace("per cent", "%"))
    text = _ROUNDED.sub(r"\1", _REMARK.sub("", text))
    if unit or counts:
        noun = _THINGS if not unit else re.escape(unit) + "?" * (len(unit) > 3 and unit.endswith("s"))
        text = re.sub(rf"(?<=\S)\s+{noun}{_END}", "", text)
    bare = text.strip().removesuffix(".").lower()
    if (ratio := _OVER.fullmatch(bare)) and (ratio[2] == "over" or not counts):  # as a count, 7 out of 8 is 7
        return f"{ratio[1]}/{ratio[3]}"
    return str(_NUMERALS.index(bare)) if bare in _NUMERALS else text
