"""Foci. One that is Accessible can be taken, and its powers go with it."""

from tierce_hero.character.powers import Power
from tierce_hero.character.sheet import is_among
from tierce_hero.powers.use.switching import switch_off
from tierce_hero.state import Fighter, Scene


def focus_of(power: Power) -> str:
    return "" if power.focus == "none" else power.focus_name or power.name


def lacks_focus(fighter: Fighter, power: Power) -> bool:
    return power.focus != "none" and is_among(focus_of(power), fighter.status.dropped)


def accessible_focus(fighter: Fighter) -> str:
    """That of the power last used, or else the first that the fighter still has."""
    held = [one for one in fighter.sheet.powers if one.focus in ("oaf", "iaf") and not lacks_focus(fighter, one)]
    last_first = sorted(held, key=lambda power: power.name != fighter.last.get("weapon"))
    return focus_of(last_first[0]) if held else ""


def switch_off_without_focus(scene: Scene, who: str) -> None:
    for power in scene[who].sheet.powers:
        if lacks_focus(scene[who], power):
            switch_off(scene, who, power, "its Focus is gone")
