"""Success rolls, their criticals and margins, and contests."""

from tierce_engine import Modifier, Roll, Rolled, RollUnder, Steps, Sum, Value, roll
from tierce_gurps.status import Fighter, Scene


class D6(Sum):
    """Six-sided dice, as the game writes them: 2d+1."""

    def __str__(self) -> str:
        return f"{self.number}d{f'{self.adds:+}' if self.adds else ''}"


class _Success(D6, RollUnder):
    pass


SUCCESS = _Success(3, sure=4, hopeless=17)
ONE_DIE, THREE_DICE = D6(1), D6(3)
WAYS = {throw.total: ways for throw, ways in THREE_DICE.outcomes(None).items()}
"""Of 216."""

SCORE_TAGS = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will", "per": "Per"}


def critical_success(total: int, level: int) -> bool:
    return total <= 4 or total <= min(6, level - 10)


def critical_failure(total: int, level: int, *, ranged: bool = False) -> bool:
    return total == 18 or (total == 17 and level <= 15) or (not ranged and total > 4 and total >= level + 10)


def level_of(check: Roll) -> int:
    return check.target.total if check.target else 0


def fumbled(rolled: Rolled) -> bool:
    return critical_failure(rolled.total, level_of(rolled.roll))


def without(scene: Scene, who: str, value: Value, kind: str) -> Value:
    """The same number with no modifiers of this kind."""
    kept = [modifier for modifier in value.modifiers if modifier.kind != kind]
    return value if len(kept) == len(value.modifiers) else scene.value(who, value.label, value.base, *kept, tags=())


def score_roll(
    scene: Scene, fighter: Fighter, score: str, kind: str, title: str, *own: Modifier, by_how_much: bool = False
) -> Roll:
    """A roll against an attribute. `by_how_much` is for a rule that needs the margin of failure."""
    label, base = SCORE_TAGS[score], fighter.sheet.figures.scores[score]
    check = scene.check(fighter, kind, title, SUCCESS, label, base, *own, tags=(label,))
    return check._replace(margin="failure") if by_how_much else check


def keep_footing(scene: Scene, check: Roll) -> Steps[None]:
    """Foes see only a fall, or a kick that missed could be told from a feint."""
    rolled, fighter = (yield from roll(check)), scene[check.by]
    lead = f"{fighter} {check.title}"
    if rolled.success:
        scene.say_roll(lead, rolled, "success", cover="")
    else:
        scene.say_roll(lead, rolled, "and falls", cover=f"{fighter} falls down.")
        scene.update(fighter, posture="lying")


def passes(scene: Scene, check: Roll) -> Steps[bool]:
    """Roll, and log which way it went."""
    rolled = yield from roll(check)
    scene.say_roll(f"{scene[check.by]} {check.title}", rolled, "success" if rolled.success else "failure")
    return rolled.success


def quick_contest(scene: Scene, mine: Roll, theirs: Roll) -> Steps[int]:
    """The first roller's margin of victory, or less than 0 for a loss."""
    margins = []
    for check in (mine, theirs):
        rolled = yield from roll(check._replace(margin="always"))
        scene.say_roll(f"{scene[check.by]} {check.title}", rolled)
        margins.append(rolled.margin)
    return margins[0] - margins[1]
