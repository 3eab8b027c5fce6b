"""The Speed Chart: who has a Phase when, and in what order."""

from collections.abc import Mapping
from itertools import groupby

from tierce_engine import PhaseSchedule
from tierce_hero.state import Fighter, Scene, is_out

CHART = (
    (),
    (7,),
    (6, 12),
    (4, 8, 12),
    (3, 6, 9, 12),
    (3, 5, 8, 10, 12),
    (2, 4, 6, 8, 10, 12),
    (2, 4, 6, 7, 9, 11, 12),
    (2, 3, 5, 6, 8, 9, 11, 12),
    (2, 3, 4, 6, 7, 8, 10, 11, 12),
    (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    tuple(range(2, 13)),
    tuple(range(1, 13)),
)


def now(scene: Scene) -> int:
    clock = scene.clock
    return (clock.round - 1) * 12 + clock.segment if clock.round else 0


def turn_of(moment: int) -> int:
    return (moment - 1) // 12 + 1


def segment_of(moment: int) -> int:
    return (moment - 1) % 12 + 1


def speed(scene: Scene, fighter: Fighter, turn: int = 0) -> int:
    """The SPD at which a fighter acts now, or in a later Turn."""
    status, full = fighter.status, fighter.sheet.figures[scene.options.edition].spd
    chosen = status.next_spd if status.next_spd is not None and turn > scene.clock.round else status.chosen_spd
    return min(full, 12 if chosen is None else chosen)


def has_phase(scene: Scene, fighter: Fighter, turn: int, segment: int) -> bool:
    status = fighter.status
    usual = status.chosen_spd is None and status.next_spd is None  # this is asked of everyone in every Segment
    spd = fighter.sheet.figures[scene.options.edition].spd if usual else speed(scene, fighter, turn)
    if (spd < 12 and segment not in CHART[spd]) or is_out(fighter):
        return False
    moment = (turn - 1) * 12 + segment
    if moment == status.lost_at or moment == status.acted_at or moment < status.resumes_at:
        return False
    return status.haymaker is None or status.haymaker.lands != moment


def has_phase_at(scene: Scene, fighter: Fighter, moment: int) -> bool:
    return has_phase(scene, fighter, turn_of(moment), segment_of(moment))


def _first_ahead(scene: Scene, fighter: Fighter) -> int:
    return max(12, now(scene) + (fighter.id in scene.clock.taken))


def next_phase(scene: Scene, fighter: Fighter) -> int:
    """The next Phase that a fighter will really get, leaving out one that has begun."""
    first = _first_ahead(scene, fighter)
    for turn in range(turn_of(first), turn_of(first) + 3):
        for segment in CHART[speed(scene, fighter, turn)]:
            if (moment := (turn - 1) * 12 + segment) >= first and has_phase(scene, fighter, turn, segment):
                return moment
    return 0


def resumes_at(scene: Scene, fighter: Fighter, old: int, new: int) -> int:
    """How long a fighter whose SPD changes in mid-Turn must wait. A new Turn ends the wait."""
    next_turn = scene.clock.round * 12 + 1
    ahead = range(_first_ahead(scene, fighter), next_turn)
    was, will = ([moment for moment in ahead if segment_of(moment) in CHART[spd]] for spd in (old, new))
    if scene.options.edition == 5 and old:
        return next((moment for moment in will if moment in was), next_turn)
    return max(was[0] if was else next_turn if old else 0, will[0] if will else next_turn)


def _ties_settled(line: list[Fighter], margins: Mapping[str, int]) -> list[Fighter]:
    """Those who have rolled off a tie share out their places by margin."""
    settled: list[Fighter] = []
    for _, run in groupby(line, key=lambda fighter: fighter.sheet.acts_at):
        tied = list(run)
        rolled = iter(sorted((one for one in tied if one.id in margins), key=lambda one: -margins[one.id]))
        settled += (next(rolled) if one.id in margins else one for one in tied)
    return settled


def _rearrange(scene: Scene, line: list[Fighter], turn: int, segment: int) -> list[Fighter]:
    """Apply the DEX Rolls, then move each fighter who has Blocked to just ahead of that attacker."""
    moment = (turn - 1) * 12 + segment
    if scene.memory.ties and moment == now(scene):
        line = _ties_settled(line, scene.memory.ties)
    for blocker in [fighter for fighter in line if fighter.status.ahead_of]:
        ids = [fighter.id for fighter in line]
        places = [ids.index(foe) for foe, at in blocker.status.ahead_of.items() if at == moment and foe in ids]
        if places and min(places) < (own := ids.index(blocker.id)):
            line = list(line)
            line.insert(min(places), line.pop(own))
    return line


SCHEDULE = PhaseSchedule(
    rank=lambda scene, fighter: fighter.sheet.rank,
    round_name="Turn",
    turn_name="Phase",
    segments=12,
    first_segment=12,
    has_phase=has_phase,
    rearrange=_rearrange,
)
