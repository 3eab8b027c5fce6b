"""What a fighter has in hand, which hand it is in, and who has hold of whom."""

from collections.abc import Iterable

from tierce_engine import Ask, Steps, ask, changed, listing
from tierce_gurps.figures import Arm, Mode
from tierce_gurps.status import Fighter, Grip, Scene

_HAND_OF = {"arm": "main", "hand": "main", "off-arm": "off", "off-hand": "off"}
_LEGS = ("leg", "off-leg", "foot", "off-foot")


def in_hand(fighter: Fighter) -> list[Arm]:
    arms = fighter.sheet.figures.arms
    return [arms[name] for name in fighter.status.held if name in arms]


def natural_weapons(fighter: Fighter) -> list[Arm]:
    return fighter.sheet.figures.natural


def crippled_hands(fighter: Fighter) -> set[str]:
    return {_HAND_OF[part] for part in fighter.status.crippled if part in _HAND_OF}


def useless_hands(fighter: Fighter) -> set[str]:
    return crippled_hands(fighter) | {_HAND_OF[grip.part] for grip in fighter.status.grips if grip.part in _HAND_OF}


def is_lame(fighter: Fighter) -> bool:
    return any(part in _LEGS for part in fighter.status.crippled)


def hands_of(fighter: Fighter, arm: Arm) -> set[str]:
    """The hands that hold a weapon or a shield."""
    if arm.hands != 1:
        return {"main", "off"} if arm.hands else set()
    first = next((other for other in in_hand(fighter) if not other.blocks), arm)
    return {"off"} if arm.blocks or first is not arm or "main" in crippled_hands(fighter) else {"main"}


def is_off_hand(fighter: Fighter, arm: Arm) -> bool:
    """Whether a weapon takes the off-hand penalty."""
    status = fighter.status
    if arm.hands != 1 or arm.blocks or (status.held[:1] == (arm.name,) and not status.crippled):
        return False
    return hands_of(fighter, arm) == {"off"} and not fighter.sheet.figures.has("ambidexterity")


def is_kick(arm: Arm) -> bool:
    return arm.natural and "kick" in arm.name.lower()


def is_bite(arm: Arm) -> bool:
    return arm.natural and any(word in arm.name.lower() for word in ("bite", "teeth", "fang"))


def holds_of(scene: Scene, holder: Fighter) -> list[tuple[Fighter, Grip]]:
    """Everyone whom this fighter has hold of."""
    return [(other, grip) for other in scene.fighters for grip in other.status.grips if grip.by == holder.id]


def grip_on(victim: Fighter, holder: Fighter) -> Grip | None:
    return next((grip for grip in victim.status.grips if grip.by == holder.id), None)


def in_close_combat(one: Fighter, other: Fighter) -> bool:
    if not (one.status.grips or other.status.grips):
        return False
    return any(grip and not grip.weapon for grip in (grip_on(one, other), grip_on(other, one)))


def is_pinned(fighter: Fighter) -> bool:
    return bool(fighter.status.grips) and any(grip.pinned for grip in fighter.status.grips)


def free_hands(scene: Scene, fighter: Fighter) -> int:
    busy = useless_hands(fighter).union(*(hands_of(fighter, arm) for arm in in_hand(fighter)))
    return max(0, 2 - len(busy) - sum(grip.hands for _, grip in holds_of(scene, fighter)))


def unusable(fighter: Fighter, arm: Arm) -> str:
    """Why a weapon can neither attack nor defend now."""
    status = fighter.status
    if not arm.natural:
        if arm.name in status.broken:
            return f"the {arm.label} is broken"
        if arm.name not in status.held:
            return f"the {arm.label} is {'on the ground' if arm.name in status.dropped else 'not in hand'}"
        if arm.name in status.unready:
            return f"the {arm.label} is not ready"
    if not (status.crippled or status.grips) or is_bite(arm):
        return ""
    if is_kick(arm):
        return "a leg cannot be used" if is_lame(fighter) or any(grip.part in _LEGS for grip in status.grips) else ""
    useless = useless_hands(fighter)
    if arm.natural:
        return "neither hand can be used" if len(useless) == 2 else ""
    return f"the arm that holds the {arm.label} cannot be used" if useless & hands_of(fighter, arm) else ""


def shots_left(fighter: Fighter, arm: Arm) -> int | None:
    return max(0, arm.capacity - fighter.status.fired.get(arm.name, 0)) if arm.capacity else None


def shield_bonus(fighter: Fighter) -> int:
    status = fighter.status
    db = max([arm.db for arm in in_hand(fighter) if arm.name not in status.unready], default=0)
    return db - 1 if db and status.crippled and "off" in crippled_hands(fighter) else db


def lose(scene: Scene, fighter: Fighter, arms: Iterable[Arm], *, broken: bool = False) -> list[str]:
    """Take weapons out of a fighter's hands, and return the labels of those that were there."""
    status = scene[fighter].status
    lost = {arm.name: arm.label for arm in arms if arm.name in status.held}
    if lost:
        where = {"broken": (*status.broken, *lost)} if broken else {"dropped": (*status.dropped, *lost)}
        held, unready = (tuple(name for name in names if name not in lost) for names in (status.held, status.unready))
        scene.update(fighter, held=held, unready=unready, **where)
        if status.aim_with in lost:
            scene.update(fighter, aim=0, aim_with="")
        for victim, grip in holds_of(scene, fighter):
            if grip.weapon in lost:
                let_go(scene, fighter, victim)
    return list(lost.values())


def drop(scene: Scene, fighter: Fighter, arms: Iterable[Arm]) -> None:
    if labels := lose(scene, fighter, arms):
        scene.say(f"{fighter} drops the {listing(labels)}.")


def drop_everything(scene: Scene, fighter: Fighter) -> None:
    """A shield is strapped on, so it stays."""
    strapped = [arm for arm in in_hand(scene[fighter]) if arm.guard.family == "shield" and "buckler" not in arm.label]
    drop(scene, fighter, [arm for arm in in_hand(scene[fighter]) if arm not in strapped])


def let_go(scene: Scene, holder: Fighter, victim: Fighter | None = None) -> None:
    for held, _ in holds_of(scene, holder):
        if victim is None or held.id == victim.id:
            scene.update(held, grips=tuple(grip for grip in held.status.grips if grip.by != holder.id))
            scene.say(f"{held} is out of {holder}'s grip.")


def learn_skill(scene: Scene, fighter: Fighter, mode: Mode) -> Steps[None]:
    """Ask the game master for a skill that the sheet lacks. Everyone in the group with the same sheet gets it."""
    fighter = scene[fighter]
    if mode.known or fighter.sheet.figures.skill(mode.skill) is not None:
        return
    usual = max(0, min(mode.level, 100))
    prompt = f"What is {fighter}'s {mode.skill} skill? Untrained it is {usual}."
    answer = yield from ask(Ask(fighter.id, "skill", prompt, default=str(usual), numbers=range(101), gm=True))
    sheet = changed(fighter.sheet, skills={**fighter.sheet.skills, mode.skill: answer.number})
    for other in list(scene.fighters):
        if other is fighter or (other.group and other.group == fighter.group and other.sheet == fighter.sheet):
            scene.put(changed(other, sheet=sheet))
    scene.remind(f"{fighter} has {mode.skill} {answer.number}.")
