"""Malediction: a Quick Contest of Will in place of a roll to hit, which no defence or DR stops (B106)."""

from collections.abc import Sequence
from fractions import Fraction

from tierce_engine import AttackSteps, Roll, Rolled, Steps, changed, roll
from tierce_gurps.combat.attack.resolve import use_weapon
from tierce_gurps.combat.attack.to_hit import Attack
from tierce_gurps.combat.rolls import SUCCESS, rule_of_16
from tierce_gurps.combat.special.afflictions import afflict, resistance_roll
from tierce_gurps.combat.special.aiming import aiming_roll
from tierce_gurps.combat.special.area import aimed_at, area_of
from tierce_gurps.combat.special.follow_ups import strike
from tierce_gurps.state import Scene


def _resisted_by(attack: Attack) -> str:
    entry = attack.mode.entry
    return entry.resist or ("HT" if entry.affliction else "Will")


def malediction_resistance(scene: Scene, attack: Attack, victim: str) -> Roll:
    return resistance_roll(scene, scene[victim], _resisted_by(attack), attack.weapon.label)._replace(margin="always")


def margin_of_victory(mine: Rolled, theirs: Rolled) -> int:
    """The attacker's level counts as at most 16, or the resistance if that is higher. 0 or less is resisted."""
    level = rule_of_16(mine.roll, theirs.roll)
    return SUCCESS.margin(mine.total, level) - theirs.margin if mine.success else 0


def malediction_chance(scene: Scene, attack: Attack) -> Fraction:
    theirs = list(malediction_resistance(scene, attack, attack.target).results())
    mine = aiming_roll(scene, attack).results()
    return sum((p * q for p, own in mine for q, other in theirs if margin_of_victory(own, other) > 0), Fraction(0))


class Malediction(AttackSteps[int]):
    """Each step hands on the margin of victory."""

    scene: Scene
    rolled: Rolled

    def __init__(self, scene: Scene, attack: Attack) -> None:
        super().__init__(scene)
        self.attack = attack

    def victims(self) -> Steps[Sequence[str]]:
        scene, attack = self.scene, self.attack
        self.rolled = rolled = yield from roll(aiming_roll(scene, attack))
        scene.say_roll(f"{scene[attack.attacker]} {rolled.roll.title}", rolled, "" if rolled.success else "in vain")
        scene.tally(attack.attacker, attacks=1)
        use_weapon(scene, attack)
        if attack.mode.entry.area in ("", "jet"):
            return (attack.target,)
        return list(area_of(scene, attack, aimed_at(scene, attack)).caught)

    def hit(self, victim: str) -> Steps[int | None]:
        yield from ()
        return self.rolled.margin if self.rolled.success else None

    def resist(self, victim: str, hit: int) -> Steps[int | None]:
        theirs = yield from roll(malediction_resistance(self.scene, self.attack, victim))
        margin = margin_of_victory(self.rolled, theirs)
        self.scene.say_roll(f"{self.scene[victim]} {theirs.roll.title}", theirs, "failure" if margin > 0 else "success")
        return margin if margin > 0 else None

    def apply(self, victim: str, hit: int) -> Steps[None]:
        scene, attack, mode = self.scene, self.attack, self.attack.mode
        scene.tally(attack.attacker, hits=1)
        if mode.damage.type or not mode.entry.affliction or mode.entry.on_hit:
            entry = changed(mode.entry, affliction="", resist="", ignores_dr=True)
            yield from strike(scene, attack._replace(target=victim, mode=mode._replace(entry=entry), yards=None))
        if mode.entry.affliction:
            yield from afflict(scene, attack.attacker, scene[victim], mode.entry.affliction, _resisted_by(attack), hit)
