"""One Feint, from paying for it to the points that it earns (wiki: Temp Feint)."""

from tierce_engine import Rolled, Steps, roll
from tierce_sagatafl.combat.action_points import pay_and_end_turn
from tierce_sagatafl.combat.rolls import pay_for_fumble, successes
from tierce_sagatafl.feint.contest import Feint, feint_roll
from tierce_sagatafl.feint.points import add_feint_points, available_points, points_for
from tierce_sagatafl.state import Scene


def make_feint(scene: Scene, feint: Feint) -> Steps[int]:
    """Pay, roll, earn points, and pay for a Fumble. Returns the Successes."""
    pay_and_end_turn(scene, feint.feinter, "feint")
    rolled = yield from roll(feint_roll(scene, feint))
    scored = successes(rolled)
    # House rule: a Feint that Collects earns nothing.
    gained = 0 if feint.effect else points_for(scene.options.feint_steps, scored)
    if gained:
        add_feint_points(scene, scene[feint.feinter], feint.target, gained)
    if not scene.quiet:
        _log_feint(scene, feint, rolled, gained)
    pay_for_fumble(scene, rolled)
    return scored


def _log_feint(scene: Scene, feint: Feint, rolled: Rolled, gained: int) -> None:
    """Foes see the Feint but never what it earned, and a failed Collect looks like any other Feint."""
    feinter = scene[feint.feinter]
    if feint.effect:
        outcome, counts = "it works" if rolled.success else "it fails", {}
    else:
        total = available_points(scene, feinter).get(feint.target, 0)
        in_all = f", {total} in all" if total > gained else ""
        outcome, counts = f"+{gained} FEP{in_all}" if gained else "no FEP", {"gained": gained}
    lead = f"{feinter} feints at {scene[feint.target]}"
    scene.say_roll(lead, rolled, outcome, cover=f"{lead}.")
    scene.tally(feinter, feints=1, **counts)
