import pytest

from exgen.checking import assert_sound
from exgen.problems import catalogue, load_problem


@pytest.mark.parametrize("id", catalogue())
def test_a_short_check_finds_nothing(id):
    assert_sound(id, instances=40)


@pytest.mark.parametrize("id", catalogue())
def test_it_is_ready_to_teach_with(id):
    spec = load_problem(catalogue()[id]).spec
    assert spec.tags
    assert spec.difficulty
    assert spec.solution
    assert any(part.hints for part in spec.parts.values())
    if not spec.provenance:
        assert all(part.verify for part in spec.parts.values())
