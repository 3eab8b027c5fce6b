"""What the target of an attack can do about it: Block, Dodge, Dive For Cover, Roll With A Punch."""

from typing import NamedTuple

from tierce_engine import DEFENCE, Ask, Modifier, Option, Roll, Steps, Value, ask, changed, roll
from tierce_hero.character.sheet import Maneuver
from tierce_hero.combat import maneuvers
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack.damage_classes import Blow, level_pools
from tierce_hero.combat.combat_values import block_roll, dive_roll, half, miss_roll
from tierce_hero.combat.injury.apply import spend_end
from tierce_hero.combat.maneuvers import is_martial, repertoire, summary_of, word_for
from tierce_hero.state import Fighter, Scene
from tierce_hero.turns.phases import abort, abort_barred, abort_cost, drop_maneuver, moved_away, until_next_phase
from tierce_hero.turns.speed_chart import next_phase

LEVELS = "levels"
DIVE = "dive"
ROLL_WITH_IT = word_for(maneuvers.ROLL_WITH_PUNCH)


class Defended(NamedTuple):
    stopped: bool = False
    botched_dive: bool = False
    rolls_with_it: bool = False


def defences_of(fighter: Fighter) -> dict[str, Maneuver]:
    if not fighter.sheet.maneuvers:
        return {"block": maneuvers.BLOCK, "dodge": maneuvers.DODGE}
    return {word: one for word, one in repertoire(fighter.sheet).items() if one.effect in ("block", "dodge")}


def _kept_up(fighter: Fighter) -> str:
    """The Block or Dodge that a fighter has already paid for, if any."""
    status = fighter.status
    if status.defending == "no":
        return ""
    maneuver = defences_of(fighter).get(status.maneuver)
    return status.maneuver if maneuver and maneuver.effect == status.defending else status.defending


def _continues(fighter: Fighter, word: str) -> bool:
    """Whether an answer names that defence. Plain `block` stands for a martial one too, and so does `dodge`."""
    return fighter.status.defending != "no" and word in (fighter.status.defending, _kept_up(fighter))


def cannot_block(scene: Scene, blow: Blow) -> str:
    if blow.ranged:
        return "it is a ranged attack"
    return "the attack is unseen" if scene[blow.actor].hidden or scene[blow.target].status.blind else ""


def with_levels_on(fighter: Fighter, effect: str) -> Fighter:
    """A fighter with every level where it helps this defence."""
    pools, blocks = level_pools(fighter), effect == "block"
    ocv, dcv = pools["ocv"] + pools["any"] * blocks, pools["dcv"] + pools["any"] * (not blocks)
    return changed(fighter, status=changed(fighter.status, ocv_levels=ocv, dcv_levels=dcv, dc_levels=0, dazed=False))


def imagine(scene: Scene, who: str, word: str, moves_levels: bool = False) -> Scene:
    """A copy of the scene in which a fighter has Aborted to a defence."""
    draft = scene.draft()
    drop_maneuver(draft, who, "")
    maneuver = defences_of(scene[who]).get(word)
    if moves_levels:
        draft.put(with_levels_on(draft[who], maneuver.effect if maneuver else "dodge"))
    if maneuver:
        _stance(draft, who, word, maneuver)
    return draft


def _prompt(scene: Scene, blow: Blow, may_abort: bool) -> str:
    """It names the cost, which is the same for every defence that is not already up."""
    target = scene[blow.target]
    attack = f"{scene[blow.actor]} attacks {target}{f' with {blow.weapon.name}' if blow.weapon else ''}."
    if not _kept_up(target) or (target.status.defending == "block" and cannot_block(scene, blow)):
        return f"{attack} Defend{f', and lose {abort_cost(scene, target)}' if may_abort else ''}?"
    other = f" Another defence loses {abort_cost(scene, target)}." if may_abort else ""
    return f"{attack} Keep {'Blocking' if target.status.defending == 'block' else 'Dodging'}?{other}"


def question(scene: Scene, blow: Blow, ocv: Value) -> Ask:
    target = scene[blow.target]
    status, barred, unblockable = target.status, abort_barred(scene, target), cannot_block(scene, blow)
    flags = (LEVELS,) if target.sheet.levels and not barred else ()
    rooted = "held fast" if status.entangled or status.grabbed_by else ""
    known, kept_up = defences_of(target), _kept_up(target)

    def blocking(word: str, maneuver: Maneuver, help: str, barred: str, flags: tuple[str, ...] = ()) -> Option:
        def its_roll(chosen: tuple[str, ...]) -> Roll:
            return block_roll(scene, blow, ocv, with_levels_on(target, "block") if chosen else target, maneuver)

        return Option(word, help, flags, roll=its_roll, barred=barred)

    def avoiding(word: str, help: str, barred: str = "", flags: tuple[str, ...] = ()) -> Option:
        def its_roll(chosen: tuple[str, ...]) -> Roll:
            as_it_is = word == "none" or _continues(target, word)
            after = scene if as_it_is else imagine(scene, target.id, word, bool(chosen) or word == LEVELS)
            return miss_roll(after, blow, ocv)

        return Option(word, help, flags, roll=its_roll, barred=barred, figure="miss")

    options = [avoiding("none", "free")]
    for word, maneuver in known.items():
        if _continues(target, word):
            # One who cannot Abort has nothing to decide about a Dodge, and is not asked.
            dodge = maneuver.effect == "dodge"
            free = avoiding(word, "free", barred) if dodge else blocking(word, known[kept_up], "free", unblockable)
            options.append(free)
        elif maneuver.effect == "dodge":
            options.append(avoiding(word, summary_of(maneuver), barred, flags))
        else:
            help = "stop it" if maneuver is maneuvers.BLOCK else summary_of(maneuver)
            options.append(blocking(word, maneuver, help, barred or unblockable, flags))
    options.append(
        Option(DIVE, "for cover", roll=lambda _: dive_roll(scene, target, blow.actor), barred=barred or rooted)
    )
    options.append(blocking(ROLL_WITH_IT, maneuvers.ROLL_WITH_PUNCH, "half", barred or unblockable or rooted))
    if target.sheet.levels:
        options.append(avoiding(LEVELS, "all to DCV", barred))
    default = "block" if status.defending == "block" and not unblockable else "none"
    return Ask(target.id, DEFENCE, _prompt(scene, blow, not barred), tuple(options), default)


def _stance(scene: Scene, who: str, word: str, maneuver: Maneuver) -> None:
    scene.update(who, maneuver=word, defending=maneuver.effect, blocks=0)
    if maneuver.dcv:
        until_next_phase(scene, who, Modifier(maneuver.name, maneuver.dcv))


def take_up(scene: Scene, who: str, word: str) -> Steps[bool]:
    """Begin to Block or Dodge, until the next Phase. Returns whether the fighter is still conscious."""
    maneuver = defences_of(scene[who])[word]
    _stance(scene, who, word, maneuver)
    return (yield from spend_end(scene, who, int(not is_martial(maneuver))))


def defend(scene: Scene, blow: Blow, ocv: Value) -> Steps[Defended]:
    """Ask the target, before the Attack Roll, and carry out the answer."""
    answer = yield from ask(question(scene, blow, ocv))
    who, target = blow.target, scene[blow.target]
    if answer.name in ("none", ROLL_WITH_IT):
        return Defended(rolls_with_it=answer.name == ROLL_WITH_IT)
    if _continues(target, answer.name):
        if target.status.defending == "dodge":
            return Defended()
        openings.lose(scene, who, f"{target} defends instead")
        return Defended((yield from _block(scene, blow, ocv)))
    maneuver = defences_of(target).get(answer.name)
    abort(scene, who)
    if answer.flags or answer.name == LEVELS:
        scene.put(with_levels_on(scene[who], maneuver.effect if maneuver else "dodge"))
        scene.say(f"{target} moves all levels to the defence.", known_to=(target.side,))
    if answer.name == DIVE:
        return (yield from _dive(scene, blow))
    if maneuver is None or not (yield from take_up(scene, who, answer.name)):
        return Defended()
    if maneuver.effect == "block":
        return Defended((yield from _block(scene, blow, ocv)))
    scene.say(f"{target} dodges.")
    return Defended()


def _block(scene: Scene, blow: Blow, ocv: Value) -> Steps[bool]:
    attacker, blocker = scene[blow.actor], scene[blow.target]
    status = blocker.status
    maneuver = defences_of(blocker)[_kept_up(blocker) or "block"]
    rolled = yield from roll(block_roll(scene, blow, ocv, blocker, maneuver))
    scene.say_roll(f"{blocker} tries to Block {attacker}", rolled, "blocked" if rolled.success else "too slow")
    if not rolled.success:
        scene.update(blocker, defending="no")
        return False
    blocked = status.blocked if attacker.id in status.blocked else (*status.blocked, attacker.id)
    scene.update(blocker, blocks=status.blocks + 1, blocked=blocked)
    if (moment := next_phase(scene, blocker)) and moment == next_phase(scene, attacker):
        scene.update(blocker, ahead_of={**status.ahead_of, attacker.id: moment})
        scene.remind(f"{blocker} will act before {attacker}.")
    return True


def _dive(scene: Scene, blow: Blow) -> Steps[Defended]:
    who = blow.target
    if not (yield from spend_end(scene, who, 1)):
        return Defended()
    rolled = yield from roll(dive_roll(scene, scene[who], blow.actor))
    outcome = "clear of the attack, and prone" if rolled.success else "too late"
    scene.say_roll(f"{scene[who]} dives from {scene[blow.actor]}", rolled, outcome)
    if rolled.success:
        scene.update(who, prone=True)
        moved_away(scene, who)
    else:
        until_next_phase(scene, who, half("failed dive"))
    return Defended(rolled.success, botched_dive=not rolled.success)


def roll_with_it(scene: Scene, blow: Blow, ocv: Value) -> Steps[bool]:
    """Only a hit makes the target pay for this."""
    who, maneuver = blow.target, maneuvers.ROLL_WITH_PUNCH
    abort(scene, who)
    until_next_phase(scene, who, Modifier(maneuver.name, maneuver.dcv))
    if not (yield from spend_end(scene, who, 1)):
        return False
    rolled = yield from roll(block_roll(scene, blow, ocv, scene[who], maneuver))
    scene.say_roll(f"{scene[who]} rolls with the blow", rolled, "in time" if rolled.success else "too late")
    return rolled.success
