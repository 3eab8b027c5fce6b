"""What changes in a fight, and the table's options.

Moments are counted in Segments from the start of Turn 1, so a fight opens at 12 and 0 means never.
"""

import re
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from attrs import frozen

import tierce_engine as engine
from tierce_engine import key
from tierce_hero.character.sheet import Sheet


@frozen(slots=False, kw_only=True)
class Haymaker:
    """A blow that is wound up, and lands at the end of a Segment."""

    target: str
    lands: int
    weapon: str
    at: str = ""
    dc: int = 0


@frozen(slots=False, kw_only=True)
class Status:
    stun: int = key(help="STUN left")
    body: int = key(help="BODY left")
    end: int = key(help="END left", low=0)
    stunned: bool = key(False, "The next Phase goes on recovering")
    prone: bool = key(False, "On the ground")
    stable: bool = key(False, "No longer loses BODY while dying")
    surprised: Literal["no", "yes", "unaware"] = key("no", "Surprised in combat, or unaware out of it")
    blind: bool = key(False, "Cannot perceive any foe")
    entangled: bool = key(False, "Held fast by an Entangle")
    footing: Literal["ground", "air", "water", "clinging"] = key("ground", "Changes the Knockback dice")
    dropped: tuple[str, ...] = key((), "Weapons that are out of hand")
    grabbing: str = key("", "Whom this fighter holds")
    grabbed_by: str = key("", "Who holds this fighter")
    grip: int = key(0, "STR that the maneuver adds to the Grab", low=0, high=999)
    ocv_levels: int = key(0, "Combat Skill Levels on OCV", low=0, high=999)
    dcv_levels: int = key(0, "Combat Skill Levels on DCV", low=0, high=999)
    dc_levels: int = key(0, "Damage Classes from Combat Skill Levels, at two levels each", low=0, high=999)
    assigned: bool = key(False, "Levels have been assigned in this Phase")
    dazed: bool = key(False, "Levels are off until the next Phase in which this fighter can act")
    halves: int = key(0, "Half Phases left of the Phase in progress", low=0, high=2)
    held: int = key(0, "Half Phases held", low=0, high=2)
    recall: Literal["never", "last", "now"] = key("never", "When the Held Phase is offered")
    recall_after: str = key("", "The Held Phase is offered after this fighter's Phase")
    moved: int = key(0, "Metres moved in this Phase", low=0)
    maneuver: str = key("", "The maneuver in force")
    defending: Literal["no", "block", "dodge"] = key("no", "The defence that is kept up until the next Phase")
    blocks: int = key(0, "Blocks made since the last Phase", low=0, high=999)
    blocked: tuple[str, ...] = key((), "Attackers Blocked since this fighter's last action")
    ahead_of: Mapping[str, int] = key({}, "Blocked attackers, and the moment at which this fighter goes before each")
    recovering: bool = key(False, "A Recovery arrives at the end of this Segment")
    haymaker: Haymaker | None = key(None, "The Haymaker under way")
    acted_at: int = key(0, "When a Phase was last spent")
    lost_at: int = key(0, "The Phase that was last given up to Abort")
    shaken_at: int = key(0, "When this fighter was last hurt while Stunned")
    down_at: int = key(0, "When this fighter was Knocked Out")
    resumes_at: int = key(0, "No Phase comes before this, after a change of SPD")
    chosen_spd: int | None = key(None, "A lower SPD, by choice", low=0, high=12)
    next_spd: int | None = key(None, "The SPD chosen for the next Turn", low=0, high=12)
    feints: Mapping[str, int] = key({}, "Feints tried on each opponent in this fight", low=0, high=9999)
    feinted_on: int = key(0, "In which of this fighter's Phases the last Feint was made")


def _edition(value: Any) -> Any:
    text = str(value).strip().lower()
    found = re.fullmatch(r"([56])(e|er|th)?( ?ed(ition)?)?", text)
    return found[1] if found else {"fifth": 5, "sixth": 6}.get(text, value)


@frozen(slots=False, kw_only=True)
class Options:
    edition: Literal[6, 5] = key(6, "The edition of the rules", tidy=_edition)
    hit_locations: bool = key(False, "Roll or aim for a Hit Location", aliases=("hit_location",))
    knockback: bool = key(False, "Roll for Knockback")
    knockdown: bool = key(False, "Roll as for Knockback, but only to knock the target prone")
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
    def counts_memory(self) -> bool:
        return self.feint_memory or self.feint_memory_grows


@frozen(slots=False, kw_only=True)
class Memory:
    heard: Mapping[str, bool] = key({}, "Reputation rolls, by opponent and feinter")
    ties: Mapping[str, int] = key({}, "The margins of the DEX Rolls that settle this Segment's ties")
    departed: Mapping[str, tuple[str, ...]] = key({}, "Feinters who have left, by name, and whom they feinted")


Scene: TypeAlias = engine.Scene[Sheet, Status, Options, Memory]
Fighter: TypeAlias = engine.Fighter[Sheet, Status]


def is_dead(fighter: Fighter) -> bool:
    return fighter.status.body <= (0 if fighter.sheet.takes_no_stun else -fighter.sheet.body)


def is_out(fighter: Fighter) -> bool:
    return fighter.status.stun <= 0 or (fighter.status.body <= 0 and is_dead(fighter))


def fresh_status(sheet: Sheet, options: Options) -> Status:
    figures = sheet.figures[options.edition]
    return Status(stun=figures.stun, body=sheet.body, end=figures.end)


def made_by_half(options: Options, total: int, target: int) -> bool:
    return 2 * total <= target if options.by_half == "half" else 2 * total < target
