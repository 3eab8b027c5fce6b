"""A spell as it is written: on a sheet, in an encounter's options, or in the table of spells."""

from attrs import frozen

from tierce_engine import key
from tierce_gurps.character.notation import YARDS, Damage, written_as


@frozen(slots=False, kw_only=True)
class Spell:
    """Every key may be left out. Figures stay as they are written, and `magic/figures.py` reads them."""

    level: int | None = key(None, "The caster's level, with Magery in it", low=-20, high=200, aliases=("skill",))
    kind: str = key("", "Regular, Area, Missile, Melee, Jet, Blocking or Information", aliases=("class",))
    cost: str = key("", "Before any discount: 4, 1-3, 2 per DB, 2/4/6 or 1-Magery; for an Area, the base cost")
    maintain: str = key("", "The cost to maintain: a number, half, same or no", aliases=("maintenance",))
    time: str = key("", "To cast: 2 sec, 1 min or sec=cost")
    duration: str = key("", "10 sec, 1 min, instant or permanent", aliases=("lasts",))
    resist: str = key("", "What it is resisted by: HT, Will-2, ST or Will", aliases=("resisted",))
    damage: Damage | None = key(None, "For each level of effect, such as 1d burn")
    per: int | None = key(None, "The energy for one level of effect, if the cost does not say", low=1, high=1000)
    hit: int | None = key(None, "The level to hit with a missile or a jet, if not Innate Attack", low=-20, high=200)
    acc: int | None = key(None, "A missile's Accuracy", low=0, high=100, aliases=("accuracy",))
    range: str = key("", "A missile's 1/2D and Max, as 25/50", tidy=written_as(rf"{YARDS}(/{YARDS})?", "25/50 or 80"))
