"""The attack maneuvers: when they are refused, and carrying them out."""

from tierce_engine import Steps
from tierce_gurps.attack_forms import Assault, Strike, assault_of
from tierce_gurps.blows import Blow, attack_level
from tierce_gurps.feints import Ploy, play_ploy, refuse_ploy
from tierce_gurps.hands import in_close_combat, learn_skill, shots_left, unusable
from tierce_gurps.injury import tire
from tierce_gurps.status import Fighter, Scene, is_down, is_stunned
from tierce_gurps.strikes import strike
from tierce_gurps.tables import POINTED, TORSO
from tierce_gurps.turns import bad_target, close_in, committed, out_of_reach, take

_OPENINGS = {"all-out": "goes all-out", "committed": "commits", "defensive-attack": "attacks defensively"}


def attacks_of(fighter: Fighter) -> int:
    """How many are left in this turn."""
    return fighter.status.attacks_left or 1 + fighter.sheet.figures.level("extraattack")


def lead_of(assault: Assault) -> Ploy | None:
    if not assault.lead:
        return None
    blow = assault.blows[0]
    weapon = "" if assault.lead == "beat" else blow.arm.name
    return Ploy(
        blow.attacker,
        blow.target,
        assault.lead,
        weapon,
        mode=blow.mode.name,
        at=(blow.location or TORSO).name,
        modifiers=assault.lead_modifiers,
        at_once=True,
        move=assault.move,
    )


def refuse_attack(scene: Scene, order: Strike) -> str:
    actor = scene[order.actor]
    going_on = actor.status.attacks_left and order.maneuver == "attack"
    if reason := ("" if going_on else committed(scene, order)) or _refuse_options(scene, actor, order):
        return reason
    assault = assault_of(scene, order)
    if assault.attacks > attacks_of(actor):
        return f"To open with a {assault.lead}, {actor} needs a second attack: add rapid, or use all-out."
    if order.rapid and assault.maneuver == "move-and-attack":
        return "Move and Attack cannot be a Rapid Strike."
    if order.mighty and assault.maneuver != "attack":
        return "Mighty Blows goes with an ordinary Attack."
    for number, blow in enumerate(assault.blows):
        if reason := refuse_blow(scene, blow, assault.move):
            return reason
        if reason := (_refuse_shot(order, assault, blow) if blow.mode.ranged else ""):
            return reason
        if number and blow.arm is assault.blows[0].arm and blow.arm.slow:
            return f"The {blow.arm.label} is unready after one blow. Name a second weapon with other=."
    if not assault.blows[0].mode.ranged and (order.shots > 1 or order.range is not None):
        return "shots and range are for a ranged attack."
    if order.charge and not (scene.out_of_turn and assault.blows[0].mode.muscle == "thr"):
        return "A stop thrust is a thrust made on a Wait."
    ploy = lead_of(assault)
    return refuse_ploy(scene, ploy) if ploy else ""


def _refuse_options(scene: Scene, actor: Fighter, order: Strike) -> str:
    if order.telegraphic and order.deceptive:
        return "An attack cannot be both telegraphic and deceptive."
    if (order.rapid and order.dual) or ((order.rapid or order.dual) and actor.status.split):
        return "Only one attack a turn can be split in two, by rapid or by dual."
    if order.second and not (order.rapid or order.dual):
        return "second= goes with rapid or dual."
    if order.other and not (order.rapid or order.dual or getattr(order, "option", "") == "double"):
        return "other= goes with rapid, dual or all-out double."
    if order.maneuver == "move-and-attack" and actor.status.grips:
        return f"{actor} is grappled, and cannot move."
    if order.mighty or order.flurry:
        if not scene.options.extra_effort:
            return "Extra effort is not in use. The game master can type set extra_effort=yes."
        if not actor.sheet.figures.fp:
            return f"{actor} has no FP to spend."
    return "Flurry of Blows goes with rapid." if order.flurry and not order.rapid else ""


def _refuse_shot(order: Strike, assault: Assault, blow: Blow) -> str:
    if order.deceptive or order.telegraphic or order.rapid or order.mighty or assault.lead:
        return "That is for melee attacks only."
    if assault.maneuver in ("committed", "defensive-attack") or assault.option in ("double", "strong"):
        return "At range, an attack is plain, all-out determined, or on the move."
    return f"The {blow.arm.label} fires at most {blow.mode.rof} at a time." if order.shots > blow.mode.rof else ""


def refuse_blow(scene: Scene, blow: Blow, move: int | None) -> str:
    attacker, target, arm, mode = scene[blow.attacker], scene[blow.target], blow.arm, blow.mode
    if reason := bad_target(scene, blow.attacker, blow.target):
        return reason
    if target.status.state == "dead":
        return f"{target} is dead."
    if reason := unusable(attacker, arm):
        return f"{reason.capitalize()}. {'Use' if arm.natural else 'Type ready, or use'} another weapon."
    if arm.name in attacker.status.recoiling:
        return f"The {arm.label} is unbalanced and has just parried, so it cannot attack this turn."
    if mode.ranged:
        if attacker.status.grips:
            return f"{attacker} is grappled, and cannot shoot."
        if shots_left(attacker, arm) == 0:
            return f"The {arm.label} is empty. Type ready to reload."
        if blow.yards and blow.yards > mode.max_range:
            return f"{target} is past the {arm.label}'s range of {mode.max_range:g} yards."
    elif not arm.close and in_close_combat(attacker, target):
        return f"The {arm.label} is too long for close combat. Try weapon=punch, or escape."
    elif reason := out_of_reach(scene, attacker, target, mode, move):
        return reason
    part = blow.location.part if blow.location else ""
    if part in ("eye", "vitals") and mode.damage.type not in (*POINTED, "burn"):
        pointed = [other.name for other in arm.modes if other.damage.type in POINTED]
        return (
            f"Only an impaling or piercing attack can aim at the {part}.{f' Try mode={pointed[0]}.' if pointed else ''}"
        )
    level = attack_level(scene, blow).total
    if not mode.known:
        return ""  # the skill is yet to be asked for
    if blow.deceptive and level < 10:
        most = max(0, (attack_level(scene, blow._replace(deceptive=0)).total - 10) // 2)
        return f"A Deceptive Attack must leave 10 or more to hit, not {level}. The most here is deceptive={most}."
    return f"{attacker} would need {level} or less, and below 3 there is no roll." if level < 3 else ""


def attack(scene: Scene, order: Strike) -> Steps[None]:
    assault = assault_of(scene, order)
    if not all(blow.mode.known for blow in assault.blows):
        for blow in assault.blows:
            yield from learn_skill(scene, scene[order.actor], blow.mode)
        assault = assault_of(scene, order)
    actor = scene[order.actor]
    left = max(0, attacks_of(actor) - assault.attacks)
    if assault.maneuver in _OPENINGS and not actor.status.attacks_left:
        scene.say(f"{actor} {_OPENINGS[assault.maneuver]} ({assault.option}).", known_to=scene.side_of(actor))
    split = actor.status.split or order.rapid or order.dual
    used = tuple(dict.fromkeys((*actor.status.attacked_with, assault.blows[0].arm.name)))
    take(scene, actor, assault.maneuver, assault.option, attacks_left=left, split=split, attacked_with=used)
    if order.mighty or order.flurry:
        yield from tire(scene, actor, order.mighty * len(assault.blows) + order.flurry, "extra effort")
    if (ploy := lead_of(assault)) and not is_down(scene[actor]):
        yield from play_ploy(scene, ploy)
    for number, blow in enumerate(assault.blows):
        if is_down(scene[actor]) or (number and not _can_go_on(scene, blow)):
            continue
        if not blow.mode.ranged:
            close_in(scene, actor, scene[blow.target], blow.mode)
        yield from strike(scene, blow)
    if left:
        announce_attacks(scene, scene[actor])


def announce_attacks(scene: Scene, fighter: Fighter) -> None:
    if not scene.foes(fighter):
        scene.update(fighter, attacks_left=0)
    elif left := fighter.status.attacks_left:
        scene.say(f"{fighter} has {left} more {'attack' if left == 1 else 'attacks'}.", known_to=scene.side_of(fighter))


def _can_go_on(scene: Scene, blow: Blow) -> bool:
    attacker = scene[blow.attacker]
    upset = is_stunned(attacker) or scene.modifiers("off balance", on=attacker) or shots_left(attacker, blow.arm) == 0
    return not (upset or unusable(attacker, blow.arm) or is_down(scene[blow.target]))
