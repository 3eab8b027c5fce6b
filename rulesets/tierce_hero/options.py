"""The optional rules and rulings that a table can set."""

import re
from typing import Any, Literal

from tierce_engine import key, record


def _edition(value: Any) -> Any:
    text = str(value).strip().lower()
    found = re.fullmatch(r"([56])(e|er|th)?( ?ed(ition)?)?", text)
    return found[1] if found else {"fifth": 5, "sixth": 6}.get(text, value)


@record(kw_only=True)
class Options:
    edition: Literal[6, 5] = key(6, "The edition of the rules", tidy=_edition)
    hit_locations: bool = key(False, "Roll or aim for a Hit Location", aliases=("hit_location",))
    knockback: bool = key(False, "Roll for Knockback")
    knockdown: bool = key(False, "Roll as for Knockback, but only to knock the target prone")
    wall_pd: int = key(5, "The PD of a map's walls and obstacles, against Knockback", low=0, high=999)
    wall_body: int = key(3, "Their BODY", low=0, high=999)
    acceleration: int = key(5, "On a map, the metres of velocity gained or lost in each metre run", low=1, high=999)
    critical_hits: bool = key(False, "An Attack Roll made by half does the most damage that it can")
    damage_cap: bool | None = key(None, "Added damage at most doubles a weapon's DCs; by default in 5th edition only")
    endurance: bool = key(True, "Count END")
    str_per_end: Literal[10, 5] = key(10, "The STR that 1 END pays for")
    dex_ties: Literal["int", "roll"] = key("int", "A tie in DEX goes by INT and then PRE, or by DEX Rolls")
    last_call: bool = key(False, "Offer every Held Phase just before it would be lost")
    feint: Literal["contest", "complementary", "levels"] = key(
        "contest", "Feint is a Skill Versus Skill Contest, a Complementary Skill, or replaced by limited Levels"
    )
    feint_full_phase: bool = key(False, "A complementary Feint takes a Full Phase")
    feint_critical: bool = key(False, "A Feint made by half, or with a 3, gives +2 OCV")
    feint_scaled: bool = key(False, "A Feint gives +1 OCV, and +1 more for every 2 that it is made by")
    feint_zero_phase: bool = key(True, "Zero Phase Actions may come between a Feint and its attack")
    feint_ranged: bool = key(False, "Feint works in Ranged Combat too")
    feint_categories: bool = key(False, "Feint is bought for each weapon category")
    feint_resist_skills: tuple[str, ...] = key((), "Other skills that may resist a Feint, by the start of their names")
    feint_memory: bool = key(False, "+1 PER against a feinter whom a fighter remembers")
    feint_memory_grows: bool = key(False, "That bonus is +1 for each earlier fight")
    feint_watchers: bool = key(False, "+1 PER against a feinter whom a fighter has watched or heard of")
    feint_ties: Literal["resister", "feinter"] = key("resister", "Who wins a contest with equal margins")
    by_half: Literal["half", "under"] = key("half", "A roll is made by half at half its target, or only under that")

    @property
    def caps_damage(self) -> bool:
        return self.edition == 5 if self.damage_cap is None else self.damage_cap

    @property
    def rolls_knockback(self) -> bool:
        """Knockdown uses the same roll."""
        return self.knockback or self.knockdown

    @property
    def counts_knowing_tricks(self) -> bool:
        return self.feint_memory or self.feint_memory_grows or self.feint_watchers
