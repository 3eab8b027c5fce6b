"""A fighter as the encounter pane and the sheet view show it, and as foes see it."""

from collections.abc import Iterator

from tierce_engine import Summary
from tierce_sagatafl import melee, tallies
from tierce_sagatafl.costs import STRIKES, ap_for
from tierce_sagatafl.defence import defences, in_hand
from tierce_sagatafl.options import Fighter, Options, Scene
from tierce_sagatafl.orders import usual_weapon
from tierce_sagatafl.rolls import suffers, wound_penalty
from tierce_sagatafl.sheet import ARMED_STRANGER, STRANGER, Sheet, Status
from tierce_sagatafl.wounds import rough_wounds


def summary(scene: Scene, fighter: Fighter) -> Summary:
    status, points, limit = fighter.status, fighter.points, scene.options.out_at
    held, word = tallies.held(scene, fighter), rough_wounds(fighter, scene.options)[0]
    fep = sum(held.values())
    numbers = {"ap": points.left, "wounds": status.wounds, "fep": fep, "cfp": status.cfp, "debt": points.debt}
    if status.state != "fighting":
        return Summary(0, limit, numbers, word, (word,))
    shown = {
        "prone": status.prone,
        "blind": suffers(scene, fighter, "blind"),
        "confused": suffers(scene, fighter, "confuse"),
        "disarmed": not status.held and usual_weapon(fighter).wielded,
        "surprised": status.surprised,
    }
    pooled = "team " if held and tallies.team_of(scene, fighter)[1:] else ""
    private = [f"{pooled}{n} FEP on {scene[target]}" for target, n in held.items()]
    if penalty := wound_penalty(fighter, scene.options):
        private.append(f"+{penalty} RD")
    if points.debt:
        private.append(f"owes {points.debt} AP")
    if status.cfp < fighter.sheet.cfp:
        private.append(f"CFP {status.cfp}")
    visible = (*(name for name, holds in shown.items() if holds), *status.marks)
    return Summary(max(0, limit - status.wounds), limit, numbers, word, visible, tuple(private), f"AP {points.left}")


def outward(fighter: Fighter, options: Options) -> tuple[Sheet, Status]:
    status, armed = fighter.status, in_hand(fighter) is not None
    sheet = ARMED_STRANGER if usual_weapon(fighter).wielded else STRANGER
    return sheet, Status(
        wounds=rough_wounds(fighter, options)[1],
        state=status.state,
        cfp=sheet.cfp,
        held="weapon" if armed else "",
        prone=status.prone,
        surprised=status.surprised,
        marks=status.marks,
    )


def describe(scene: Scene, fighter: Fighter) -> Iterator[tuple[str, str]]:
    sheet, steps, usual = fighter.sheet, scene.options.thresholds, usual_weapon(fighter)
    for weapon in sheet.arms.values():
        skill, level = sheet.skill_with(weapon)
        more = ", cutting" * weapon.cuts + ", in hand" * (weapon is in_hand(fighter))
        cost = ap_for(scene, fighter, "attack", weapon)
        yield weapon.name.capitalize(), f"{skill} {'?' if level is None else level}, d{weapon.sides}, {cost} AP{more}"
    yield "Defences", ", ".join(f"{name} {cost} AP" for name, cost in defences(scene, fighter).items()) or "none"
    trained = [action for action in (*STRIKES, "disarm") if not melee.untrained(scene, fighter.id, action)]
    costs = {action: ap_for(scene, fighter, action, usual) for action in ("feint", *trained, "charge")}
    costs |= {action: ap_for(scene, fighter, action) for action in ("step", "walk", "run", "stand", "draw")}
    yield "AP costs", ", ".join(f"{action} {cost}" for action, cost in costs.items())
    ladder = {"Minor": steps.minor, "Major": steps.major, "Incapacitating": steps.incapacitating, "kill": steps.kill}
    yield "Wounds at", ", ".join(f"{name} {step * sheet.hardiness}" for name, step in ladder.items())
    if allies := tallies.team_of(scene, fighter)[1:]:
        yield "Pools FEP with", ", ".join(map(str, allies))
