"""The posture table (B551), and falling down."""

from typing import NamedTuple

from tierce_engine import Roll, Steps, roll
from tierce_gurps.state import Fighter, Scene


class PostureRow(NamedTuple):
    attack: int  # to the fighter's own melee attacks
    defence: int
    target: int  # to ranged attacks on the fighter
    thirds_of_move: int
    hex_cost: float = 0  # further movement points for each hex of a map (B386-387)


POSTURES = {
    "standing": PostureRow(attack=0, defence=0, target=0, thirds_of_move=3),
    "crouching": PostureRow(attack=-2, defence=0, target=-2, thirds_of_move=2, hex_cost=0.5),
    "kneeling": PostureRow(attack=-2, defence=-2, target=-2, thirds_of_move=1, hex_cost=2),
    "sitting": PostureRow(attack=-2, defence=-2, target=-2, thirds_of_move=0),
    "crawling": PostureRow(attack=-4, defence=-3, target=-2, thirds_of_move=1, hex_cost=2),
    "lying": PostureRow(attack=-4, defence=-3, target=-2, thirds_of_move=0),
}


def fall(scene: Scene, who: Fighter) -> None:
    if scene[who].status.posture != "lying":
        scene.say(f"{scene.update(who, posture='lying')} falls down.")


def keep_footing(scene: Scene, check: Roll) -> Steps[None]:
    """Foes see only a fall, or a kick that missed could be told from a feint."""
    rolled, fighter = (yield from roll(check)), scene[check.by]
    lead = f"{fighter} {check.title}"
    if rolled.success:
        scene.say_roll(lead, rolled, "success", cover="")
    else:
        scene.say_roll(lead, rolled, "and falls", cover=f"{fighter} falls down.")
        scene.update(fighter, posture="lying")
