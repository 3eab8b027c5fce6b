"""Brawl with every optional hook for effects, `roll` and `heal`, and a round of three segments if wanted."""

import tierce_brawl as brawl

import tierce_engine as t
from tests.table.fights import ANA, BANDITS, BO
from tierce_table.testing import Fight


def _curse(scene, order):
    scene.end_turn()
    scene.leave_to_gm(order.target, f"{scene[order.target]} is cursed.")


class Full(brawl.Brawl):
    round_seconds = 6
    known_conditions = {"blind": t.Condition("-4 to hit"), "dazed": t.Condition("Unsure", visible=False)}  # noqa: RUF012
    actions = (*brawl.Brawl.actions, t.Action(name="curse", help="Curse", form=brawl.Blow, resolve=_curse))

    def conditions(self, fighter, options):
        return [t.Modifier("blind", -4, to=("attack",))] * ("blind" in fighter.conditions)

    def roll_names(self, scene, fighter):
        return ("skill", "speed")

    def named_roll(self, scene, fighter, name, *modifiers):
        name = t.pick(name, {one: one for one in self.roll_names(scene, fighter)}, "roll")
        level = getattr(fighter.sheet, name)
        return scene.check(fighter, "check", f"rolls {name}", brawl.TWO_DICE, name, level, *modifiers)

    def apply_healing(self, scene, fighter, amount, cause):
        full = fighter.sheet.grit
        scene.update(fighter, grit=full if amount == "full" else min(full, fighter.status.grit + int(amount)))


class InSegments(Full):
    schedule = t.PhaseSchedule(rank=brawl.quickest, segments=3, round_name="Turn", turn_name="Phase")


def duel(*lines, rules=None):
    """Ana (skill 9, speed 7) goes before Bo (7, 5). Each has 10 grit."""
    return Fight(ANA + BO, rules=rules or Full()).type(*lines)


def crowd(*lines):
    return Fight(ANA + BO + BANDITS, rules=Full()).type(*lines)


def grit(fight, *names):
    return [fight[name].status.grit for name in names]


def notes(fight, name, by=""):
    return next(row.notes for row in fight.view(by).fighters if row.name == name)
