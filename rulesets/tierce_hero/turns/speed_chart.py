"""The Speed Chart: who has a Phase when, and in what order.

A moment is a Segment counted from the start of Turn 1, so a fight opens at moment 12. Moment 0 means never.
"""

from collections.abc import Mapping
from itertools import groupby

from tierce_engine import PhaseSchedule
from tierce_hero.state import Fighter, Scene, is_out

SEGMENTS = 12  # in a Turn
OPENING_SEGMENT = 12
HIGHEST_SPD = 12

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
"""The Segments in which each SPD, from 0, has a Phase."""


def now(scene: Scene) -> int:
    clock = scene.clock
    return (clock.round - 1) * SEGMENTS + clock.segment if clock.round else 0


def turn_of(moment: int) -> int:
    return (moment - 1) // SEGMENTS + 1


def segment_of(moment: int) -> int:
    return (moment - 1) % SEGMENTS + 1


def speed(scene: Scene, fighter: Fighter, turn: int = 0) -> int:
    """The SPD at which a fighter acts now, or in a later Turn."""
    status, full = fighter.status, fighter.sheet.figures[scene.options.edition].spd
    will_have_changed = status.next_spd is not None and turn > scene.clock.round
    chosen = status.next_spd if will_have_changed else status.chosen_spd
    return min(full, HIGHEST_SPD if chosen is None else chosen)


def has_phase(scene: Scene, fighter: Fighter, turn: int, segment: int) -> bool:
    status = fighter.status
    # This is asked of everyone in every Segment, so the usual case does without a call to `speed`.
    at_full_speed = status.chosen_spd is None and status.next_spd is None
    spd = fighter.sheet.figures[scene.options.edition].spd if at_full_speed else speed(scene, fighter, turn)
    on_chart = spd >= HIGHEST_SPD or segment in CHART[spd]
    if not on_chart or is_out(fighter):
        return False
    moment = (turn - 1) * SEGMENTS + segment
    aborted = moment == status.lost_at
    already_acted = moment == status.acted_at
    changing_speed = moment < status.resumes_at
    haymaker_lands = status.haymaker is not None and moment == status.haymaker.lands
    return not (aborted or already_acted or changing_speed or haymaker_lands)


def has_phase_at(scene: Scene, fighter: Fighter, moment: int) -> bool:
    return has_phase(scene, fighter, turn_of(moment), segment_of(moment))


def first_moment_to_come(scene: Scene, fighter: Fighter) -> int:
    """This Segment, or the next if the fighter's Phase in this one has begun."""
    moment = now(scene) + 1 if fighter.id in scene.clock.taken else now(scene)
    return max(OPENING_SEGMENT, moment)


def next_phase(scene: Scene, fighter: Fighter) -> int:
    """The moment of the next Phase that a fighter will really get, leaving out one that has begun."""
    first = first_moment_to_come(scene, fighter)
    first_turn = turn_of(first)
    for turn in range(first_turn, first_turn + 3):
        for segment in CHART[speed(scene, fighter, turn)]:
            moment = (turn - 1) * SEGMENTS + segment
            if moment >= first and has_phase(scene, fighter, turn, segment):
                return moment
    return 0


def win_right_to_act_first(scene: Scene, winner: Fighter, foe: Fighter) -> None:
    """By a Block or a Presence Attack. If their next Phases fall in one Segment, the winner goes first."""
    moment = next_phase(scene, winner)
    if moment and moment == next_phase(scene, foe):
        scene.update(winner, ahead_of={**winner.status.ahead_of, foe.id: moment})
        scene.remind(f"{winner} will act before {foe}.")


def rank_of(scene: Scene, fighter: Fighter) -> tuple[int, int, int]:
    """The order within a Segment, lowest first, with any Hipshot or Hurry."""
    rank, haste = fighter.sheet.rank, fighter.status.haste
    return (rank[0] - haste, rank[1], rank[2]) if haste else rank


def _order_by_dex_rolls(line: list[Fighter], margins: Mapping[str, int]) -> list[Fighter]:
    """Those who have rolled off a tie share out their places by margin."""
    settled: list[Fighter] = []
    for _, same_dex in groupby(line, key=lambda fighter: fighter.sheet.acts_at):
        tied = list(same_dex)
        best_first = iter(sorted((one for one in tied if one.id in margins), key=lambda one: -margins[one.id]))
        settled += (next(best_first) if one.id in margins else one for one in tied)
    return settled


def _put_blocker_first(line: list[Fighter], blocker: Fighter, moment: int) -> list[Fighter]:
    """A fighter who has Blocked moves to just ahead of that attacker. Nobody else moves."""
    ids = [fighter.id for fighter in line]
    own_place = ids.index(blocker.id)
    attackers = [foe for foe, at in blocker.status.ahead_of.items() if at == moment and foe in ids]
    new_place = min(map(ids.index, attackers), default=own_place)
    if new_place < own_place:
        line = list(line)
        line.insert(new_place, line.pop(own_place))
    return line


def _rearrange(scene: Scene, line: list[Fighter], turn: int, segment: int) -> list[Fighter]:
    moment = (turn - 1) * SEGMENTS + segment
    if scene.memory.ties and moment == now(scene):
        line = _order_by_dex_rolls(line, scene.memory.ties)
    for blocker in [fighter for fighter in line if fighter.status.ahead_of]:
        line = _put_blocker_first(line, blocker, moment)
    return line


SCHEDULE = PhaseSchedule(
    rank=rank_of,
    round_name="Turn",
    turn_name="Phase",
    segments=SEGMENTS,
    first_segment=OPENING_SEGMENT,
    has_phase=has_phase,
    rearrange=_rearrange,
)
