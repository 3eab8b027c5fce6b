"""The option of declaring a feint or Ruse openly, and rolling it just before the attack (MA100-101)."""

from tierce_engine import Roll
from tierce_gurps.combat.attack.to_hit import Attack
from tierce_gurps.combat.rolls import SUCCESS, level_of
from tierce_gurps.feint.contest import FEINT_NAMES, Contest
from tierce_gurps.state import Declared, Fighter, Scene


def declare_feint(scene: Scene, contest: Contest) -> None:
    actor, level = scene[contest.actor], contest.check.target
    feint = Declared(
        target=contest.target,
        kind=contest.kind,
        level=level_of(contest.check),
        turn=actor.turns + 1,
        defensive=contest.defensive,
        resist=contest.resist,
        offset=contest.offset,
    )
    others = (old for old in actor.status.declared if (old.target, old.defensive) != (feint.target, feint.defensive))
    scene.update(actor, declared=(*others, feint))
    scene.use_up(level)
    lead, later = f"{actor} {contest.check.title}", "the contest waits for the attack"
    scene.say(f"{lead} at {level}: {later}.", known_to=scene.side_of(actor), cover=f"{lead}: {later}.")


def feints_due(scene: Scene, attack: Attack) -> list[tuple[Fighter, Declared]]:
    """The declared feints that an attack brings to a roll, with their owners."""
    attacker, target = scene[attack.attacker], scene[attack.target]
    gains_from_feint = not (attack.mode.ranged or attack.telegraphic)
    offensive = [feint for feint in attacker.status.declared if feint.target == target.id and not feint.defensive]
    defensive = [feint for feint in target.status.declared if feint.target == attacker.id and feint.defensive]
    return [(attacker, feint) for feint in offensive if gains_from_feint] + [(target, feint) for feint in defensive]


def take_declared(scene: Scene, owner: Fighter, feint: Declared) -> Contest:
    """Take a feint off its owner's list, and give its contest."""
    scene.update(owner, declared=tuple(other for other in scene[owner].status.declared if other != feint))
    check = Roll(
        by=owner.id,
        kind="feint",
        title=f"rolls the {FEINT_NAMES[feint.kind]} on {scene[feint.target]}",
        dice=SUCCESS,
        target=scene.value(owner, "As declared", feint.level, tags=()),
        margin="success",
    )
    return Contest(
        actor=owner.id,
        target=feint.target,
        kind=feint.kind,
        check=check,
        defensive=feint.defensive,
        resist=feint.resist,
        offset=feint.offset,
        at_once=True,
        declared=True,
    )


def lapse_declared_feints(scene: Scene, fighter: Fighter) -> None:
    declared = fighter.status.declared
    scene.update(fighter, declared=tuple(feint for feint in declared if feint.turn > fighter.turns))
    for feint in declared:
        if feint.turn <= fighter.turns:
            scene.say(f"{fighter}'s declared {feint.kind} lapses.")
