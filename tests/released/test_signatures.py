"""The rule by which a signature may grow."""

import pytest

from tests.released.interface import takes_the_same_calls

OLD = "(a, b=1, *, c=())"


@pytest.mark.parametrize("new", [OLD, "(a, b=1, d=2, *, c=())", "(a=0, b=1, *, d=2, c=(), **more)", "(a, b=1, c=())"])
def test_an_optional_parameter_may_be_added(new):
    assert takes_the_same_calls(OLD, new)


@pytest.mark.parametrize(
    "new",
    [
        "(a, d=2, b=1, *, c=())",
        "(a, b=2, *, c=())",
        "(a, b, *, c=())",
        "(a, *, b=1, c=())",
        "(a, /, b=1, *, c=())",
        "(x, b=1, *, c=())",
        "(a, b=1, *, c=(), d)",
    ],
)
def test_any_other_change_is_a_break(new):
    assert not takes_the_same_calls(OLD, new)
