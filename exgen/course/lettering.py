"""A letter means the option that the student saw beside it, however the problem's options are edited afterwards."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from exgen.errors import ExgenError
from exgen.problems import Instance
from exgen.problems.instance import Scope
from exgen.problems.shown import Question
from graders import BadKey, Choice, Kind


def as_lettered(instance: Instance, shown: Question, typed_keys: Mapping[str, str]) -> Instance:
    """The instance with each choice's options in the order shown. `typed_keys` are the keys that went with those."""
    choices = {}
    for part in shown.parts:
        if part.options and isinstance(key := instance.keys.get(part.name), Choice) and key.options != part.options:
            try:
                options = _worded(part.options, typed_keys[part.name], key)
                choices[part.name] = replace(key, options=options, reference=key.value)
            except BadKey:
                raise ExgenError(
                    f"The answer to {shown.problem}, part `{part.name}`, is not among the options as students saw "
                    "them. Correct the key before you change the options' words, or reissue it."
                ) from None
    return replace(instance, values=_Lettered(instance, choices)) if choices else instance


def _worded(shown: tuple[str, ...], was_right: str, key: Choice) -> tuple[str, ...]:
    """New words in an option's place may mend a typo or say something else, so they are taken only if no mark moves."""
    if len(shown) != len(key.options):
        return shown
    before, after = ({ord(letter) - ord("A") for letter in re.findall("[A-Z]", each)} for each in (was_right, key.key))
    return tuple(
        new if old not in key.options and new not in shown and (index in before) == (index in after) else old
        for index, (old, new) in enumerate(zip(shown, key.options, strict=True))
    )


class _Lettered(Scope):
    def __init__(self, instance: Instance, choices: Mapping[str, Choice]) -> None:
        super().__init__(instance.problem, instance.seed, instance.params)
        self.choices = choices

    def key(self, part: str) -> Kind[Any]:
        return self.choices[part] if part in self.choices else super().key(part)
