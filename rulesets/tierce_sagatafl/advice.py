"""The advisor: how far off each Collect effect is, and its chance to work."""

from fractions import Fraction

from tierce_engine import Advice, Suggestion
from tierce_sagatafl import melee, tallies
from tierce_sagatafl.costs import ap_for
from tierce_sagatafl.defence import in_hand
from tierce_sagatafl.odds import Spread, effect_odds, feint_gains
from tierce_sagatafl.options import Fighter, Scene
from tierce_sagatafl.orders import usual_weapon
from tierce_sagatafl.rolls import fumble_cost, suffers
from tierce_sagatafl.sally import Sally, first_roll


def expected_feints(gains: Spread, most: int) -> list[Fraction]:
    """How many Feints it takes on average to earn 0, 1, … `most` more points. Some gain must be possible."""
    needed = [Fraction(0)]
    for short in range(1, most + 1):
        after = sum(chance * needed[max(0, short - gain)] for gain, chance in gains.items() if gain)
        needed.append((1 + after) / (1 - gains.get(0, Fraction(0))))
    return needed


def advise(scene: Scene, fighter: Fighter, target: Fighter) -> Advice:
    effects, weapon = scene.options.collectable, usual_weapon(fighter)
    have = tallies.held(scene, fighter).get(target.id, 0)
    feint = first_roll(scene, Sally(fighter.id, target.id, "feint"))
    gains = feint_gains(scene, feint)
    can_earn = gains[0] < 1 and not suffers(scene, target, "blind")
    feints = expected_feints(gains, max([0, *(e.fep - have for e in effects.values())]) if can_earn else 0)
    fumbles = sum(chance * fumble_cost(scene.options, rolled) for chance, rolled in feint.results())
    each = ap_for(scene, fighter, "feint") + fumbles

    plain = Sally(fighter.id, target.id, "attack", weapon)
    ap = ap_for(scene, fighter, "attack", weapon)
    ranked = [(Fraction(ap), Suggestion("Attack", effect_odds(scene, plain)[0].chance, f"attack {target}", f"{ap} AP"))]
    for name, effect in effects.items():
        short, ap = max(0, effect.fep - have), ap_for(scene, fighter, effect.action, weapon)
        lack = "needs the skill" if melee.untrained(scene, fighter.id, effect.action) else ""
        if effect.result == "cleave" and not weapon.cuts:
            lack = "needs a cutting weapon"
        if effect.action == "disarm" and not in_hand(target):
            lack = "the foe holds no weapon"
        if lack or (short and not can_earn):
            ranked.append((Fraction(0), Suggestion(effect.title, Fraction(0), "", lack or "no FEP can be earned now")))
            continue
        first, *more = effect_odds(scene, plain._replace(action=effect.action, effect=effect))
        total = feints[short] * each + ap
        note = f"{float(feints[short]):.1f} Feints, {float(total):.0f} AP in all" if short else f"now, {ap} AP"
        note += "".join(f"; {odds.label.lower()} {float(odds.chance):.0%}" for odds in more)
        typed = f"feint {target}" if short else f"collect {name} {target}"
        ranked.append((total, Suggestion(effect.title, first.chance, typed, note)))
    return Advice(
        "Chance to work, once it is paid for",
        tuple(suggestion for _, suggestion in sorted(ranked, key=lambda row: (-row[1].chance, row[0]))),
        (
            f"{have} FEP are held. The Feints still needed are an average, with no help from a team.",
            "AP in all counts those Feints, their Fumbles and the Collecting action.",
            "A blow works if it gets past the best defence that the foe can pay for now; a Trip, if the foe falls.",
            "Wounds, conditions and costs stay as they are.",
        ),
    )
