"""The game master's own blows, and what follows from her edits."""

from tierce_engine import Choice, Order, Refusal, Steps, choice_field, number_field, pick, target_field
from tierce_gurps.hands import let_go
from tierce_gurps.injury import go_down, lose_feints, stun, suffer
from tierce_gurps.notation import TYPES
from tierce_gurps.status import Fighter, Scene, is_down
from tierce_gurps.tables import LOCATIONS
from tierce_gurps.wounds import Hit

_TYPES = [Choice(short, long) for short, long in TYPES.items()]
_TYPES += [Choice(long.replace(" ", "-"), f"The same as {short}") for short, long in TYPES.items()]
_SHORT = {long.replace(" ", "-"): short for short, long in TYPES.items()}


class Injure(Order):
    target: str = target_field("Who is hurt")
    amount: int = number_field("How much", positional=True, required=True)
    type: str = choice_field("The type of damage; fat takes FP", _TYPES, default="cr", positional=True)
    at: str = choice_field("Hit location", list(LOCATIONS), default="torso")


class Harm(Injure):
    divisor: int = number_field("An armour divisor", 1, low=1, high=100, rare=True)


def damage(scene: Scene, order: Harm) -> Steps[None]:
    hit = Hit(order.amount, _SHORT.get(order.type, order.type), LOCATIONS[order.at], order.divisor)
    yield from suffer(scene, scene[order.target], hit)


def injure(scene: Scene, order: Injure) -> Steps[None]:
    hit = Hit(order.amount, _SHORT.get(order.type, order.type), LOCATIONS[order.at], direct=True)
    yield from suffer(scene, scene[order.target], hit)


def edited(scene: Scene, before: Fighter) -> None:
    """Apply what needs no roll. A wound that should be rolled for is given with `injure`."""
    fighter = _tidy_weapons(scene, before)
    was, now, figures = before.status, fighter.status, fighter.sheet.figures
    if now.state != was.state:
        if is_down(fighter):
            go_down(scene, fighter, now.state)
    elif now.hp < was.hp and now.hp <= -5 * figures.hp and now.state != "dead":
        go_down(scene, fighter, "dead")
    elif is_down(fighter):
        if (now.hp > max(0, was.hp) or now.fp > 0 >= was.fp) and now.hp > 0 and fighter.sheet is before.sheet:
            scene.say(f"{scene.update(fighter, state='fighting')} is back in the fight.")
    elif now.fp < was.fp and now.fp <= -figures.fp < 0:
        go_down(scene, fighter, "unconscious")
    elif fighter.mook and now.hp < min(was.hp, figures.hp) and fighter.sheet is before.sheet:
        go_down(scene, fighter, "out")
    elif now.stunned and not was.stunned:
        stun(scene, fighter)
    elif now.surprised and not was.surprised:
        lose_feints(scene, fighter, f"{fighter} is stunned")
    if now.hp <= -figures.hp < was.hp and not is_down(scene[fighter]):
        scene.remind("set makes no death check; injure does.")
    if now.shock != was.shock:
        scene.update(fighter, shock_turn=0)


def _tidy_weapons(scene: Scene, before: Fighter) -> Fighter:
    """Spell weapons as the sheet does, forget those that are gone, and put a new first weapon in hand."""
    fighter = scene[before]
    figures, status = fighter.sheet.figures, fighter.status
    names = {name: name for name, arm in figures.arms.items() if not arm.natural}
    lists = {}
    for word in ("held", "unready", "dropped", "broken"):
        typed = [name for name in getattr(status, word) if name in names or name not in getattr(before.status, word)]
        try:
            lists[word] = tuple(dict.fromkeys(pick(name, names, "weapon") for name in typed))
        except Refusal as error:
            raise Refusal(f"{word}: {error}") from None
    if figures.at_first() != before.sheet.figures.at_first():
        lists["held"] = figures.at_first()
    for word in ("dropped", "broken"):
        fresh = [name for name in lists[word] if name not in getattr(before.status, word)]
        lists["held"] = tuple(name for name in lists["held"] if name not in fresh)
    for word in ("dropped", "broken"):
        lists[word] = tuple(name for name in lists[word] if name not in lists["held"])
    lists["unready"] = tuple(name for name in lists["unready"] if name in lists["held"])
    return scene.update(fighter, **lists)


def removed(scene: Scene, fighter: Fighter) -> None:
    let_go(scene, fighter)
    lose_feints(scene, fighter, f"{fighter} has left")
    for other in scene.fighters:
        status = other.status
        if status.focus == fighter.id:
            scene.update(other, focus="", evaluate=0, aim=0)
        if status.openings or status.declared:
            openings = tuple(opening for opening in status.openings if opening.foe != fighter.id)
            scene.update(other, openings=openings, declared=tuple(f for f in status.declared if f.target != fighter.id))
