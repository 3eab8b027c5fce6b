"""Active defences: which are open against a blow, at what number, and what using one costs."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from tierce_engine import DEFENCE, Answer, Ask, Modifier, Option, Roll, changed, fold
from tierce_gurps import skills
from tierce_gurps.blows import Blow, is_nimble
from tierce_gurps.figures import HANDS, Arm
from tierce_gurps.hands import (
    free_hands,
    holds_of,
    in_close_combat,
    in_hand,
    is_kick,
    is_off_hand,
    is_pinned,
    natural_weapons,
    shield_bonus,
    unusable,
)
from tierce_gurps.rolls import SUCCESS, level_of, without
from tierce_gurps.status import Fighter, Opening, Scene, is_down, is_stunned

ANSWERS = ("dodge", "parry", "block", "unarmed", "none", "retreat", "drop", "acrobatic", "feverish")
_TITLES = {"dodge": "dodges", "parry": "parries", "block": "blocks"}
_FLAGS = frozenset(ANSWERS)
_NONE = Option("none", "Take the blow")


class Guard(NamedTuple):
    """A way to defend. `name` is the answer that picks it, and `kind` is dodge, parry or block."""

    name: str
    kind: str
    arms: tuple[Arm, ...] = ()  # what it can be made with
    barred: str = ""


class Defence(NamedTuple):
    """A guard as it was chosen."""

    kind: str
    arm: Arm | None
    flags: tuple[str, ...] = ()


def helpless(defender: Fighter, blow: Blow) -> str:
    """Why no defence at all is possible."""
    if is_down(defender):
        return "down"
    if defender.status.maneuver == "all-out":
        return "all-out attack"
    if is_pinned(defender):
        return "pinned"
    return "struck from behind" if blow.facing == "behind" else ""


def _is_gunfire(blow: Blow) -> bool:
    return blow.mode.ranged and (blow.mode.family in skills.FIREARMS or blow.mode.rof > 1)


def guards(scene: Scene, blow: Blow) -> list[Guard]:
    defender = scene[blow.target]
    status, figures, held = defender.status, defender.sheet.figures, in_hand(defender)
    kicked = status.maneuver == "committed" and any(
        is_kick(figures.arms[name]) for name in status.attacked_with if name in figures.arms
    )
    found = [Guard("dodge", "dodge", barred="a committed kick forbids it" if kicked else "")]
    weapons = [arm for arm in held if arm.parry.possible]
    found.append(_guard("parry", "parry", scene, blow, weapons or _bare_hands(defender)))
    if weapons and (figures.unarmed_skills or found[1].barred):
        found.append(_guard("unarmed", "parry", scene, blow, _bare_hands(defender)))
    found.append(_guard("block", "block", scene, blow, [arm for arm in held if arm.blocks]))
    return found


def _bare_hands(defender: Fighter) -> list[Arm]:
    return [arm for arm in natural_weapons(defender) if arm.parry.possible][:1]


def _guard(name: str, kind: str, scene: Scene, blow: Blow, arms: list[Arm]) -> Guard:
    if not arms:
        return Guard(name, kind, barred="no shield in hand" if kind == "block" else "nothing in hand can parry")
    reasons = [_barred(scene, blow, kind, arm) for arm in arms]
    usable = tuple(arm for arm, reason in zip(arms, reasons, strict=True) if not reason)
    return Guard(name, kind, usable, "" if usable else reasons[0])


def _barred(scene: Scene, blow: Blow, kind: str, arm: Arm) -> str:
    defender = scene[blow.target]
    status = defender.status
    if reason := unusable(defender, arm):
        return reason
    if status.maneuver == "committed" and arm.name in status.attacked_with:
        return f"the {arm.label} made a committed attack"
    if kind == "block":
        if blow.facing == "side":
            return "the shield is on the other side"
        return "one block a turn" if status.blocked else "bullets cannot be blocked" if _is_gunfire(blow) else ""
    if status.maneuver == "move-and-attack":
        return "not after Move and Attack"
    if blow.mode.ranged and not blow.mode.thrown:
        return "missiles cannot be parried"
    if arm.natural:
        return "" if free_hands(scene, defender) else "no hand is free"
    if arm.parry.unbalanced and arm.name in status.attacked_with and status.option != "unbalanced":
        return f"the {arm.label} is unbalanced, and has attacked"
    if arm.parry.fencing and blow.mode.family in skills.FLAILS:
        return "a fencing weapon cannot parry a flail"
    if not arm.close and in_close_combat(defender, scene[blow.attacker]):
        return f"the {arm.label} is too long for close combat"
    return ""


def may_retreat(scene: Scene, blow: Blow) -> bool:
    defender = scene[blow.target]
    status = defender.status
    return not (
        blow.mode.ranged
        or status.retreated not in ("", blow.attacker)
        or is_stunned(defender)
        or status.posture in ("sitting", "kneeling")
        or status.maneuver in ("move-and-attack", "committed")
        or status.option == "sprint"
        or status.grips
        or holds_of(scene, defender)
    )


def parry_skill(defender: Fighter, arm: Arm) -> tuple[str, int]:
    """The family and level of the skill that parries with a weapon."""
    if arm.natural and arm.guard.entry.level is None and arm.guard.entry.skill in ("", "DX", *_BARE):
        name, level = defender.sheet.figures.bare_parry
        return skills.family(name), level
    return arm.guard.family, arm.guard.level - arm.guard.short


_BARE = ("Karate", "Boxing", "Brawling")


def parry_of(defender: Fighter, arm: Arm) -> int:
    figures = defender.sheet.figures
    if arm.parry.is_score:
        return arm.parry.number
    return parry_skill(defender, arm)[1] // 2 + 3 + arm.parry.number + figures.reflexes + figures.level("enhancedparry")


def block_of(defender: Fighter, arm: Arm) -> int:
    figures, given = defender.sheet.figures, arm.guard.entry.block
    return arm.guard.level // 2 + 3 + figures.reflexes + figures.level("enhancedblock") if given is None else given


def guard_tags(kind: str, arm: Arm | None) -> tuple[str, ...]:
    """What a Beat can single out: the kind of defence, and what it is made with."""
    return (kind, "unarmed" if arm.natural else arm.label) if arm else (kind,)


def defence_roll(scene: Scene, blow: Blow, defence: Defence, *more: Modifier) -> Roll:
    defender, (kind, arm, flags) = scene[blow.target], defence
    own = [*more, *_from_attack(scene, blow, defender)]
    retreat = 3 if kind == "dodge" else 1
    if arm is None:
        base = defender.sheet.figures.dodge
    elif kind == "block":
        base = block_of(defender, arm)
    else:
        base, family = parry_of(defender, arm), parry_skill(defender, arm)[0]
        own += _parrying(defender, arm, family, blow)
        retreat = 3 if arm.parry.fencing or family in skills.GOOD_RETREAT else 1
    if arm and blow.mode.family in skills.FLAILS:
        own.append(Modifier("flail", -4 if kind == "parry" else -2))
    if "retreat" in flags or (defender.status.retreated == blow.attacker and not blow.mode.ranged):
        own.append(Modifier("retreat", retreat))
    if "drop" in flags:
        own.append(Modifier("dodge and drop", 3))
    if "feverish" in flags:
        own.append(Modifier("feverish", 2))
    tags = (DEFENCE, *guard_tags(kind, arm))
    level = scene.value(blow.target, kind.title(), base, *own, tags=tags, against=blow.attacker)
    if blow.telegraphic or blow.mode.ranged:
        level = without(scene, blow.target, level, "feint")
    burst = blow.shots * blow.mode.pellets > 1
    return Roll(blow.target, DEFENCE, _TITLES[kind], SUCCESS, level, "success" if burst else "never")


def _from_attack(scene: Scene, blow: Blow, defender: Fighter) -> list[Modifier]:
    found, status = [], defender.status
    if blow.facing != "side" and (db := shield_bonus(defender)) and not _is_gunfire(blow):
        found.append(Modifier("shield", db))
    if blow.deceptive:
        found.append(Modifier("deceptive", -blow.deceptive))
        if scene.options.evaluate_deceptive and status.maneuver == "evaluate" and status.focus == blow.attacker:
            found.append(Modifier("evaluate", min(status.evaluate, blow.deceptive)))
    if blow.telegraphic:
        found.append(Modifier("telegraphic", 2))
    if blow.dual:
        found.append(Modifier("two weapons", -1))
    if blow.facing != "front":
        found.append(Modifier("from the side", -2))
    if scene[blow.attacker].hidden:
        found.append(Modifier("unseen attacker", -4))
    if scene.modifiers("guard down", on=blow.target):
        feints = scene.modifiers("feint", on=defender, against=blow.attacker)
        found += (changed(feint, label=f"{feint.label}, doubled") for feint in feints)
    return found


def _parry_name(arm: Arm) -> str:
    return HANDS if arm.natural else arm.name


def _parrying(defender: Fighter, arm: Arm, family: str, blow: Blow) -> list[Modifier]:
    figures, found = defender.sheet.figures, []
    if before := defender.status.parries.count(_parry_name(arm)):
        each = 4 // (1 + arm.parry.fencing) // (1 + figures.master)
        if arm.natural and not in_hand(defender):
            before //= 2  # each hand has its own first parry
        found.append(Modifier("repeat parry", -each * before))
    if figures.encumbrance and is_nimble(arm, family):
        found.append(Modifier("encumbrance", -figures.encumbrance))
    if family != "maingauche" and is_off_hand(defender, arm):
        found.append(Modifier("off hand", -2))
    if blow.mode.ranged:
        found.append(Modifier("thrown", -2 if 0 < blow.mode.entry.weight <= 1 else -1))
    if arm.natural and not (blow.arm.natural or blow.mode.muscle == "thr" or family in skills.NIMBLE):
        found.append(Modifier("bare hand", -3))
    return found


def _expected(scene: Scene, blow: Blow, defence: Defence) -> int:
    return level_of(scene.as_known(defence_roll(scene, blow, defence)))


def chosen(scene: Scene, blow: Blow, guard: Guard, flags: tuple[str, ...]) -> Defence:
    """A guard made with the weapon that a flag names, or else with the best."""
    arms = [arm for arm in guard.arms if fold(arm.name) in flags] or guard.arms
    if len(arms) > 1:
        return max((Defence(guard.kind, arm, flags) for arm in arms), key=partial(_expected, scene, blow))
    return Defence(guard.kind, arms[0] if arms else None, flags)


def best_guard(scene: Scene, blow: Blow, open_guards: Collection[Guard]) -> Guard | None:
    """The highest number as the defender knows it. A bare hand is not put in a weapon's way for nothing."""

    def merit(guard: Guard) -> tuple[int, int]:
        defence = chosen(scene, blow, guard, ())
        arm = defence.arm
        risky = arm is not None and (arm.parry.unbalanced or (arm.natural and not blow.arm.natural))
        return _expected(scene, blow, defence), -1 if risky else bool(arm)

    return next(iter(open_guards)) if len(open_guards) == 1 else max(open_guards, key=merit, default=None)


def open_guards(scene: Scene, blow: Blow, barred: str = "", tried: str = "") -> list[Guard]:
    """Every guard, with those barred that cannot be used. `tried` is the kind that has just failed."""
    barred = barred or helpless(scene[blow.target], blow)
    if barred:
        return [Guard(kind, kind, barred=barred) for kind in ("dodge", "parry", "block", "unarmed")]
    found = guards(scene, blow)
    return [guard._replace(barred="it has been tried") if guard.kind == tried else guard for guard in found]


def usual_defence(scene: Scene, blow: Blow, tried: str = "") -> Defence | None:
    guard = best_guard(scene, blow, [guard for guard in open_guards(scene, blow, tried=tried) if not guard.barred])
    return chosen(scene, blow, guard, ()) if guard else None


def skill_is_unknown(defender: Fighter, arm: Arm) -> bool:
    """Whether the game master must give a skill before this can be defended with."""
    given = arm.guard.known or arm.parry.is_score or arm.guard.entry.block is not None
    return not given and defender.sheet.figures.skill(arm.guard.skill) is None


def question(scene: Scene, blow: Blow, found: list[Guard], prompt: str) -> Ask:
    defender, legal = scene[blow.target], [guard for guard in found if not guard.barred]
    common: tuple[str, ...] = ("retreat",) if legal and may_retreat(scene, blow) else ()
    featured = () if defender.status.retreated else common
    if scene.options.extra_effort and defender.sheet.figures.fp:
        common += ("feverish",)
    options = []
    for guard in found:
        if guard.barred:
            options.append(Option(guard.name, barred=guard.barred))
            continue
        flags = common + (_dodges(defender, blow) if guard.kind == "dodge" else ())
        if len(guard.arms) > 1:
            flags += tuple(word for arm in guard.arms if (word := fold(arm.name)) not in _FLAGS)
        help = " or ".join("bare hand" if arm.natural else arm.label for arm in guard.arms)
        if guard.arms and all(skill_is_unknown(defender, arm) for arm in guard.arms):
            options.append(Option(guard.name, f"{help}; its skill will be asked for", flags, featured))
        else:
            options.append(Option(guard.name, help, flags, featured, partial(_roll_for, scene, blow, guard)))

    def best() -> str:
        guard = best_guard(scene, blow, legal)
        return guard.name if guard else "none"

    return Ask(defender.id, DEFENCE, prompt, (*options, _NONE), choose=best)


def _dodges(defender: Fighter, blow: Blow) -> tuple[str, ...]:
    status = defender.status
    flags = ("drop",) if blow.mode.ranged and status.posture != "lying" and not is_stunned(defender) else ()
    tumbler = "acrobatics" in defender.sheet.figures.skills and not status.tumbled
    return (*flags, "acrobatic") if tumbler else flags


def _roll_for(scene: Scene, blow: Blow, guard: Guard, flags: tuple[str, ...]) -> Roll:
    return defence_roll(scene, blow, chosen(scene, blow, guard, flags))


def answered(scene: Scene, blow: Blow, found: list[Guard], answer: Answer) -> Defence | None:
    guard = next((guard for guard in found if guard.name == answer.name), None)
    return chosen(scene, blow, guard, answer.flags) if guard else None


def spend(scene: Scene, blow: Blow, defence: Defence) -> None:
    """Use a defence up, whether or not it worked."""
    status, (kind, arm, flags) = scene[blow.target].status, defence
    scene.update(
        blow.target,
        defended=True,
        parries=(*status.parries, _parry_name(arm)) if arm and kind == "parry" else status.parries,
        blocked=status.blocked or kind == "block",
        retreated=blow.attacker if "retreat" in flags else status.retreated,
        tumbled=status.tumbled or "acrobatic" in flags,
        posture="lying" if "drop" in flags else status.posture,
    )


def open_beats(scene: Scene, blow: Blow, arm: Arm) -> None:
    """A parry or block has worked, so each of the two may Beat the other's weapon with their own."""
    for who, foe, mine, theirs in (
        (blow.attacker, blow.target, blow.arm.name, arm.name),
        (blow.target, blow.attacker, arm.name, blow.arm.name),
    ):
        fighter = scene[who]
        older = (o for o in fighter.status.openings if (o.foe, o.mine, o.theirs) != (foe, mine, theirs))
        scene.update(who, openings=(Opening(foe, mine, theirs, fighter.turns + 1), *older))
