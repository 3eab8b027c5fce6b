"""What changes in a fight.

Moments are counted in Segments from the start of Turn 1, so a fight opens at 12 and 0 means never.
"""

from collections.abc import Mapping
from typing import Literal, TypeAlias

import tierce_engine as engine
from tierce_engine import key, record
from tierce_hero.character.sheet import Sheet
from tierce_hero.options import Options


@record(kw_only=True)
class Haymaker:
    """An attack that is wound up, and lands at the end of a Segment."""

    target: str
    lands: int  # a moment
    weapon: str
    at: str = ""  # the Hit Location aimed at
    dc: int = 0  # Damage Classes typed with the order
    deadly: bool = False
    pushed: int = 0
    # These are as in the order, for a power.
    also: tuple[str, ...] = ()
    hex: str = ""
    level: int = 0


@record(kw_only=True)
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
    # Not a state in the rulebook: being Stunned or Knocked Out switches Combat Skill Levels off.
    dazed: bool = key(False, "Levels are off until the next Phase in which this fighter can act")
    halves: int = key(0, "Half Phases left of the Phase in progress", low=0, high=2)
    held: int = key(0, "Half Phases held", low=0, high=2)
    # "last" is just before it would be lost. "now" is at the next chance, and stays while the offer is taken up.
    recall: Literal["never", "last", "now"] = key("never", "When the Held Phase is offered")
    recall_after: str = key("", "The Held Phase is offered after this fighter's Phase")
    haste: int = key(0, "DEX added for the order of the next Phase, by Hipshot or Hurry", low=0, high=99)
    covering: str = key("", "Whom this fighter has Covered")
    covering_with: str = key("", "With which weapon or power")
    protecting: str = key("", "For whom this fighter Blocks")
    moved: int = key(0, "Metres moved in this Phase", low=0)
    maneuver: str = key("", "The maneuver in force")
    defending: Literal["no", "block", "dodge"] = key("no", "The defence that is kept up until the next Phase")
    blocks: int = key(0, "Blocks made since the last Phase", low=0, high=999)
    blocked: tuple[str, ...] = key((), "Attackers Blocked since this fighter's last action")
    ahead_of: Mapping[str, int] = key({}, "Blocked attackers, and the moment at which this fighter goes before each")
    recovering: bool = key(False, "A Recovery arrives at the end of this Segment")
    haymaker: Haymaker | None = key(None, "The Haymaker under way")
    # The next five are moments.
    acted_at: int = key(0, "When a Phase was last spent")
    lost_at: int = key(0, "The Phase that was last given up to Abort")
    shaken_at: int = key(0, "When this fighter was last hurt while Stunned")
    down_at: int = key(0, "When this fighter was Knocked Out")
    resumes_at: int = key(0, "No Phase comes before this, after a change of SPD")
    chosen_spd: int | None = key(None, "A lower SPD, by choice", low=0, high=12)
    next_spd: int | None = key(None, "The SPD chosen for the next Turn", low=0, high=12)
    feints: Mapping[str, int] = key({}, "Feints tried on each opponent in this fight", low=0, high=9999)
    feinted_on: int = key(0, "In which of this fighter's Phases the last Feint was made")
    powers_begun: bool = key(False, "The powers that start on have been switched on")
    powers_on: tuple[str, ...] = key((), "The powers that are on")
    slots: Mapping[str, int] = key({}, "The points that each slot of a framework has", low=0, high=9999)
    slots_fixed: tuple[str, ...] = key((), "The slots that keep their points for the rest of this Phase")
    charges_used: Mapping[str, int] = key({}, "By power or framework", low=0, high=9999)
    clips_used: Mapping[str, int] = key({}, "By power", low=0, high=9999)
    reserve_used: int = key(0, "END spent from the END Reserve", low=0, high=9999)
    failed_rolls: tuple[str, ...] = key((), "Powers whose roll has failed in this Phase")
    foci_taken: Mapping[str, str] = key({}, "Who has Grabbed each Focus that is out of hand")
    out_of_order: tuple[str, ...] = key((), "Powers that are jammed or burnt out")


@record(kw_only=True)
class Memory:
    heard: Mapping[str, bool] = key({}, "Reputation rolls, by opponent and feinter")
    ties: Mapping[str, int] = key({}, "The margins of the DEX Rolls that settle this Segment's ties")
    departed: Mapping[str, tuple[str, ...]] = key({}, "Feinters who have left, by name, and whom they feinted")


Scene: TypeAlias = engine.Scene[Sheet, Status, Options, Memory]
Fighter: TypeAlias = engine.Fighter[Sheet, Status]


def is_dead(fighter: Fighter) -> bool:
    """At minus full BODY, or at 0 for an automaton."""
    return fighter.status.body <= (0 if fighter.sheet.takes_no_stun else -fighter.sheet.body)


def is_out(fighter: Fighter) -> bool:
    """Knocked Out, or dead."""
    return fighter.status.stun <= 0 or (fighter.status.body <= 0 and is_dead(fighter))


def fresh_status(sheet: Sheet, options: Options) -> Status:
    figures = sheet.figures[options.edition]
    return Status(stun=figures.stun, body=sheet.body, end=figures.end)
