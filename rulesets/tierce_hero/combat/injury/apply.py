"""Damage from the dice to the sheet: defences, being Stunned and Knocked Out, Knockback, END and Recoveries."""

from typing import NamedTuple

from tierce_engine import Ask, Roll, Rolled, Steps, Sum, Throw, ask, roll
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack.damage_classes import is_among
from tierce_hero.combat.injury.dice import Damage, DamageDice, Kind, Multiplier
from tierce_hero.combat.injury.hit_locations import BY_ROLL, CHEST, LOCATIONS, ZONES
from tierce_hero.rounding import share
from tierce_hero.state import Fighter, Options, Scene, is_dead, is_out
from tierce_hero.turns.phases import drop_maneuver, let_go_of_held, moved_away, spoil_haymaker
from tierce_hero.turns.speed_chart import now


class Hit(NamedTuple):
    """Damage before defences."""

    stun: int
    body: int
    kind: Kind = "normal"
    energy: bool = False
    piercing: bool = False
    location: int | None = None  # as a 3d6 roll
    name: str = ""  # of an NND attack
    rolled_with: bool = False


class Harm(NamedTuple):
    """Damage after defences, and what was done to it on the way."""

    stun: int
    body: int
    workings: tuple[str, ...] = ()


def defences(fighter: Fighter, options: Options, energy: bool, location: int = CHEST) -> tuple[int, int]:
    """The total defence, and how much of it is resistant."""
    sheet, figures = fighter.sheet, fighter.sheet.figures[options.edition]
    resistant = (sheet.red if energy else sheet.rpd) + sheet.armour_at(location)
    return (figures.ed if energy else figures.pd) + resistant, resistant


def past_defences(fighter: Fighter, options: Options, hit: Hit) -> Harm:
    sheet, stun, body, killing = fighter.sheet, hit.stun, hit.body, hit.kind == "killing"
    workings = []
    if is_out(fighter) or fighter.status.surprised == "unaware":
        stun *= 2
        workings.append("STUN ×2, helpless")
    if hit.kind == "nnd":
        if is_among(hit.name, sheet.immune):
            return Harm(0, 0, ("immune",))
    else:
        total, resistant = defences(fighter, options, hit.energy, hit.location or CHEST)
        pierced, name = hit.piercing and not sheet.hardened, "ED" if hit.energy else "PD"
        if killing and options.edition == 5 and not resistant:
            total = 0
        if pierced:
            total, resistant = share(total, 1, 2, up=True), share(resistant, 1, 2, up=True)
        workings.append(f"{'halved ' * pierced}{name} {total}{f', r{name} {resistant}' * killing}")
        stun, body = max(0, stun - total), max(0, body - (resistant if killing else total))
    if hit.location:
        place = BY_ROLL[hit.location]
        halves = {"STUN": 2 if killing else place.stun_halves, "BODY": place.body_halves}
        stun, body = share(stun, halves["STUN"], 2, up=False), share(body, halves["BODY"], 2, up=False)
        workings += (f"{what} ×{ {1: '½', 3: '1½', 4: '2'}[n] }" for what, n in halves.items() if n != 2)
    reduction = sheet.energy_reduction if hit.energy else sheet.physical_reduction
    if reduction and (sheet.resistant_reduction or not killing):
        stun, body = share(stun, 100 - reduction, 100, up=False), share(body, 100 - reduction, 100, up=False)
        workings.append(f"reduced {reduction}%")
    if hit.rolled_with:
        stun, body = share(stun, 1, 2, up=False), share(body, 1, 2, up=False)
        workings.append("rolled with it ×½")
    if stun < body:
        workings.append("STUN raised to BODY")
    return Harm(max(stun, body), body, tuple(workings))


def roll_normal(scene: Scene, request: Roll) -> Steps[Rolled]:
    """Roll dice that count BODY too, and ask for it if only their total was typed."""
    rolled = yield from roll(request)
    dice = request.dice
    if rolled.throw.second is not None or not isinstance(dice, DamageDice) or dice.damage.kind != "normal":
        return rolled
    bodies = dice.bodies(rolled.total)
    body = min(bodies, key=lambda count: abs(count - dice.damage.dice))
    if bodies[1:]:
        prompt = f"{rolled.total} STUN on {dice.damage.amount}: how much BODY?"
        question = Ask(request.by, "body", prompt, default=str(body), numbers=range(bodies[0], bodies[-1] + 1))
        body = (yield from ask(question)).number
    return rolled._replace(throw=rolled.throw._replace(second=body))


def damage_dice(options: Options, damage: Damage, bonus: int = 0) -> DamageDice:
    top = 5 if options.hit_locations or options.edition == 5 else 3
    return DamageDice(damage, tuple(range(max(1, 1 + bonus), max(1, top + bonus) + 1)))


def locate(scene: Scene, by: str, at: str) -> Steps[int | None]:
    """The location roll of a hit, or None if the table does without them."""
    if at in LOCATIONS:
        return LOCATIONS[at].rolls[-1]
    if not (at or scene.options.hit_locations):
        return None
    rolled = yield from roll(Roll(by, "location", "rolls the Hit Location", ZONES[at][1] if at else Sum(3)))
    place = min(18, rolled.total)
    name = BY_ROLL[place].name
    scene.say_roll("Location", rolled, f"the {name}", cover=f"It lands on the {name}.")
    return place


def stun_and_body(
    scene: Scene, by: str, kind: Kind, throw: Throw, location: int | None, bonus: int = 0
) -> Steps[tuple[int, int]]:
    """What damage dice come to. A Hit Location's STUN multiplier replaces one that was typed with the BODY."""
    if kind != "killing":
        return throw.total, (throw.second or 0) * (kind == "normal")
    body = throw.total
    if location:
        times, source = max(1, BY_ROLL[location].killing_stun + bonus), BY_ROLL[location].name
    elif throw.second is not None:
        return throw.second, body
    else:
        dice = Multiplier(scene.options.edition, bonus)
        times, source = (yield from roll(Roll(by, "multiplier", "rolls the STUN multiplier", dice))).total, str(dice)
    scene.say(f"×{times} ({source}) is {body * times} STUN.", known_to=scene.side_of(by))
    return body * times, body


def wound(scene: Scene, who: str, harm: Harm) -> None:
    """Take damage that is past all defences."""
    before = scene[who]
    status = before.status
    if before.sheet.takes_no_stun:
        harm = harm._replace(stun=0)
    why = f" ({', '.join(harm.workings)})" if harm.workings else ""
    if not (harm.stun or harm.body):
        scene.say(f"{before} takes no damage{why}.", known_to=(before.side,), cover=f"{before} shrugs it off.")
        return
    stun = min(0, status.stun - harm.stun) if before.mook else status.stun - harm.stun
    scene.update(
        who,
        stun=stun,
        body=status.body - harm.body,
        stunned=status.stunned or (harm.stun > before.sheet.con and not before.sheet.cannot_be_stunned),
        shaken_at=now(scene) if status.stunned else status.shaken_at,
        stable=status.stable and not harm.body,
        recovering=False,
    )
    taken = f"{harm.stun} STUN{f', {harm.body} BODY' if harm.body else ''}"
    scene.say(f"{before} takes {taken}{why}.", known_to=(before.side,), cover=f"{before} is hurt.")
    if status.recovering:
        scene.say(f"{before} loses the Recovery.", known_to=(before.side,))
    settle(scene, before)


def settle(scene: Scene, before: Fighter) -> None:
    """Apply what follows from a change in a fighter's STUN, BODY or state."""
    who = before.id
    fighter = scene[who]
    if is_dead(fighter) and not is_dead(before):
        scene.say(f"{fighter} is dead.")
    elif fighter.status.body <= 0 < before.status.body:
        scene.say(f"{fighter} is dying.")
    if is_out(fighter):
        if fighter.status.stunned:
            scene.update(who, stunned=False)
        if not is_out(before):
            if not is_dead(fighter):
                scene.say(f"{fighter} is Knocked Out.")
            scene.update(who, prone=True, halves=0, recovering=False, dazed=True, down_at=now(scene))
            _helpless(scene, who, "down")
            drop_maneuver(scene, who, f"{fighter} is down")
            openings.lose(scene, who, f"{fighter} is down")
    elif fighter.status.stunned and not before.status.stunned:
        scene.say(f"{fighter} is Stunned.")
        _helpless(scene, who, "Stunned")
        if fighter.status.defending == "block":
            scene.update(who, defending="no")
        if fighter.status.held:
            scene.say(f"{fighter} loses the Held Phase.", known_to=(fighter.side,))
            openings.phase_over(scene, scene[who])


def _helpless(scene: Scene, who: str, state: str) -> None:
    spoil_haymaker(scene, who, f"{let_go_of_held(scene, who)} is {state}")
    release(scene, who)


def release(scene: Scene, who: str) -> None:
    """End the Grab that this fighter has on someone."""
    if victim := scene[who].status.grabbing:
        holder = scene.update(who, grabbing="", grip=0)
        if victim in scene:
            scene.say(f"{scene.update(victim, grabbed_by='')} is free of {holder}'s Grab.")


def knock_down(scene: Scene, who: str) -> None:
    if not scene[who].status.prone:
        scene.say(f"{scene.update(who, prone=True)} falls.")


def knock_back(scene: Scene, by: str, who: str, body: int, extra_dice: int) -> Steps[bool]:
    """Roll for Knockback or Knockdown, if the table does. Returns whether the target lost its feet."""
    options, target = scene.options, scene[who]
    number = 2 + extra_dice + {"ground": 0, "air": -1}.get(target.status.footing, 1)
    if not (options.knockback or options.knockdown) or body <= 0:
        return False
    if target.status.prone and not options.knockback:
        return True
    past, shown = body, "no dice"
    if number > 0:
        rolled = yield from roll(Roll(by, "knockback", "rolls for Knockback", Sum(number)))
        past, shown = body - rolled.total, str(rolled)
    resistance = target.sheet.knockback_resistance
    metres = 2 * past - resistance
    falls = metres > 0 if resistance else metres >= 0
    name = "Knockback" if options.knockback else "Knockdown"
    scene.say(f"{name}: {body} BODY less {shown}{'' if falls else ', none'}.", known_to=scene.side_of(by))
    if not falls:
        return False
    if not (options.knockback and metres):
        knock_down(scene, who)
        return True
    scene.say(f"{scene.update(who, prone=True)} is knocked back {metres} m.")
    spoil_haymaker(scene, who, f"{target} is knocked back")
    displace(scene, by, who, metres)
    if metres >= 4:
        landing = Roll(by, "landing", "rolls the landing", DamageDice(Damage(min(metres // 4, 200))))
        rolled = yield from roll_normal(scene, landing)
        scene.say_roll("Landing", rolled, cover="")
        wound(scene, who, past_defences(scene[who], options, Hit(rolled.total, rolled.throw.second or 0)))
    return True


def displace(scene: Scene, by: str, who: str, metres: int) -> None:
    """A fighter is sent away from another. Only a distance that the game master keeps is changed."""
    moved_away(scene, who)
    release(scene, who)
    if (holder := scene[who].status.grabbed_by) in scene:
        release(scene, holder)
    if (distance := scene.distance(by, who)) is not None:
        scene.set_distance(by, who, distance + metres)


def spend_end(scene: Scene, who: str, cost: int) -> Steps[bool]:
    """Pay END, with STUN for what is lacking. Returns whether the fighter is still conscious."""
    if not (cost and scene.options.endurance):
        return True
    short = cost - scene[who].status.end
    fighter = scene.update(who, end=max(0, -short))
    if short <= 0 or fighter.sheet.takes_no_stun:
        return True
    rolled = yield from roll(Roll(who, "exhaustion", "burns STUN for END", Sum((short + 1) // 2)))
    scene.say_roll(f"{fighter} is {short} END short, and burns STUN", rolled, cover="")
    scene.update(who, stun=fighter.status.stun - rolled.total)
    settle(scene, fighter)
    return not is_out(scene[who])


def recover(scene: Scene, who: str) -> str:
    """Take one Recovery. Returns what it restored, in words."""
    fighter = scene[who]
    status, figures = fighter.status, fighter.sheet.figures[scene.options.edition]
    stun = max(status.stun, min(figures.stun, status.stun + figures.rec))
    end = max(status.end, min(figures.end, status.end + figures.rec))
    if status.stun <= 0:
        end = min(stun, figures.end) if stun > 0 else status.end
    if (stun, end) == (status.stun, status.end):
        return ""
    scene.update(who, stun=stun, end=end)
    if status.stun <= 0:
        return f"+{stun - status.stun} STUN{f', with END at {end}' * (stun > 0)}"
    gains = {"STUN": stun - status.stun, "END": end - status.end}
    return ", ".join(f"+{gain} {what}" for what, gain in gains.items() if gain)
