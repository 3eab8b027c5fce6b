"""Dice and answers that are typed ahead: whose rolls they fill, and what becomes of those that are left."""

from collections.abc import Iterable
from typing import NamedTuple

from tierce_engine.api.scene import AnyScene
from tierce_engine.data.records import changed
from tierce_engine.model.state import AnyFight, TypedAhead


class Notice(NamedTuple):
    """A remark to whoever typed the line. A player gets it only if it is `about` a fighter of theirs."""

    text: str
    about: tuple[str, ...] = ()


class TypedAheadQueue:
    """All that is typed and not yet used, in the order in which it is offered."""

    def __init__(self, supplies: Iterable[TypedAhead], notices: list[Notice]) -> None:
        self.all = [supply for supply in supplies if supply.answers or supply.dice] if supplies else []
        self.notices = notices
        self._unasked: dict[str, tuple[list[TypedAhead], list[Notice]]] = {}

    def left(self) -> tuple[TypedAhead, ...]:
        return tuple(supply for supply in self.all if supply.answers or supply.dice)

    def add_earlier(self, earlier: Iterable[TypedAhead]) -> None:
        """Dice typed with an answer replace those typed ahead; dice typed at a prompt go before them."""
        fresh = {supply.fighters for supply in self.all if supply.answers and supply.dice}
        self.all += (changed(one, dice=()) if one.fighters in fresh and not one.heirs else one for one in earlier)

    def take_die(self, place: int) -> None:
        self.all[place] = changed(self.all[place], dice=self.all[place].dice[1:])

    def take_answer(self, place: int) -> None:
        self.all[place] = changed(self.all[place], answers=self.all[place].answers[1:])

    def drop(self, place: int, answers: int, why: str = "Not asked for, so not used") -> None:
        """Drop some answers. The dice that follow were meant for them, and would be misread as something else."""
        supply, dice = self.all[place], list[str]()
        self.all[place] = changed(supply, answers=supply.answers[answers:])
        for n, other in enumerate(self.all):
            if other.fighters == supply.fighters:
                dice += other.dice
                self.all[n] = changed(other, dice=())
        parts = ("; ".join(supply.answers[:answers]), dice and f"the dice {' '.join(dice)}")
        self.notices.append(Notice(f"{why}: {', nor '.join(map(str, filter(None, parts)))}.", supply.fighters or ()))

    def drop_unasked(self, actor: str = "") -> None:
        """An action is done, so the answers that it never asked for go."""
        before, told = list(self.all), len(self.notices)
        for place, supply in enumerate(self.all):
            if supply.answers:
                self.drop(place, len(supply.answers))
        dropped = [old for old, new in zip(before, self.all, strict=True) if old != new]
        self._unasked[actor] = dropped, self.notices[told:]

    def bring_back(self, actor: str) -> None:
        """This fighter's action was not done after all, so what was typed for it may be used."""
        dropped, notices = self._unasked.pop(actor, ([], []))
        self.all[:0] = dropped
        for notice in notices:
            self.notices.remove(notice)


def handed_down(fight: AnyFight, supply: TypedAhead) -> AnyFight | None:
    """The fight with a group order's unused dice given to the next member who still has the order, if any."""
    heir = next((who for who in supply.heirs if who in fight.queued), None)
    if heir is None or not supply.dice:
        return None
    order = fight.queued[heir]
    order = changed(order, supply=changed(order.supply, dice=supply.dice + order.supply.dice))
    return changed(fight, queued={**fight.queued, heir: order})


def drop_dead_orders(scene: AnyScene) -> None:
    """The fallen and the departed are skipped, and no order outlasts the fight."""
    for who in scene.fight.queued:
        if scene.clock.over or who not in scene or scene.rules.is_out(scene[who]):
            queued = dict(scene.fight.queued)
            supply, fight = queued.pop(who).supply, changed(scene.fight, queued=queued)
            scene.fight = handed_down(fight, supply) or fight
