"""What an injury does: crippling, death, shock, knockdown, knockback; and fatigue."""

from typing import cast

from tierce_engine import Ask, Modifier, Option, Roll, Steps, ask, changed, roll
from tierce_gurps.hands import drop, drop_everything, hands_of, in_hand, let_go
from tierce_gurps.rolls import SUCCESS, fumbled, keep_footing, score_roll, without
from tierce_gurps.status import Fighter, Limb, Scene, State, is_down
from tierce_gurps.tables import CRIPPLED_OVER, HEAD, TORSO, Location
from tierce_gurps.wounds import Hit, Wound, knockback_from, shock_from, wound_from

_FALLS = {"unconscious": "falls unconscious", "dying": "is mortally wounded", "dead": "is dead", "out": "goes down"}


def suffer(scene: Scene, who: Fighter, hit: Hit) -> Steps[None]:
    victim = scene[who]
    figures, before = victim.sheet.figures, victim.status.hp
    wound = wound_from(figures, hit)
    if hit.by:
        scene.tally(hit.by, damage=hit.basic)  # the injury would give away the foe's DR
    if hit.type == "fat":
        yield from tire(scene, victim, wound.injury, wound.workings)
        return
    if wound.injury:
        scene.tally(victim, injury=wound.injury)
        male = yield from _is_male(scene, victim, hit, wound)
        shock = 0 if is_down(victim) or victim.mook else _shock(victim, hit, wound, male)
        victim = scene.update(victim, hp=before - wound.injury, shock=shock, shock_turn=victim.turns + 1)
        _tell(scene, victim, wound)
        if wound.cripples:
            cripple(scene, victim, wound.location, "destroyed" if wound.destroys else "crippled")
            if not (wound.destroys or victim.mook):
                scene.remind("After the fight, an HT roll says whether it lasts.")
        yield from _face_death(scene, victim, before)
        if not is_down(scene[victim]):
            yield from _knockdown(scene, scene[victim], hit, wound, male)
            yield from _keep_focus(scene, scene[victim])
    else:
        _tell(scene, victim, wound)
    if yards := knockback_from(victim.sheet.st, hit, wound):
        yield from _knockback(scene, scene[victim], yards, hit.by)


def _tell(scene: Scene, victim: Fighter, wound: Wound) -> None:
    if scene.quiet:
        return
    status = victim.status
    where = "" if wound.location is TORSO else f" in the {wound.location.name.replace('-', ' ')}"
    workings = f" ({wound.workings})" if wound.workings else ""
    if wound.injury:
        shock = f", shock -{status.shock}" if status.shock else ""
        text, cover = f"takes {wound.injury}{where}{workings}: HP {status.hp}{shock}", f"is hurt{where}"
    else:
        text, cover = f"is unharmed{workings}", "is unharmed"
    scene.say(f"{victim} {text}.", known_to=scene.side_of(victim), cover=f"{victim} {cover}.")


def _is_major(victim: Fighter, hit: Hit, wound: Wound) -> bool:
    return 2 * wound.injury > victim.sheet.figures.hp or wound.cripples or (hit.critical.major and wound.penetrated)


def _is_male(scene: Scene, victim: Fighter, hit: Hit, wound: Wound) -> Steps[bool]:
    """False wherever it makes no difference."""
    if wound.location.part != "groin" or victim.mook or is_down(victim):
        return False
    if hit.type != "cr" and not _is_major(victim, hit, wound):
        return False
    if victim.sheet.male is not None:
        return victim.sheet.male
    prompt = f"A hit to the groin: is {victim} male?"
    answer = yield from ask(Ask(victim.id, "male", prompt, (Option("yes"), Option("no")), gm=True))
    scene.put(changed(victim, sheet=changed(victim.sheet, male=answer.name == "yes")))
    return answer.name == "yes"


def _shock(victim: Fighter, hit: Hit, wound: Wound, male: bool) -> int:
    figures, before = victim.sheet.figures, victim.status.shock
    if figures.has("highpainthreshold"):
        return before
    doubled = (male and hit.type == "cr") or (hit.critical.effect == "funny bone" and wound.penetrated)
    times = 2 if doubled or figures.has("lowpainthreshold") else 1
    return max(before, min(4 * times, before + times * shock_from(figures, wound.injury)))


def cripple(scene: Scene, who: Fighter, location: Location, how: str, seconds: int = 0) -> None:
    victim = scene[who]
    status, limb = victim.status, cast(Limb, location.name)
    if limb == "eye" and limb in status.crippled:
        limb = "off-eye"
    scene.say(f"{victim}'s {location.name.replace('-', ' ')} is {'blinded' if location.part == 'eye' else how}.")
    if location.part in ("arm", "hand"):
        hand = "off" if limb.startswith("off") else "main"
        drop(scene, victim, [arm for arm in in_hand(victim) if hand in hands_of(victim, arm) and not arm.blocks])
    elif location.part == "eye":
        scene.remind("Give the penalty for lost sight with mod.")
    elif status.posture in ("standing", "crouching", "kneeling"):
        fall(scene, victim)
    numb = {part: ends for part, ends in status.numb.items() if part != limb}
    if seconds and (limb not in status.crippled or limb in status.numb):
        numb[limb] = scene.clock.round + seconds
    scene.update(victim, crippled=tuple(dict.fromkeys((*status.crippled, limb))), numb=numb)


def fall(scene: Scene, who: Fighter) -> None:
    if scene[who].status.posture != "lying":
        scene.say(f"{scene.update(who, posture='lying')} falls down.")


def lose_feints(scene: Scene, who: Fighter, reason: str) -> None:
    """A feint is no use to someone who cannot attack. A Beat and a defensive feint stand."""
    for feint in scene.modifiers("feint", owner=who):
        scene.end(feint, reason)
    if declared := scene[who].status.declared:
        scene.update(who, declared=tuple(feint for feint in declared if feint.defensive))


def go_down(scene: Scene, who: Fighter, state: State, words: str = "") -> None:
    scene.update(
        who,
        state=state,
        posture="lying",
        shock=0,
        stunned=False,
        surprised=False,
        recovering=False,
        dazed=False,
        untested=False,
        maneuver="nothing",
        option="",
        attacks_left=0,
        focus="",
        evaluate=0,
        aim=0,
        openings=(),
        declared=(),
    )
    scene.say(f"{who} {words or _FALLS[state]}.")
    let_go(scene, who)
    lose_feints(scene, who, f"{who} is down")


def stun(scene: Scene, who: Fighter) -> None:
    victim = scene.update(who, stunned=True, recovering=False, attacks_left=0, focus="", evaluate=0, aim=0)
    if victim.status.maneuver in ("wait", "evaluate", "aim", "concentrate"):
        scene.update(who, maneuver="nothing", option="")
    lose_feints(scene, who, f"{who} is stunned")


def _face_death(scene: Scene, victim: Fighter, before: int) -> Steps[None]:
    figures, hp = victim.sheet.figures, victim.status.hp
    if hp <= -10 * figures.hp < before:
        go_down(scene, victim, "dead", "is dead, and the body destroyed")
    elif victim.status.state == "dead":
        return
    elif hp <= -5 * figures.hp:
        go_down(scene, victim, "dead")
    elif victim.mook:
        if not is_down(victim):
            go_down(scene, victim, "out")
    else:
        for multiple in range(1, 5):
            if hp <= -multiple * figures.hp < before and scene[victim].status.state != "dead":
                yield from _death_check(scene, scene[victim])


def _death_check(scene: Scene, victim: Fighter) -> Steps[None]:
    hard = victim.sheet.figures.level("hardtokill")
    check = score_roll(scene, victim, "ht", "death", "rolls to live", Modifier("hard to kill", hard), by_how_much=True)
    rolled = yield from roll(check._replace(margin="always") if hard else check)
    scene.say_roll(f"{victim} rolls to live", rolled, "success" if rolled.success else "failure", cover="")
    if not rolled.success:
        go_down(scene, victim, "dying" if rolled.margin >= -2 and victim.status.state != "dying" else "dead")
    elif rolled.margin < hard and rolled.total > 4 and not is_down(victim):
        go_down(scene, victim, "unconscious", "collapses, and looks dead")


def _knockdown(scene: Scene, victim: Fighter, hit: Hit, wound: Wound, male: bool) -> Steps[None]:
    figures, part = victim.sheet.figures, wound.location.part
    major = _is_major(victim, hit, wound)
    if not (major or ((part in HEAD or part == "vitals") and shock_from(figures, wound.injury))):
        return
    penalty = -10 if part in ("skull", "eye") else -5 if part in ("face", "vitals") or male else 0
    own = (
        Modifier(part, penalty * major),
        Modifier("high pain threshold", 3 * figures.has("highpainthreshold")),
        Modifier("low pain threshold", -4 * figures.has("lowpainthreshold")),
    )
    title = "rolls against knockdown"
    rolled = yield from roll(score_roll(scene, victim, "ht", "knockdown", title, *own, by_how_much=True))
    lead = f"{'Major wound; ' * major}{victim} {title}"
    scene.say_roll(lead, rolled, "success" if rolled.success else "failure", cover="")
    if rolled.success:
        return
    if rolled.margin <= -5 or fumbled(rolled):
        go_down(scene, victim, "unconscious")
    else:
        scene.say(f"{scene.update(victim, posture='lying')} is knocked down and stunned.")
        stun(scene, victim)
        let_go(scene, victim)
    drop_everything(scene, victim)


def _keep_focus(scene: Scene, victim: Fighter) -> Steps[None]:
    if victim.status.aim:
        rolled = yield from roll(score_roll(scene, victim, "will", "will", "rolls to keep the aim"))
        scene.say_roll(f"{victim} rolls to keep the aim", rolled, "kept" if rolled.success else "lost", cover="")
        if not rolled.success:
            scene.update(victim, aim=0, aim_with="")
    yield from keep_concentrating(scene, victim)


def keep_concentrating(scene: Scene, fighter: Fighter) -> Steps[None]:
    if fighter.status.maneuver == "concentrate":
        title = "rolls to keep concentrating"
        rolled = yield from roll(score_roll(scene, fighter, "will", "will", title, Modifier("distracted", -3)))
        scene.say_roll(f"{fighter} {title}", rolled, "kept" if rolled.success else "lost", cover="")
        if not rolled.success:
            scene.update(fighter, maneuver="nothing", option="", focus="")


def _knockback(scene: Scene, victim: Fighter, yards: int, by: str) -> Steps[None]:
    label, level = victim.sheet.figures.best("Acrobatics", "Judo")
    far = Modifier("knockback", 1 - yards)
    target = without(scene, victim.id, scene.value(victim, label, level, far, tags=("DX",)), "shock")
    upright = not is_down(victim) and victim.status.posture != "lying"
    pushed = f"{victim} is knocked back {yards} {'yard' if yards == 1 else 'yards'}"
    if not scene.options.knockback:
        scene.remind(f"Yours to apply: {pushed}{f', and stays up on {target}' * upright}.")
        return
    scene.say(f"{pushed}.")
    if by and by != victim.id and (apart := scene.distance(victim, by)) is not None:
        scene.set_distance(victim, by, apart + yards)
    if upright:
        yield from keep_footing(scene, Roll(victim.id, "balance", "rolls to stay up", SUCCESS, target))


def tire(scene: Scene, who: Fighter, points: int, why: str = "") -> Steps[None]:
    """Take FP. Each point below 0 costs a Hit Point too."""
    fighter = scene[who]
    full, before, side = fighter.sheet.figures.fp, fighter.status.fp, scene.side_of(who)
    if not full:
        scene.say(f"{fighter} does not tire.", known_to=side)
        return
    fighter = scene.update(fighter, fp=max(-full, before - points))
    scene.say(f"{fighter} loses {points} FP{f' ({why})' if why else ''}: FP {fighter.status.fp}.", known_to=side)
    if injury := max(0, points - max(0, before)):
        yield from suffer(scene, fighter, Hit(injury, "tox", direct=True))
    if fighter.status.fp <= -full and not is_down(scene[fighter]):
        go_down(scene, fighter, "unconscious")


def stay_conscious(scene: Scene, who: Fighter) -> Steps[bool]:
    """The roll that a fighter at 0 HP or less makes once a turn."""
    fighter = scene.update(who, untested=False)
    figures, hp = fighter.sheet.figures, fighter.status.hp
    if hp > 0:
        return True
    own = Modifier("wounds", -(-hp // figures.hp)), Modifier("hard to subdue", figures.level("hardtosubdue"))
    title = "rolls to stay conscious"
    rolled = yield from roll(score_roll(scene, fighter, "ht", "consciousness", title, *own))
    scene.say_roll(f"{fighter} {title}", rolled, "success" if rolled.success else "failure", cover="")
    if not rolled.success:
        go_down(scene, fighter, "unconscious")
    return rolled.success


def is_limb(location: Location) -> bool:
    return location.part in CRIPPLED_OVER
