"""Making d12 rolls: their RD, the conditions that raise it, Fumbles and Initiative."""

from collections.abc import Iterator

from tierce_engine import DEFENCE, Ask, Modifier, Roll, Rolled, Steps, ask, changed, roll, set_points, spend_points
from tierce_sagatafl.dice import DISASTROUS, EASIEST_RD, HARDEST_RD, pool
from tierce_sagatafl.options import Fighter, Options, Scene
from tierce_sagatafl.sheet import ORDINARY_SKILL
from tierce_sagatafl.weapons import MOST_DICE, Weapon

FIGHTING_ROLLS = ("attack", DEFENCE, "feint")

# AP for f-1 to F-6, by level of Warrior Reflexes.
FAILED_INITIATIVE = ((8, 6, 4, 2, 0, 0), (8, 6, 5, 3, 1, 0), (8, 7, 6, 5, 3, 1))


def pool_roll(
    scene: Scene,
    who: Fighter,
    kind: str,
    title: str,
    trait: str,
    level: int,
    *own: Modifier,
    safe: bool = False,
    edge: bool = False,
    tags: tuple[str, ...] = (),
    against: str = "",
) -> Roll:
    """A roll of one die for each point of a trait. Its target is the RD, which stays between 2 and 12."""
    label, dice = f"{trait} {level}{' + 1 die' if edge else ''} at RD", max(1, level + edge)
    base, tags = scene.options.rd, (kind, "rolls", *tags)
    rd = scene.value(who, label, base, *own, tags=tags, against=against)
    if rd.total > HARDEST_RD:
        lost = min(dice - 1, rd.total - HARDEST_RD)
        limit = Modifier(f"{lost} {'die' if lost == 1 else 'dice'} fewer, RD" if lost else "RD", cap=HARDEST_RD)
        rd, dice = changed(rd, modifiers=(*rd.modifiers, limit), total=HARDEST_RD), dice - lost
    elif rd.total < EASIEST_RD:
        rd = changed(rd, modifiers=(*rd.modifiers, Modifier("lowest RD", fixed=EASIEST_RD)), total=EASIEST_RD)
    return Roll(who.id, kind, title, pool(dice, safe), rd, "success")


def successes(rolled: Rolled) -> int:
    return max(0, rolled.total)


def wound_penalty(fighter: Fighter, options: Options) -> int:
    return max(0, sum(fighter.status.wounds >= step for step in options.wound_steps) - fighter.sheet.toughness)


def conditions(fighter: Fighter, options: Options) -> Iterator[Modifier]:
    status = fighter.status
    if status.wounds and (penalty := wound_penalty(fighter, options)):
        yield Modifier("wounds", penalty, on=fighter.id, to=("rolls",))
    if status.prone:
        yield Modifier("Prone", options.prone_rd, on=fighter.id, to=FIGHTING_ROLLS, lasts="until standing")
    if status.surprised:
        yield Modifier("surprised", options.surprised_rd, on=fighter.id, to=("initiative",))


def suffers(scene: Scene, fighter: Fighter, kind: str) -> bool:
    """Whether a fighter is under an effect that lasts: `blind` or `confuse`."""
    return bool(scene.modifiers(kind, on=fighter))


def weapon_skill(fighter: Fighter, weapon: Weapon) -> tuple[str, int]:
    """An ordinary level stands in for one that the sheet lacks, until `learn_skill` has asked for it."""
    name, level = fighter.sheet.skill_with(weapon)
    return name, ORDINARY_SKILL if level is None else level


def learn_skill(scene: Scene, who: str, weapon: Weapon) -> Steps[None]:
    fighter = scene[who]
    name, level = fighter.sheet.skill_with(weapon)
    if level is None:
        prompt, numbers = f"What is {fighter}'s {name} skill?", range(MOST_DICE + 1)
        answer = yield from ask(Ask(who, "skill", prompt, default=str(ORDINARY_SKILL), numbers=numbers, gm=True))
        sheet = changed(fighter.sheet, skills={**fighter.sheet.skills, name: answer.number})
        scene.put(changed(fighter, sheet=sheet))
        scene.say(f"{fighter} has {name} {answer.number}.", known_to=scene.side_of(fighter))


def lose_points(scene: Scene, who: Fighter, ap: int, cause: str) -> None:
    """Take AP that were not spent by choice. What is not there comes off the next Round."""
    owed = ap - scene[who].points.left
    spend_points(scene, who, ap)
    later = f", {owed} of them next Round" if owed > 0 else ""
    scene.say(f"{cause} costs {who} {ap} AP{later}.", known_to=scene.side_of(who))


def fumble_cost(options: Options, rolled: Rolled) -> int:
    return -rolled.total * options.fumble_ap if rolled.total < -1 else 0


def pay_for_fumble(scene: Scene, rolled: Rolled) -> None:
    fighter = scene[rolled.roll.by]
    if ap := fumble_cost(scene.options, rolled):
        lose_points(scene, fighter, ap, "The Fumble")
    if rolled.total == DISASTROUS and not fighter.status.prone:
        scene.say(f"{scene.update(fighter, prone=True)} falls Prone.")


def initiative_roll(scene: Scene, fighter: Fighter) -> Roll:
    return pool_roll(scene, fighter, "initiative", "rolls Initiative", "Reflexes", fighter.sheet.reflexes)


def initiative(scene: Scene, fighter: Fighter) -> Steps[int]:
    """Roll for a Round's AP. The schedule adds the Bank and takes off the debt."""
    rolled = yield from roll(initiative_roll(scene, fighter))
    result, warrior, status = rolled.total, fighter.sheet.warrior_reflexes, fighter.status
    granted = 10 + result if result > 0 else FAILED_INITIATIVE[warrior][-result - 1]
    wiped = result == DISASTROUS and not warrior and fighter.points.bank
    if wiped:
        set_points(scene, fighter, bank=0)
    if status.moves or status.surprised or status.waits_out:
        scene.update(fighter, moves=0, surprised=False, waits_out=False)
    if not scene.quiet:
        bank, debt = scene[fighter].points.bank, fighter.points.debt
        sums = (f" + {bank} banked" if bank else "") + (f" - {debt} owed" if debt else "")
        total = f"{granted}{sums} = " * bool(sums) + f"{max(0, granted + bank - debt)} AP"
        lead = f"{fighter}" if scene.clock.stage == "round_start" else f"Initiative for {fighter}"
        scene.say_roll(lead, rolled, total + (" and the Bank is lost" if wiped else ""), cover="")
    return granted
