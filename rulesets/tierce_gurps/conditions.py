"""What follows from wounds, posture, load and the last maneuver."""

from tierce_engine import EVERYONE, Modifier
from tierce_gurps.hands import is_lame
from tierce_gurps.status import Fighter, is_stunned
from tierce_gurps.tables import POSTURES

DEFENCES = ("defence",)
GRAPPLED = Modifier("grappled", -4, to=("DX",), kind="grappled", known_to=EVERYONE)
NEXT_TURN_ENDS = "until the end of the fighter's next turn"
NEXT_TURN = "until the fighter's next turn"


def half_up(number: int) -> int:
    return -(-number // 2)


def is_reeling(fighter: Fighter) -> bool:
    return 3 * fighter.status.hp < fighter.sheet.figures.hp


def is_tired(fighter: Fighter) -> bool:
    return 3 * fighter.status.fp < fighter.sheet.figures.fp > 0


def torso_held(fighter: Fighter) -> bool:
    return any(grip.part == "torso" for grip in fighter.status.grips)


def move_of(fighter: Fighter) -> int:
    figures, posture = fighter.sheet.figures, fighter.status.posture
    move = max(min(1, figures.move), figures.move * (5 - figures.encumbrance) // 5)
    for halved in (is_reeling(fighter), is_tired(fighter)):
        move = half_up(move) if halved else move
    return min(1, move) if posture == "lying" or is_lame(fighter) else move * POSTURES[posture].thirds // 3


def step_of(fighter: Fighter) -> int:
    return max(1, -(-move_of(fighter) // 10))


def aim_bonus(fighter: Fighter) -> int:
    status, arm = fighter.status, fighter.sheet.figures.arms.get(fighter.status.aim_with)
    if not (arm and status.aim):
        return 0
    return max((mode.entry.acc for mode in arm.modes if mode.ranged), default=0) + status.aim - 1 + status.braced


def conditions(fighter: Fighter) -> list[Modifier]:
    status, figures = fighter.status, fighter.sheet.figures
    found: list[Modifier] = []
    if status.shock:
        found.append(Modifier("shock", -status.shock, to=("DX", "IQ"), kind="shock", lasts=NEXT_TURN_ENDS))
    if is_stunned(fighter):
        found.append(Modifier("stunned", -4, to=DEFENCES, lasts="until recovered", known_to=EVERYONE))
    if status.posture != "standing":
        posture = POSTURES[status.posture]
        found.append(Modifier(status.posture, posture.attack, to=("melee",), known_to=EVERYONE))
        if posture.defence:
            found.append(Modifier(status.posture, posture.defence, to=DEFENCES, known_to=EVERYONE))
    if status.grips:
        if torso_held(fighter):
            found.append(GRAPPLED)
        found.append(Modifier("grappled", -2, to=("parry", "block"), known_to=EVERYONE))
        found.append(Modifier("grappled", -1, to=("dodge",), known_to=EVERYONE))
    if status.hp < figures.hp or status.fp < figures.fp or figures.encumbrance:
        found += _weariness(fighter)
    if figures.fit:
        found.append(Modifier("fit", figures.fit, to=("HT",)))
    if status.maneuver in ("defend", "committed", "defensive-attack"):
        found += _stance(fighter)
    if status.evaluate and status.focus:
        lasts = "on the next turn"
        found.append(
            Modifier("evaluate", status.evaluate, to=("melee",), against=status.focus, kind="evaluate", lasts=lasts)
        )
    if status.aim and status.focus and (arm := figures.arms.get(status.aim_with)):
        lasts = "on the next turn"
        found.append(
            Modifier("aim", aim_bonus(fighter), to=("ranged",), needs=(arm.label,), against=status.focus, lasts=lasts)
        )
    return found


def _weariness(fighter: Fighter) -> list[Modifier]:
    """Dodge is halved before anything else is added to it, so each halving is given as the points that it costs."""
    figures, found = fighter.sheet.figures, []
    dodge = figures.dodge
    for label, halved in (("reeling", is_reeling(fighter)), ("tired", is_tired(fighter))):
        if halved:
            found.append(Modifier(label, half_up(dodge) - dodge, to=("dodge",)))
            dodge = half_up(dodge)
    if is_tired(fighter):
        found.append(Modifier("tired", half_up(fighter.sheet.st) - fighter.sheet.st, to=("ST",)))
    if figures.encumbrance:
        found.append(Modifier("encumbrance", -min(figures.encumbrance, max(0, dodge - 1)), to=("dodge",)))
    return found


def _stance(fighter: Fighter) -> list[Modifier]:
    maneuver, option = fighter.status.maneuver, fighter.status.option
    if maneuver == "committed":
        return [Modifier("committed attack", -2, to=DEFENCES, lasts=NEXT_TURN)]
    if option not in ("dodge", "parry", "block"):
        return []
    label, bonus = ("all-out defence", 2) if maneuver == "defend" else ("defensive attack", 1)
    return [Modifier(label, bonus, to=(option,), lasts=NEXT_TURN)]
