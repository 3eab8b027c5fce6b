"""What a hit does to its victim, in order: crippling, lost HP, shock, death, knockdown, knockback (B419-423)."""

from tierce_engine import Ask, Option, Roll, Steps, ask, changed, roll
from tierce_gurps.character.notation import Damage
from tierce_gurps.combat.injury.collapse import go_down
from tierce_gurps.combat.injury.crippling import cripple, with_crippling
from tierce_gurps.combat.injury.damage import Hit, Wound, minimum_damage, wound_from
from tierce_gurps.combat.injury.death import check_for_death
from tierce_gurps.combat.injury.hit_locations import TORSO, Location
from tierce_gurps.combat.injury.knockback import knock_back, knockback_yards
from tierce_gurps.combat.injury.knockdown import is_major_wound, is_shock_to_head_or_vitals, roll_against_knockdown
from tierce_gurps.combat.injury.shock import shock_after
from tierce_gurps.combat.maneuvers.aim import keep_aim
from tierce_gurps.combat.maneuvers.concentrate import keep_concentrating
from tierce_gurps.combat.moments import remind_gm, stay_aloft
from tierce_gurps.combat.rolls import D6
from tierce_gurps.magic.hooks import spell_that
from tierce_gurps.state import Fighter, Scene, is_down, is_unshakeable


def apply_hit(scene: Scene, who: Fighter, hit: Hit) -> Steps[None]:
    victim = scene[who]
    derived = victim.sheet.derived
    if scene.has_effects and not hit.direct and spell_that(scene, victim, "wards", "fire", *hit.kinds):
        from tierce_gurps.magic.harm import is_warded

        if (yield from is_warded(scene, victim, hit)):
            return
    if victim.status.ablated:
        hit = hit._replace(ablated=victim.status.ablated)
    wound = with_crippling(victim, hit, wound_from(derived, hit))
    if wound.ablates:
        victim = scene.update(victim, ablated=victim.status.ablated + wound.ablates)
    if hit.by:
        scene.tally(hit.by, damage=hit.basic)  # the injury would give away the foe's DR
    if hit.type == "fat":
        yield from apply_fatigue(scene, victim, wound.injury, wound.workings)
        return
    if wound.injury:
        yield from _apply_injury(scene, victim, hit, wound)
    else:
        _say_wound(scene, victim, wound)
    if yards := knockback_yards(victim.sheet.derived.knockback_st, hit, wound):
        yield from apply_knockback(scene, scene[victim], yards, hit.origin or hit.by)
        if not wound.injury:
            yield from keep_concentrating(scene, scene[victim])
    yield from stay_aloft(scene, victim)
    if hit.by in scene and is_down(scene[victim]) and not is_down(victim):
        _felled_by(scene, scene[hit.by])


def apply_knockback(scene: Scene, victim: Fighter, yards: int, source: str) -> Steps[None]:
    for collision in (yield from knock_back(scene, victim, yards, source)):
        hurt = scene[collision.victim]
        if hurt.status.state != "dead":
            yield from apply_damage_without_attack(scene, hurt, hurt, collision.damage, TORSO, collision=True)


def _felled_by(scene: Scene, attacker: Fighter) -> None:
    remind_gm(scene, attacker, "victory")
    if attacker.status.berserk:
        from tierce_gurps.monsters.berserk import remind_of_calming

        remind_of_calming(scene, attacker)


def is_harmless(victim: Fighter, hit: Hit) -> bool:
    wound = wound_from(victim.sheet.derived, hit._replace(ablated=victim.status.ablated))
    return not (wound.injury or wound.ablates or knockback_yards(victim.sheet.derived.knockback_st, hit, wound))


def _apply_injury(scene: Scene, victim: Fighter, hit: Hit, wound: Wound) -> Steps[None]:
    hp_before, major = victim.status.hp, is_major_wound(victim, hit, wound)
    scene.tally(victim, injury=wound.injury)
    if scene.has_effects:
        scene.effects.hurt(victim)
        victim = scene[victim]
    can_feel_it = not (is_down(victim) or victim.mook)
    # Sex matters only to the shock of a crushing hit to the groin, and to knockdown from a major wound there.
    sex_matters = wound.location.part == "groin" and can_feel_it and (hit.type == "cr" or major)
    male_groin = sex_matters and (yield from _is_male(scene, victim))

    shock = shock_after(victim, hit, wound, male_groin=male_groin) if can_feel_it else 0
    victim = scene.update(victim, hp=hp_before - wound.injury, shock=shock, shock_turn=victim.turns + 1)
    _say_wound(scene, victim, wound)
    remind_gm(scene, victim, "hurt")
    if wound.cripples:
        cripple(scene, victim, wound.location, "destroyed" if wound.destroys else "crippled")
        if not (wound.destroys or victim.mook):
            scene.remind("After the fight, an HT roll says whether it lasts.")

    yield from check_for_death(scene, scene[victim], hp_before, hit)
    yield from _monster_injured(scene, scene[victim], hit, wound, major=major)
    victim = scene[victim]
    if is_down(victim):
        return
    if (major or is_shock_to_head_or_vitals(victim, wound)) and not is_unshakeable(victim):
        yield from roll_against_knockdown(scene, victim, wound.location, major=major, male_groin=male_groin)
        victim = scene[victim]
    if victim.status.aim:
        yield from keep_aim(scene, victim)
    yield from keep_concentrating(scene, victim)
    if victim.status.held_spell:
        from tierce_gurps.magic.held import keep_missile

        yield from keep_missile(scene, scene[victim])


def _monster_injured(scene: Scene, victim: Fighter, hit: Hit, wound: Wound, *, major: bool) -> Steps[None]:
    derived = victim.sheet.derived
    if derived.monster and derived.monster.not_regenerated.include(hit.type, hit.kinds):
        victim = scene.update(victim, lasting_injury=victim.status.lasting_injury + wound.injury)
    if derived.has("berserk") and not is_down(victim):
        from tierce_gurps.monsters.berserk import roll_against_rage

        yield from roll_against_rage(scene, victim, wound.injury)
    if hit.type == "burn" and (derived.has("combustible") or derived.has("flammable")):
        from tierce_gurps.monsters.injury import catch_fire

        yield from catch_fire(scene, scene[victim], wound.injury, major=major)


def _is_male(scene: Scene, victim: Fighter) -> Steps[bool]:
    """The game master is asked once, and the sheet keeps her answer."""
    if victim.sheet.male is not None:
        return victim.sheet.male
    prompt = f"A hit to the groin: is {victim} male?"
    answer = yield from ask(Ask(victim.id, "male", prompt, (Option("yes"), Option("no")), gm=True))
    scene.put(changed(victim, sheet=changed(victim.sheet, male=answer.name == "yes")))
    return answer.name == "yes"


def _say_wound(scene: Scene, victim: Fighter, wound: Wound) -> None:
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


def apply_fatigue(scene: Scene, who: Fighter, points: int, why: str = "") -> Steps[None]:
    """Take FP. Each point below 0 costs a Hit Point too, and at minus the full FP the fighter passes out (B426)."""
    fighter = scene[who]
    full, before, side = fighter.sheet.derived.fp, fighter.status.fp, scene.side_of(who)
    if not full:
        scene.say(f"{fighter} does not tire.", known_to=side)
        return
    fighter = scene.update(fighter, fp=max(-full, before - points))
    scene.say(f"{fighter} loses {points} FP{f' ({why})' if why else ''}: FP {fighter.status.fp}.", known_to=side)
    points_below_zero = points - max(0, before)
    if points_below_zero > 0:
        yield from apply_hit(scene, fighter, Hit(basic=points_below_zero, type="cr", direct=True))
    if fighter.status.fp <= -full and not is_down(scene[fighter]):
        go_down(scene, fighter, "unconscious")


def apply_damage_without_attack(
    scene: Scene,
    roller: Fighter,
    victim: Fighter,
    damage: Damage,
    location: Location,
    *,
    halved: bool = False,
    collision: bool = False,
) -> Steps[None]:
    """Roll and apply the damage of a critical miss, of a collision, or of a weapon that parries a limb."""
    if not damage.type:
        return
    total = damage.adds
    if damage.dice:
        rolled = yield from roll(Roll(roller.id, "damage", "rolls damage", D6(damage.dice, adds=damage.adds)))
        scene.say_roll("Collision" if collision else "Damage", rolled, cover="")
        total = rolled.total
    basic = total * damage.times
    if halved:
        basic //= 2
    basic = max(minimum_damage(damage.type), basic)
    by = "" if roller.id == victim.id else roller.id
    yield from apply_hit(
        scene,
        victim,
        Hit(basic=basic, type=damage.type, location=location, divisor=damage.divisor, by=by, knocks_back=not collision),
    )
