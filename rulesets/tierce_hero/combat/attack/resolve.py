"""One attack, from the target's answer to its last consequence."""

from collections.abc import Sequence

from tierce_engine import AttackSteps, Rolled, Steps, roll
from tierce_hero.combat import maneuvers, next_action
from tierce_hero.combat.attack.damage_classes import attack_damage
from tierce_hero.combat.attack.damage_roll import classes_negated, deal_damage, roll_damage
from tierce_hero.combat.attack.maneuver_effects import apply_maneuver_effects
from tierce_hero.combat.attack.to_hit import Attack, HitResult, attack_ocv, attack_roll, is_critical_hit
from tierce_hero.combat.conditions import is_desolid
from tierce_hero.combat.defence.dive_for_cover import FAILED_DIVE_OCV
from tierce_hero.combat.defence.resolve import DefenceResult, defend
from tierce_hero.combat.defence.roll_with_a_punch import roll_with_punch
from tierce_hero.combat.injury.apply import apply_injury
from tierce_hero.combat.injury.damage import RawDamage, after_defences
from tierce_hero.combat.injury.knockback import does_knockback, knock_back
from tierce_hero.combat.maneuvers import follows_grab
from tierce_hero.combat.position import from_behind_reminder
from tierce_hero.rounding import divide
from tierce_hero.state import Scene


def resolve_attack(scene: Scene, attack: Attack) -> Steps[bool]:
    """Returns whether it hit."""
    if power := attack.power:
        from tierce_hero.powers.attacks.resolve import PowerAttack  # a fight with no powers does not pay for it

        return bool((yield from PowerAttack(scene, attack, power).resolve()))
    return bool((yield from SingleAttack(scene, attack).resolve()))


class SingleAttack(AttackSteps[HitResult]):
    """A blow or a shot at one target."""

    def __init__(self, scene: Scene, attack: Attack) -> None:
        self.scene: Scene = scene
        self.attack = attack

    def victims(self) -> Steps[Sequence[str]]:
        yield from ()
        return (self.attack.target,)

    def hit(self, victim: str) -> Steps[HitResult | None]:
        scene, attack = self.scene, self.attack
        if follows_grab(attack.maneuver):
            verb = "throws" if attack.maneuver is maneuvers.THROW else "squeezes"
            scene.say(f"{scene[attack.attacker]} {verb} {scene[victim]}.")
            result = HitResult(hit=True)
        elif attack.covered:
            return HitResult(hit=True)
        else:
            result = yield from try_to_hit(scene, attack)
        next_action.lose(scene, attack.attacker, "used")
        scene.tally(attack.attacker, attacks=1, hits=int(result.hit))
        return result if result.hit else None

    def resist(self, victim: str, hit: HitResult) -> Steps[HitResult | None]:
        yield from ()
        if self.scene.has_effects and _passes_through(self.scene, self.attack, victim):
            self.scene.say(f"It passes through {self.scene[victim]}.")
            return None
        return hit

    def apply(self, victim: str, hit: HitResult) -> Steps[None]:
        scene, attack = self.scene, self.attack
        if added := attack_damage(scene, attack):
            negated = classes_negated(scene, attack)
            raw = (
                yield from roll_damage(scene, attack, hit, added.damage.plus(-negated) if negated else added.damage)
            ).raw
            reached = yield from deal_damage(scene, attack, raw)
            fell = bool(
                reached and does_knockback(scene.options, attack) and (yield from knock_back(scene, attack, reached))
            )
            if attack.weapon is None:
                hurt_moving_attacker(scene, attack, raw, fell)
        yield from follow_hit(scene, attack)


def _passes_through(scene: Scene, attack: Attack, victim: str) -> bool:
    """Someone who is Desolidified neither touches nor is touched, unless a power says otherwise."""
    power, from_desolid, at_desolid = attack.power, is_desolid(scene[attack.attacker]), is_desolid(scene[victim])
    if from_desolid == at_desolid:
        return False
    if from_desolid:
        return not (power and power.affects_solid)
    return not (power and (power.affects_desolid or power.effect.is_mental))


def follow_hit(scene: Scene, attack: Attack) -> Steps[None]:
    """What the maneuver does besides damage, and then any Damage Shield that the attacker has touched."""
    yield from apply_maneuver_effects(scene, attack)
    if scene[attack.target].sheet.powers and not (attack.is_ranged or (attack.power and attack.power.area)):
        from tierce_hero.powers.attacks.resolve import damage_shields

        yield from damage_shields(scene, attack)


def try_to_hit(scene: Scene, attack: Attack) -> Steps[HitResult]:
    if not scene.quiet and (reminder := from_behind_reminder(scene, attack.attacker, attack.target)):
        scene.remind(f"{reminder}.")
    ocv = attack_ocv(scene, attack)
    defence = DefenceResult() if attack.is_against_dmcv else (yield from defend(scene, attack, ocv))
    if defence.stopped:
        return HitResult(hit=False)
    if defence.failed_dive:
        ocv = attack_ocv(scene, attack, FAILED_DIVE_OCV)

    rolled = yield from roll(attack_roll(scene, attack, ocv))
    critical = is_critical_hit(scene.options, rolled)
    if not scene.quiet:
        _log_attack_roll(scene, attack, rolled, critical)
    if not rolled.success:
        return HitResult(hit=False)

    rolled_with = defence.rolls_with_punch and (yield from roll_with_punch(scene, attack, ocv))
    return HitResult(hit=True, critical=critical, rolled_with=rolled_with, margin=rolled.margin)


def _log_attack_roll(scene: Scene, attack: Attack, rolled: Rolled, critical: bool) -> None:
    with_weapon = f" with {attack.weapon.name}" if attack.weapon else ""
    seen = f"{scene[attack.attacker]} attacks {scene[attack.target]}{with_weapon}"
    how = "" if attack.maneuver is maneuvers.STRIKE else f" ({attack.maneuver.name})"
    outcome = "a critical hit" if critical else "a hit" if rolled.success else "a miss"
    scene.say_roll(seen + how, rolled, outcome, cover=f"{seen}: {outcome}.")


def hurt_moving_attacker(scene: Scene, attack: Attack, raw: RawDamage, target_fell: bool) -> None:
    """An unarmed attacker takes a third of a Move By, and half of a Move Through or all if the target stays up."""
    if attack.maneuver is maneuvers.MOVE_BY:
        divisor = 3
    elif attack.maneuver is maneuvers.MOVE_THROUGH:
        target_stayed_up = scene.options.rolls_knockback and not target_fell
        divisor = 1 if target_stayed_up else 2
    else:
        return
    own = RawDamage(stun=divide(raw.stun, divisor, half_up=False), body=divide(raw.body, divisor, half_up=False))
    apply_injury(scene, attack.attacker, after_defences(scene[attack.attacker], scene.options, own))
