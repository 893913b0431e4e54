"""Text to tree: a student's answer, with what people write around one, and an author's formula."""

import re
from functools import lru_cache

from graders.errors import BadKey, Unreadable
from graders.lexer import unreadable
from graders.limits import MAX_LENGTH
from graders.parser import Parser
from graders.patterns import pattern
from graders.signs import normalise
from graders.tree import Node
from graders.vocabulary import vocabulary

_RELATION = r"&?(?:=>|<- |[<>=:]?=|[≥≤≈]|(?<!\\)(?P<weak>[~:])|\\(?:approx|simeq|sim|[gl]eq?(?:slant)?)(?![a-z]))"
_GROUP = r"\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\]|\{(?:[^{}]|\{[^{}]*+\})*+\}"
# The name of what is asked for, such as m, P(X=3 | Y), \hat{p}, |H| or "the answer". It holds no arithmetic.
_LABEL = pattern(
    rf"(?:[\s$`]|\\[(\[])*+(?P<box>\\boxed\{{)?(?!\\?(?:[Ss]um|[Pp]rod)(?![a-z])|[ΣΠ](?!_\{{?[A-Z]\b(?!\s*=)|\(\w+\)))"
    rf"(?P<name>(?:[^\W\d]|[|\\])(?:(?!\b(?:or|not)\b)[\w\s|\\'^\u0300-\u036f]|-(?=[a-z]{{3}})|\*(?=\s*[=≥])|{_GROUP})*?)??\s*{_RELATION}"
    r"|\s*\\text\{[^{}]*[:=]\s*\}|\[1\] "  # the last as R prints a number
)
_HEDGE = pattern(
    r"\s*(?:(?:it|(?:the )?(?:answer|result|probability|bound|sample size|VC[- ]?dim(?:ension)?)) is\s+)?"
    r"(?:(?:about|approximately|approx\.?|roughly|exactly|at least|at most)\s)?",
    re.IGNORECASE,
)
_BARE = pattern(r"[-+*/^()!\w,. ]*+(?<![,.* ])")
_BOUNDED = pattern(r"(?:<=|≤|\\leq?\s)\s*([A-Za-z])$")  # 280 <= m
_CLOSINGS = ("\\\\", "\\)", "\\]", "\\,", "\\;", "\\ ", "\\text{.}", *" \t\r\n$`.…,;")
_EQUALS = pattern(r"(?<![<>!=])=(?![=>])|≈|\\approx| or ")
_AFTERTHOUGHT = pattern(r"\(([=≈][^()]*+)\)$")  # 3/8 (= 0.375)
_MOST_STEPS = 4
_LONGEST_LABEL = 120


def _limited(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"This is too long: the limit is {MAX_LENGTH} characters.", "too-long")
    return normalise(text)


def read_answer(text: str, names: tuple[str, ...] = (), log: str = "e", whole: bool = False) -> Node:
    """A student's answer as a tree, or `Unreadable`. A leading `m >=` and a closing full stop are dropped."""
    text, start = _limited(text), 0
    if not _BARE.fullmatch(text):
        text, start = _unwrapped(text, names)
    elif " " in text and (hedge := _HEDGE.match(text, start)):
        start = hedge.end()
    return Parser(text, start, names, log, False, whole).parse()


def steps_in(text: str) -> list[str]:
    """The sides of `p = 3/8 = 0.375`, without its label. Text with too many is left whole."""
    bare, start = _unwrapped(_limited(text), ())
    steps = _EQUALS.split(_AFTERTHOUGHT.sub(r"\1", bare[start:]), _MOST_STEPS)
    return steps if len(steps) <= _MOST_STEPS else [text]


def _unwrapped(text: str, names: tuple[str, ...]) -> tuple[str, int]:
    """The text without what follows the answer, and where the answer starts."""
    start, end = 0, len(text)
    while text.endswith(_CLOSINGS, 0, end):
        end -= next(len(closing) for closing in _CLOSINGS if text.endswith(closing, 0, end))
    text = text[:end]
    for mark in ('"', "**"):  # quoted, or bold in Markdown
        if text.startswith(mark) and text.endswith(mark):
            text, start = text.removesuffix(mark), len(mark)
    for _ in range(2):  # "Answer: m = 3"
        label = _LABEL.match(text, start, start + _LONGEST_LABEL)
        if label and _names_the_answer(label, names):
            start = label.end()
            text = text.removesuffix("}") if label["box"] else text
    if not start and (bounded := _BOUNDED.search(text)) and bounded[1] not in vocabulary(names):
        text = text[: bounded.start()]
    if hedge := _HEDGE.match(text, start):
        start = hedge.end()
    return text, start


def _names_the_answer(label: re.Match[str], names: tuple[str, ...]) -> bool:
    """After a formula, a colon may divide and a tilde may be LaTeX's space. The e of `e: 0.3` is only a name."""
    name = label["name"] or ""
    if not label["weak"] or name.strip() == "e":
        return True
    try:
        Parser(name, 0, names, "e", False, False).parse()
    except Unreadable:
        return True
    if label["weak"] == ":" or (names and label.string[label.end("name")] == "~"):
        return False
    if names or "\\" in name:
        raise unreadable("~ has two readings. Write * to multiply, or = before a result.", label.end() - 1, "ambiguous")
    return True


@lru_cache(maxsize=4096)
def read_formula(text: str, names: tuple[str, ...] = (), log: str = "e") -> Node:
    """An author's formula as a tree, or `BadKey`."""
    try:
        return Parser(_limited(text), 0, names, log, author=True, whole=False).parse()
    except Unreadable as error:
        raise BadKey(f'Cannot read "{text[:200]}". {error}', error.code) from None
