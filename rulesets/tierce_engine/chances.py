"""Exact odds, by running a real resolver over every way that its dice can fall."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeVar

from tierce_engine.dice import Throw
from tierce_engine.scene import AnyScene
from tierce_engine.steps import Ask, Roll, Rolled, Steps

T = TypeVar("T")


def every_outcome(
    scene: AnyScene,
    steps: Callable[[AnyScene], Steps[T]],
    answer: Callable[[Ask], str] = lambda ask: "",
    branches: Callable[[Roll], bool] = lambda roll: True,
) -> Iterator[tuple[Fraction, AnyScene, T]]:
    """Run `steps` on a copy of the scene for all dice. Yields each chance, the scene after, and the return value.

    `answer` types the answers. A roll for which `branches` is false takes only its likeliest result, which keeps
    rolls that do not matter to the question from multiplying the work.
    """
    waiting: list[tuple[Fraction, tuple[Throw, ...]]] = [(Fraction(1), ())]
    while waiting:
        chance, throws = waiting.pop()
        copy = scene.draft()
        run, used = steps(copy), 0
        reply: object = None
        try:
            while True:
                request = run.send(reply)
                if isinstance(request, Ask):
                    reply = request.understand(answer(request))
                    continue
                if used == len(throws):
                    ways = sorted(request.results(), key=lambda way: way[0])
                    share, likeliest = ways.pop()
                    if branches(request):
                        waiting += ((chance * other, (*throws, rolled.throw)) for other, rolled in ways)
                        chance *= share
                    throws = (*throws, likeliest.throw)
                reply = Rolled(request, throws[used])
                copy.record(reply, typed=False)
                used += 1
        except StopIteration as done:
            yield chance, copy, done.value
