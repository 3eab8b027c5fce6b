"""What happens by itself as Phases, Segments and Turns begin and end, and when someone cuts in."""

from collections import Counter

from tierce_engine import Action, Steps, changed, fold, listing, roll
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack.action import land_haymaker
from tierce_hero.combat.injury.apply import recover, release, settle
from tierce_hero.feint.contest import times_named
from tierce_hero.rounding import THREE_DICE, characteristic_roll
from tierce_hero.state import Fighter, Scene, fresh_status, is_dead, is_out
from tierce_hero.turns.phases import abort, abort_barred, let_go_of_held, shake_off, spoil_haymaker, take_stock
from tierce_hero.turns.speed_chart import CHART, has_phase_at, next_phase, now, resumes_at, segment_of, speed, turn_of

_DEFENSIVE = ("block", "dodge")


def fight_start(scene: Scene) -> None:
    """Point out declared knowledge of a feinter that will have no effect."""
    options = scene.options
    feinters = [one for one in scene.fighters if one.sheet.feints]
    for fighter in () if scene.quiet else scene.fighters:
        sheet = fighter.sheet
        known = [one for one in feinters if times_named(sheet.remembers, one)]
        if known and not (options.counts_memory or options.feint_watchers):
            scene.remind(f"{fighter} remembers {known[0]}, which counts only if you set feint_memory=yes.")
        seen = [one for one in feinters if times_named(sheet.watched, one)]
        if seen and not options.feint_watchers:
            scene.remind(f"{fighter} has watched {seen[0]}, which counts only if you set feint_watchers=yes.")
        names = {fold(name): name for name in (*sheet.remembers, *sheet.watched)}.values()
        absent = [name for name in names if not any(times_named((name,), one) for one in scene.fighters)]
        if absent and (options.counts_memory or options.feint_watchers):
            scene.remind(f"{fighter} knows the tricks of {listing(absent)}, but nobody here is called that.")


def segment_start(scene: Scene) -> Steps[None] | None:
    for fighter in scene.fighters:
        if fighter.status.held and has_phase_at(scene, fighter, now(scene)):
            _lose_held(scene, fighter)
    return _roll_off_ties(scene) if scene.options.dex_ties == "roll" else None


def _roll_off_ties(scene: Scene) -> Steps[None]:
    """A group rolls once, so that it stays together. A roll against someone hidden would give that one away."""
    due: dict[tuple[int, str], list[Fighter]] = {}
    for fighter in scene.fighters:
        if not fighter.hidden and has_phase_at(scene, fighter, now(scene)):
            due.setdefault((fighter.sheet.acts_at, fighter.group or fighter.id), []).append(fighter)
    rivals, ties = Counter(dex for dex, _ in due), dict[str, int]()
    for (dex, _), members in due.items():
        if rivals[dex] > 1:
            ties |= dict.fromkeys([one.id for one in members], (yield from _dex_margin(scene, members[0])))
    if ties:
        scene.remember(ties=ties)


def _dex_margin(scene: Scene, fighter: Fighter) -> Steps[int]:
    base = characteristic_roll(fighter.sheet.dex)
    request = scene.check(fighter, "order", "tries to act first", THREE_DICE, "DEX Roll", base, margin="always")
    rolled = yield from roll(request)
    scene.say_roll(f"{fighter}'s DEX Roll", rolled, f"margin {rolled.margin}", cover="")
    return rolled.margin


def _lose_held(scene: Scene, fighter: Fighter) -> None:
    scene.say(f"{fighter}'s Held Phase is lost.", known_to=(fighter.side,))
    openings.phase_over(scene, let_go_of_held(scene, fighter.id))


def phase_start(scene: Scene, fighter: Fighter) -> None:
    if fighter.status.held:
        _lose_held(scene, changed(fighter, turns=fighter.turns - 1))
    stunned = fighter.status.stunned
    scene.update(
        fighter,
        halves=2,
        moved=0,
        assigned=False,
        dazed=stunned and fighter.status.dazed,
        maneuver="",
        defending="no",
        blocks=0,
        surprised="no",
    )
    if stunned:
        shake_off(scene, fighter.id)


def phase_end(scene: Scene, fighter: Fighter) -> None:
    if fighter.status.halves:
        fighter = scene.update(fighter, halves=0)
    if fighter.status.recall == "now" and not fighter.status.held:
        fighter = let_go_of_held(scene, fighter.id)
    openings.phase_over(scene, fighter)
    for other in scene.fighters:
        if other.status.recall_after == fighter.id != other.id:
            scene.update(other, recall="now", recall_after="")


def called_back(scene: Scene, coming: Fighter | None) -> Fighter | None:
    """A holder whose moment has come is offered the Phase."""
    for fighter in scene.fighters:
        status = fighter.status
        if not status.held or status.recall == "never" or is_out(fighter):
            continue
        last_call = coming is None and has_phase_at(scene, fighter, now(scene) + 1)
        if status.recall == "now" or last_call:
            told = f"{'Last call for' if last_call else 'Now for'} {fighter}'s Held Phase."
            scene.say(told, known_to=(fighter.side,))
            return scene.update(fighter, halves=status.held, held=0, recall="now", recall_after="")
    return None


def may_interrupt(scene: Scene, fighter: Fighter, action: Action) -> bool:
    status = fighter.status
    if action.name in _DEFENSIVE:
        return not abort_barred(scene, fighter)
    beaten = status.recall == "now" and scene.open_actions
    return bool(status.held) and not beaten


def interrupt_start(scene: Scene, fighter: Fighter, action: Action) -> Steps[None]:
    status, who = fighter.status, fighter.id
    if not status.held:
        aborts = action.name in _DEFENSIVE and not abort_barred(scene, fighter)
        if aborts:
            abort(scene, who)
        scene.update(who, halves=1 if aborts else status.halves or 2)
        return
    rivals = [
        command.actor for command in scene.open_actions if command.actor not in ("", who) and command.actor in scene
    ]
    needs_roll = rivals and action.name not in (*_DEFENSIVE, "hold", "pass", "levels")
    if needs_roll and not (yield from _gets_in_first(scene, fighter, scene[rivals[-1]])):
        scene.update(who, recall="now", recall_after="")
        scene.end_turn()
        return
    let_go_of_held(scene, who)
    scene.update(who, halves=status.held)


def _gets_in_first(scene: Scene, holder: Fighter, rival: Fighter) -> Steps[bool]:
    first = (yield from _dex_margin(scene, holder)) > (yield from _dex_margin(scene, rival))
    scene.say(f"{holder} gets in ahead of {rival}." if first else f"{rival} is quicker than {holder}, who acts after.")
    return first


def segment_end(scene: Scene) -> Steps[None]:
    moment = now(scene)
    if scene.memory.ties:
        scene.remember(ties={})
    for fighter in scene.fighters:
        if fighter.status.haymaker and (wound_up := scene[fighter].status.haymaker) and wound_up.lands <= moment:
            yield from land_haymaker(scene, fighter.id, wound_up)
    for fighter in scene.fighters:
        status = fighter.status
        if status.recovering:
            _recovery(scene, scene.update(fighter, recovering=False))
        elif status.stunned and not status.dazed:
            scene.update(fighter, dazed=True)
        elif (
            -10 <= status.stun <= 0 and status.down_at != moment and segment_of(moment) in CHART[speed(scene, fighter)]
        ):
            _recovery(scene, fighter)
        if status.ahead_of and min(status.ahead_of.values()) <= moment:
            scene.update(fighter, ahead_of={foe: at for foe, at in status.ahead_of.items() if at > moment})


def _recovery(scene: Scene, fighter: Fighter, verb: str = " recovers:") -> None:
    if is_dead(fighter) or (fighter.mook and is_out(fighter)):
        return
    if gained := recover(scene, fighter.id):
        scene.say(f"{fighter}{verb} {gained}.", known_to=(fighter.side,))
    if is_out(fighter) and not is_out(scene[fighter]):
        scene.say(f"{fighter} comes round.")


def post_segment_12(scene: Scene) -> None:
    scene.say("Post-Segment 12 Recovery.")
    for fighter in scene.fighters:
        status = fighter.status
        if status.body <= 0 and not (status.stable or is_dead(fighter)):
            scene.update(fighter, body=status.body - 1)
            scene.say(f"{fighter} bleeds 1 BODY.", known_to=(fighter.side,))
            settle(scene, fighter)
        turns_down = scene.clock.round - max(1, turn_of(status.down_at))
        if status.stun >= -20 or (status.stun >= -30 and turns_down > 0 and turns_down % 5 == 0):
            _recovery(scene, scene[fighter], verb="")
        if status.next_spd is not None:
            full = status.next_spd >= min(12, fighter.sheet.figures[scene.options.edition].spd)
            scene.update(fighter, chosen_spd=None if full else status.next_spd, next_spd=None)


def edited(scene: Scene, before: Fighter) -> None:
    who, options = before.id, scene.options
    fighter = scene[who]
    if not scene.clock.round and fighter is before:  # the edition may have changed, and the figured values with it
        other = fresh_status(fighter.sheet, changed(options, edition=11 - options.edition))
        if (fighter.status.stun, fighter.status.end) == (other.stun, other.end):
            fresh = fresh_status(fighter.sheet, options)
            scene.update(who, stun=fresh.stun, end=fresh.end)
    old, new = speed(scene, before), speed(scene, fighter)
    if old != new and scene.clock.round:
        owed = fighter.status.lost_at >= now(scene)
        fighter = scene.update(who, resumes_at=resumes_at(scene, fighter, old, new), lost_at=0)
        if owed:
            fighter = scene.update(who, lost_at=next_phase(scene, fighter))
        coming = next_phase(scene, fighter)
        told = f"next acts in Segment {segment_of(coming)}" if coming else "has no Phase to come"
        scene.say(f"At SPD {new}, {fighter} {told}.", known_to=(fighter.side,))
    if before.status.grabbed_by in scene and not fighter.status.grabbed_by:
        release(scene, before.status.grabbed_by)
    if before.status.grabbing in scene and not fighter.status.grabbing:
        scene.update(before.status.grabbing, grabbed_by="")
    settle(scene, before)
    take_stock(scene, who)


def removed(scene: Scene, fighter: Fighter) -> None:
    who = fighter.id
    release(scene, who)
    if fighter.status.feints:
        scene.remember(departed={**scene.memory.departed, fighter.name: tuple(fighter.status.feints)})
    for other in scene.fighters:
        status = other.status
        if status.grabbing == who:
            scene.update(other, grabbing="", grip=0)
        if status.haymaker and status.haymaker.target == who:
            spoil_haymaker(scene, other.id, f"{fighter} has left")
        if status.recall_after == who:
            scene.update(other, recall_after="")
