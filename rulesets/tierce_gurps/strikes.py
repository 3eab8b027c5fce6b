"""Carrying out one blow, from the first roll to the last consequence."""

from tierce_engine import Modifier, Roll, Rolled, Steps, ask, roll
from tierce_gurps import contests, defences, skills
from tierce_gurps.blows import Aim, Blow, attack_roll, damage_bonuses, damage_roll, judge
from tierce_gurps.criticals import after_critical_hit, critical_hit, critical_miss, hurt_by, limb_of
from tierce_gurps.deceiving import play_contest
from tierce_gurps.defences import Defence
from tierce_gurps.figures import Arm
from tierce_gurps.hands import free_hands, is_kick, learn_skill, lose
from tierce_gurps.injury import fall, keep_concentrating, stay_conscious, suffer, tire
from tierce_gurps.rolls import (
    ONE_DIE,
    SUCCESS,
    THREE_DICE,
    critical_success,
    fumbled,
    keep_footing,
    level_of,
    passes,
    score_roll,
)
from tierce_gurps.status import Grip, Scene, is_down
from tierce_gurps.tables import LOCATIONS, RANDOM_LOCATIONS, TORSO, Location
from tierce_gurps.wounds import ORDINARY, Critical, Hit


def strike(scene: Scene, blow: Blow) -> Steps[None]:
    attacker, target = scene[blow.attacker], scene[blow.target]
    if attacker.status.declared or target.status.declared:
        for owner, feint in contests.due(scene, attacker, target, helps=not (blow.mode.ranged or blow.telegraphic)):
            yield from play_contest(scene, contests.take_declared(scene, owner, feint))
    rolled = yield from roll(attack_roll(scene, blow))
    aim = judge(blow, rolled.roll, rolled.total)
    scene.say_roll(f"{attacker} {rolled.roll.title}", rolled, _outcome(aim))
    scene.tally(attacker, attacks=1)
    _use_weapon(scene, blow)
    if not aim.hits:
        if aim.critical:
            yield from critical_miss(scene, attacker, blow.arm, blow.mode, target)
        elif is_kick(blow.arm) and not blow.grapple and attacker.status.posture != "lying":
            check = score_roll(scene, scene[attacker], "dx", "balance", "rolls to stay up")
            yield from keep_footing(scene, check)
        return
    blow, hits = yield from _defend(scene, blow._replace(location=TORSO) if aim.astray else blow, aim)
    if hits:
        scene.tally(attacker, hits=1)
    if hits and blow.grapple:
        _seize(scene, blow)
        return
    for number in range(hits):
        if scene[target].status.state == "dead" and number:
            break
        yield from _land(scene, blow, aim.critical and not number)


def _outcome(aim: Aim) -> str:
    if aim.astray:
        return "it strays to the torso"
    if not aim.hits:
        return "a critical miss" if aim.critical else "a miss"
    hits = f"{aim.hits} hits" if aim.hits > 1 else "a hit"
    return hits if not aim.critical else "a critical hit" if aim.hits == 1 else f"{hits}, critical"


def _use_weapon(scene: Scene, blow: Blow) -> None:
    attacker, arm = scene[blow.attacker], blow.arm
    status = attacker.status
    if arm.name not in status.attacked_with:
        scene.update(attacker, attacked_with=(*status.attacked_with, arm.name))
    if not blow.mode.ranged:
        if arm.slow and arm.name not in status.unready:
            scene.update(attacker, unready=(*status.unready, arm.name))
        return
    if status.aim:
        scene.update(attacker, aim=0, aim_with="")
    if blow.mode.thrown:
        lose(scene, attacker, [arm])
    elif arm.capacity:
        fired = min(arm.capacity, status.fired.get(arm.name, 0) + blow.shots)
        scene.update(attacker, fired={**status.fired, arm.name: fired}, reloading=0)


def _defend(scene: Scene, blow: Blow, aim: Aim) -> Steps[tuple[Blow, int]]:
    """Returns the blow as it arrives, and how many of its hits do."""
    attacker, hits, tried = scene[blow.attacker], aim.hits, ""
    while True:
        target = scene[blow.target]
        found = defences.open_guards(scene, blow, "a critical hit" if aim.critical else "", tried)
        prompt = f"{target} may try another defence." if tried else f"{attacker} {_prompt(scene, blow, hits)}. Defence?"
        answer = yield from ask(defences.question(scene, blow, found, prompt))
        if answer.name != "none" and not (yield from _able_to_defend(scene, blow, found, answer.name)):
            return blow, hits
        if answer.name != "none" and scene[target].sheet is not target.sheet:
            found = defences.open_guards(scene, blow, tried=tried)
        defence = defences.answered(scene, blow, found, answer)
        if defence is None:
            if not (aim.critical or tried or is_down(target)):
                reason, plain = defences.helpless(target, blow), f"{target} makes no defence."
                scene.say(
                    f"{target} has no defence: {reason}." if reason else plain,
                    known_to=scene.side_of(target),
                    cover=plain,
                )
            return blow, hits
        rolled = yield from _defence_roll(scene, blow, defence)
        if rolled.success:
            everything = critical_success(rolled.total, level_of(rolled.roll))
            hits = 0 if everything else max(0, hits - 1 - rolled.margin)
        outcome = "but fails" if not rolled.success else f"but {hits} cannot be avoided" if hits else ""
        lead = f"{target} {'retreats and ' * ('retreat' in defence.flags)}{rolled.roll.title}"
        scene.say_roll(lead, rolled, outcome, cover=f"{lead}, {outcome}." if outcome else None)
        yield from _after_defence(scene, blow, defence, rolled)
        if not hits or rolled.success:
            return blow, hits
        if tried or (target.status.maneuver, target.status.option) != ("defend", "double"):
            return _arm_instead(scene, blow, defence), hits
        tried = defence.kind


def _prompt(scene: Scene, blow: Blow, hits: int) -> str:
    where = f" in the {blow.location.name}" if blow.location and blow.location is not TORSO else ""
    return f"{'grabs' if blow.grapple else 'hits'} {scene[blow.target]}{where}{f' {hits} times' if hits > 1 else ''}"


def _able_to_defend(scene: Scene, blow: Blow, found: list[defences.Guard], name: str) -> Steps[bool]:
    target = scene[blow.target]
    for arm in next(guard.arms for guard in found if guard.name == name):
        if defences.skill_is_unknown(target, arm):
            yield from learn_skill(scene, target, arm.guard)
    return not target.status.untested or (yield from stay_conscious(scene, target))


def _defence_roll(scene: Scene, blow: Blow, defence: Defence) -> Steps[Rolled]:
    target, more = scene[blow.target], []
    if "acrobatic" in defence.flags:
        level = target.sheet.figures.skill("Acrobatics") or 0
        check = scene.check(target, "acrobatics", "tumbles", SUCCESS, "Acrobatics", level, tags=("DX",))
        more.append(Modifier("acrobatic", 2 if (yield from passes(scene, check)) else -2))
    rolled = yield from roll(defences.defence_roll(scene, blow, defence, *more))
    defences.spend(scene, blow, defence)
    return rolled


def _after_defence(scene: Scene, blow: Blow, defence: Defence, rolled: Rolled) -> Steps[None]:
    attacker, target, arm = scene[blow.attacker], scene[blow.target], defence.arm
    if target.status.aim:
        scene.update(target, aim=0, aim_with="")
        scene.say(f"{target} loses the aim.", known_to=scene.side_of(target))
    yield from keep_concentrating(scene, target)
    if "feverish" in defence.flags:
        yield from tire(scene, target, 1, "feverish defence")
    if rolled.success:
        if arm and not blow.mode.ranged:
            defences.open_beats(scene, blow, arm)
        if arm and defence.kind == "parry" and not arm.natural:
            yield from _weapon_parry(scene, blow, arm)
        if not blow.mode.ranged and critical_success(rolled.total, level_of(rolled.roll)):
            yield from critical_miss(scene, attacker, blow.arm, blow.mode, target)
    elif fumbled(rolled) and scene.options.critical_tables:
        if arm is None:
            fall(scene, target)
        elif defence.kind == "block":
            scene.update(target, unready=(*target.status.unready, arm.name))
            scene.say(f"{target}'s {arm.label} needs a Ready.", known_to=scene.side_of(target))
        else:
            yield from critical_miss(scene, target, arm, arm.guard, attacker, parry=True)


def _weapon_parry(scene: Scene, blow: Blow, arm: Arm) -> Steps[None]:
    """A weapon that parries may cut a bare limb, or break under a much heavier weapon."""
    attacker, defender, mode = scene[blow.attacker], scene[blow.target], arm.guard
    if blow.arm.natural and not blow.mode.ranged:
        art = Modifier(blow.mode.skill, -4 * (blow.mode.family in skills.NIMBLE))
        check = scene.check(defender, "counter", "rolls to hurt the limb", SUCCESS, mode.skill, mode.level, art)
        if (yield from passes(scene, check)):
            yield from hurt_by(scene, defender, attacker, mode.damage, limb_of(blow.arm))
    elif mode.entry.weight and (times := int(blow.mode.entry.weight / mode.entry.weight)) >= 3:
        in_six = times - 1 + {"cheap": 2, "good": 0, "fine": -1}[mode.entry.quality]
        rolled = yield from roll(Roll(defender.id, "breakage", f"rolls for the {arm.label} to hold", ONE_DIE))
        breaks = rolled.total <= in_six
        scene.say_roll(f"The {arm.label} takes a heavy blow", rolled, "it breaks" if breaks else "it holds")
        if breaks:
            lose(scene, defender, [arm], broken=True)


def _arm_instead(scene: Scene, blow: Blow, defence: Defence) -> Blow:
    """A bare hand that fails to parry a weapon may be hit in place of the target."""
    if not (defence.arm and defence.arm.natural) or blow.arm.natural or blow.mode.ranged or blow.grapple:
        return blow
    if blow.at_parrying_arm:
        return blow._replace(location=LOCATIONS["arm"])
    scene.remind("To hit that arm instead, undo and add limb.")
    return blow


def _seize(scene: Scene, blow: Blow) -> None:
    attacker, target = scene[blow.attacker], scene[blow.target]
    target = scene.update(target, grips=tuple(grip for grip in target.status.grips if grip.by != attacker.id))
    hands, weapon = (max(1, free_hands(scene, attacker)), "") if blow.arm.natural else (0, blow.arm.name)
    grip = Grip(attacker.id, (blow.location or TORSO).name, hands, weapon)
    scene.update(target, grips=(*target.status.grips, grip))
    scene.say(f"{attacker} has {target} by the {grip.part.replace('-', ' ')}.")
    scene.set_distance(attacker, target, None)


def random_location(scene: Scene, roller: str) -> Steps[Location]:
    rolled = yield from roll(Roll(roller, "location", "rolls for the hit location", THREE_DICE))
    location = RANDOM_LOCATIONS[rolled.total]
    scene.say_roll("Location", rolled, location.name.replace("-", " "))
    return location


def _land(scene: Scene, blow: Blow, critical: bool) -> Steps[None]:
    attacker, target, damage = scene[blow.attacker], scene[blow.target], blow.mode.damage
    if not damage.type:
        scene.remind(f"The effect is yours to apply{f': {damage.note}' if damage.note else ''}.")
        return
    location = blow.location or (yield from random_location(scene, attacker.id))
    row = (yield from critical_hit(scene, attacker, target, location, damage.type)) if critical else ORDINARY
    location = LOCATIONS["eye"] if row.effect == "eye" else location
    basic = yield from _basic_damage(scene, blow, row)
    hit = Hit(basic, damage.type, location, damage.divisor, row, by=attacker.id)
    yield from suffer(scene, target, hit)
    after_critical_hit(scene, target, hit)
    if damage.note:
        scene.remind(f"Yours to apply: {damage.note}.")


def _basic_damage(scene: Scene, blow: Blow, row: Critical) -> Steps[int]:
    damage, bonuses = blow.mode.damage, damage_bonuses(scene, blow).modifiers
    far = bool(blow.mode.half_damage and blow.yards and blow.yards >= blow.mode.half_damage)
    total = 6 * damage.dice + damage.adds
    if damage.dice and not row.maximum:
        rolled = yield from roll(damage_roll(scene, blow))
        total = rolled.total - sum(bonus.add for bonus in bonuses)
        if not scene.quiet:
            notes = [f"including {bonus}" for bonus in bonuses]
            notes += [f"×{damage.times}"] * (damage.times > 1) + ["halved by range"] * far
            scene.say_roll("Damage", rolled, ", ".join(notes), cover="")
    if bonuses:
        total = damage_bonuses(scene, blow, total).total
    least = int(damage.type != "cr")
    return max(least, max(least, total * damage.times) * row.times // (1 + far))
