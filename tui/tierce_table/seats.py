"""Who sits at the table, and what each may know."""

from typing import Any, Literal

from attrs import frozen

from tierce_engine.errors import Refusal, TierceError
from tierce_engine.records import changed
from tierce_engine.scene import AnyScene, Scene
from tierce_engine.state import AnyFight, Clock, Fight, Fighter
from tierce_engine.words import fold, pick
from tierce_saves.telling import Witness


@frozen
class Seat:
    role: Literal["gm", "player", "spectator"]
    fighters: tuple[str, ...] = ()  # a player's, by id
    types_dice: bool = True
    uses_files: bool = False  # may name files on this machine

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def runs(self, fighter_id: str) -> bool:
        return self.is_gm or fighter_id in self.fighters

    def told(self, error: TierceError) -> str:
        """An error in words. A failure's details can name a hidden fighter or the host's files."""
        plain_refusal = self.is_gm or isinstance(error, Refusal)
        return str(error) if plain_refusal else "That failed, and nothing has changed. Ask the GM."

    def witness(self, fight: AnyFight) -> Witness:
        if self.is_gm:
            return Witness(fight)
        own = (fight.fighters.get(one) or fight.gone.get(one) for one in self.fighters)
        return Witness(fight, tuple(fighter.side for fighter in own if fighter))


GM = Seat("gm", uses_files=True)
SPECTATOR = Seat("spectator")


def seat_named(fight: AnyFight, name: str) -> Seat:
    """The seat of a fighter's player, or 'gm' or 'spectator'."""
    seats = {one.name: Seat("player", (one.id,)) for one in (*fight.gone.values(), *fight.fighters.values())}
    if not any(fold(name) == fold(other) for other in seats) and fold(name) in ("gm", "spectator"):
        return GM if fold(name) == "gm" else SPECTATOR
    return pick(name, seats, "fighter")


def known_scene(scene: AnyScene, seat: Seat) -> AnyScene:
    """The scene built up from what a seat knows: its own side whole, and the others as they look from outside."""
    witness = seat.witness(scene.fight)
    if witness.sides is None:
        return scene
    fight, rules = scene.known_to(witness.sides).fight, scene.rules
    fighters: dict[str, Fighter[Any, Any]] = {}
    for one in fight.fighters.values():
        if witness.knows_all_of(one):
            fighters[one.id] = one
        elif witness.sees(one):
            sheet, status = rules.outward(one, fight.options)
            fighters[one.id] = Fighter(
                id=one.id, name=one.name, side=one.side, sheet=sheet, status=status, turns=one.turns
            )
    modifiers = {
        number: modifier
        for number, modifier in fight.modifiers.items()
        if all(who in fighters for who in (modifier.on, modifier.against) if who)
    }
    known: AnyFight = Fight(
        options=fight.options,
        memory=fight.memory,
        fighters=fighters,
        clock=apparent_clock(scene, witness),
        modifiers=modifiers,
        distances=fight.distances,
        interrupted=tuple(changed(turn, pending=None) for turn in fight.interrupted),
    )
    return Scene(rules, known, quiet=True)


def apparent_clock(scene: AnyScene, witness: Witness) -> Clock:
    """The clock as a witness sees it. During a hidden fighter's turn it already shows the next turn in sight."""
    clock = scene.clock
    if clock.up not in scene or witness.sees(scene[clock.up]):
        return clock
    for turn in reversed(scene.fight.interrupted):
        if turn.up in scene and witness.sees(scene[turn.up]):
            return changed(clock, up=turn.up)
    in_sight = {one.id: one for one in scene.fighters if witness.sees(one) and not scene.rules.is_out(one)}
    for slot in scene.rules.schedule.upcoming(scene):
        if slot.who in in_sight:
            taken = clock.taken if (slot.round, slot.segment) == (clock.round, clock.segment) else {}
            return changed(clock, round=slot.round, segment=slot.segment, up=slot.who, taken={**taken, slot.who: 1})
    # No turn in sight is foreseen, so the game master seems to be thinking about one of her own.
    return changed(clock, up=min(in_sight, key=lambda who: in_sight[who].player, default=""))
