"""Spending a Phase: its halves, the maneuver that stays in force, and Aborting."""

from tierce_engine import Modifier, changed
from tierce_hero.character.sheet import Maneuver, Weapon
from tierce_hero.combat import maneuvers
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack.damage_classes import covers
from tierce_hero.combat.combat_values import HALF
from tierce_hero.state import Fighter, Scene, is_out
from tierce_hero.turns.speed_chart import has_phase_at, next_phase, now, segment_of

_STANCE = "maneuver"


def halves_left(scene: Scene, fighter: Fighter) -> int:
    """For a fighter who is not up and holds nothing, this looks ahead to a whole Phase."""
    status = fighter.status
    return status.halves or status.held or (0 if scene.clock.up == fighter.id else 2)


def unable(
    scene: Scene, fighter: Fighter, halves: int = 1, attack: tuple[Weapon | None, Maneuver] | None = None
) -> str | None:
    """Why a fighter cannot take an action of this length."""
    if fighter.status.stunned:
        return f"{fighter} is Stunned."
    left = halves_left(scene, fighter)
    if left < max(1, halves):
        return f"That takes a Full Phase, and {fighter} has half." if left else f"{fighter} has no Phase left."
    only = fighter.sheet.lightning_only
    if only and halves and not (attack and covers(only, *attack)) and _is_early(scene, fighter):
        return f"{fighter} is this early only for {', '.join(only)}. Type hold to act later."
    return None


def _is_early(scene: Scene, fighter: Fighter) -> bool:
    """Whether someone who is quicker but for this fighter's Lightning Reflexes has yet to act."""
    if scene.out_of_turn or scene.clock.up != fighter.id:
        return False
    quick, *ties = fighter.sheet.rank
    slow = (-fighter.sheet.dex, *ties)
    return any(
        (quick, *ties) <= other.sheet.rank < slow and has_phase_at(scene, other, now(scene))
        for other in scene.fighters
        if other.id not in scene.clock.taken and not other.hidden
    )


def spend(scene: Scene, who: str, halves: int = 2) -> Fighter:
    """Use up half a Phase, or all that is left of it."""
    left = scene[who].status.halves - halves
    if left > 0:
        return scene.update(who, halves=left, blocked=())
    scene.end_turn()
    return scene.update(who, halves=0, blocked=(), acted_at=now(scene))


def act(scene: Scene, who: str, halves: int, doing: str) -> Fighter:
    """Take an action that is not an attack, which loses whatever was waiting for one."""
    openings.lose(scene, who, f"{scene[who]} {doing}")
    return spend(scene, who, halves)


def until_next_phase(scene: Scene, who: str, modifier: Modifier) -> None:
    """Put a maneuver's DCV in force."""
    until, kind = scene.start_of_next_turn(who), modifier.kind or _STANCE
    lasts = f"until {scene[who]}'s next Phase"
    scene.add(changed(modifier, on=who, to=("dcv",), kind=kind, until=until, lasts=lasts))


def drop_maneuver(scene: Scene, who: str, reason: str) -> None:
    for modifier in openings.waiting(scene, who, (_STANCE, HALF)):
        scene.end(modifier, reason)
    scene.update(who, maneuver="", defending="no", blocks=0)


def spoil_haymaker(scene: Scene, who: str, reason: str) -> None:
    if scene[who].status.haymaker:
        scene.say(f"{scene.update(who, haymaker=None)}'s blow is spoiled: {reason}.")
        openings.lose(scene, who, f"the {maneuvers.HAYMAKER.name} is spoiled")


def moved_away(scene: Scene, who: str) -> None:
    for other in scene.fighters:
        if other.status.haymaker and other.status.haymaker.target == who:
            spoil_haymaker(scene, other.id, f"{scene[who]} has moved")


def let_go_of_held(scene: Scene, who: str) -> Fighter:
    return scene.update(who, held=0, recall="never", recall_after="")


def abort_barred(scene: Scene, fighter: Fighter) -> str:
    """Why a fighter cannot take a defensive action out of turn."""
    status, moment = fighter.status, now(scene)
    if is_out(fighter):
        return "Knocked Out"
    if status.stunned:
        return "Stunned"
    if status.surprised == "unaware":
        return "taken unawares"
    if status.held:
        return ""
    if status.halves:
        busy = any(command.actor == fighter.id for command in scene.open_actions)
        return "in the middle of an action" if busy else ""
    if status.acted_at == moment:
        return "has already acted in this Segment"
    if status.lost_at >= moment:
        return f"has Aborted, and cannot again until Segment {segment_of(status.lost_at)} is over"
    return "" if _phase_to_lose(scene, fighter) else "has no Phase to give up"


def _phase_to_lose(scene: Scene, fighter: Fighter) -> int:
    if fighter.status.haymaker:  # Aborting gives it up, and with it the claim on the Phase in which it lands
        fighter = changed(fighter, status=changed(fighter.status, haymaker=None))
    return next_phase(scene, fighter)


def abort_cost(scene: Scene, fighter: Fighter) -> str:
    if fighter.status.held:
        return "the Held Phase"
    if fighter.status.halves:
        return "this Phase"
    return f"Segment {segment_of(_phase_to_lose(scene, fighter))}"


def abort(scene: Scene, who: str) -> None:
    """Pay for a defensive action out of turn."""
    fighter = scene[who]
    status = fighter.status
    told = "uses" if status.held or status.halves else "Aborts, and gives up"
    scene.say(f"{fighter} {told} {abort_cost(scene, fighter)}.", known_to=(fighter.side,))
    if status.held or status.halves:
        let_go_of_held(scene, who)
        scene.update(who, halves=0, acted_at=now(scene), blocked=())
    else:
        scene.update(who, lost_at=_phase_to_lose(scene, fighter), blocked=())
    spoil_haymaker(scene, who, f"{fighter} defends instead")
    openings.lose(scene, who, f"{fighter} defends instead")
    drop_maneuver(scene, who, f"{fighter} Aborts")


def shake_off(scene: Scene, who: str) -> None:
    """Spend a Phase on being Stunned."""
    fighter = scene[who]
    scene.end_turn()
    if fighter.status.shaken_at == now(scene):
        scene.say(f"{scene.update(who, halves=0)} was hurt again, and stays Stunned.")
    else:
        scene.say(f"{scene.update(who, halves=0, stunned=False)} spends the Phase recovering from being Stunned.")
    openings.lose(scene, who, f"{fighter} spent the Phase Stunned")


def take_stock(scene: Scene, who: str) -> None:
    """Something has happened to the fighter who is up. End a Phase that has no choice left in it."""
    if scene.clock.up != who or scene.clock.stage != "acting":
        return
    status = scene[who].status
    if status.stunned and status.halves == 2 and not scene.out_of_turn:
        shake_off(scene, who)
    elif status.stunned or not status.halves:
        scene.end_turn()
