"""Text to tree: a student's answer, with what people write around one, and an author's formula."""

import re
from functools import lru_cache

from graders.errors import BadKey, Unreadable
from graders.lexer import normalise
from graders.limits import MAX_LENGTH
from graders.parser import Parser
from graders.tree import Node

_RELATION = r"(?:=>|[<>=:]?=|[≥≤≈~:]|\\(?:approx|simeq|sim|[gl]eq?(?:slant)?)(?![a-z]))"
_GROUP = r"\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\]|\{(?:[^{}]|\{[^{}]*+\})*+\}"
# The name of what is asked for, such as m, P(X=3 | Y), \hat{p}, |H| or "the answer". It holds no arithmetic.
_LABEL = re.compile(
    rf"(?:[\s$`]|\\[(\[])*+(?P<box>\\boxed\{{)?(?!\\?(?:[Ss]um|[Pp]rod)(?![a-z])|[ΣΠ])"
    rf"(?:(?:[^\W\d]|[|\\])(?:[\w\s|\\'^\u0300-\u036f]|-(?=[a-z]{{3}})|\*(?=\s*[=≥])|{_GROUP})*?)??\s*{_RELATION}"
    r"|\s*\\text\{[^{}]*[:=]\s*\}"
)
_HEDGE = re.compile(r"\s*(?:about|approximately|approx\.?|roughly)\s", re.IGNORECASE)
_MAY_HAVE_LABEL = re.compile(r"[=≥≤≈~:\\]")
_LONGEST_LABEL = 120


def _limited(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"This is too long: the limit is {MAX_LENGTH} characters.", "too-long")
    return normalise(text)


def read_answer(text: str, names: tuple[str, ...] = (), log: str = "e", whole: bool = False) -> Node:
    """A student's answer as a tree, or `Unreadable`. A leading `m >=` and a closing full stop are dropped."""
    text, start = _limited(text), 0
    while (trimmed := text.rstrip(" \t\r\n$`.…,;").removesuffix("\\)").removesuffix("\\]")) != text:
        text = trimmed
    for mark in ('"', "**"):  # quoted, or bold in Markdown
        if text.startswith(mark) and text.endswith(mark):
            text, start = text.removesuffix(mark), len(mark)
    for _ in range(2 if _MAY_HAVE_LABEL.search(text) else 0):  # "Answer: m = 3"
        if label := _LABEL.match(text, start, start + _LONGEST_LABEL):
            start = label.end()
            text = text.removesuffix("}") if label["box"] else text
    if hedge := _HEDGE.match(text, start):
        start = hedge.end()
    return Parser(text, start, names, log, author=False, whole=whole).parse()


@lru_cache(maxsize=4096)
def read_formula(text: str, names: tuple[str, ...] = (), log: str = "e") -> Node:
    """An author's formula as a tree, or `BadKey`."""
    try:
        return Parser(_limited(text), 0, names, log, author=True, whole=False).parse()
    except Unreadable as error:
        raise BadKey(f'Cannot read "{text[:200]}". {error}') from None
