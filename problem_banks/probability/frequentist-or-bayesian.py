from collections.abc import Mapping, Sequence
from typing import Any

Remarks = Sequence[Mapping[str, Any]]


def texts(remarks: Remarks) -> dict[str, str]:
    return {remark["name"]: remark["text"] for remark in remarks}


def beliefs(remarks: Remarks) -> tuple[str, ...]:
    return tuple(remark["name"] for remark in remarks if remark["belief"])


def rates(remarks: Remarks) -> list[str]:
    return [remark["name"] for remark in remarks if not remark["belief"]]


def uses_rule(remarks: Remarks) -> bool:
    return any("rule" in remark for remark in remarks)


def beliefs_and_uses_of_the_rule(remarks: Remarks) -> list[str]:
    return [remark["name"] for remark in remarks if remark["belief"] or "rule" in remark]
