"""The `feint` action. The other sides learn of a Feint only if it is resisted, seen through or bungled."""

from collections.abc import Iterator

from tierce_engine import (
    Action,
    Ask,
    Choice,
    Modifier,
    Odds,
    Option,
    Order,
    Plan,
    Roll,
    Rolled,
    Steps,
    ask,
    changed,
    choice_field,
    roll,
    target_field,
)
from tierce_hero.character.sheet import Weapon
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack.action import weapon_choices
from tierce_hero.combat.attack.damage_classes import category, out_of_reach, weapon_named
from tierce_hero.feint import contest
from tierce_hero.rounding import characteristic_roll
from tierce_hero.state import Fighter, Options, Scene, is_out
from tierce_hero.turns.phases import act, halves_left, unable


def halves_for(options: Options) -> int:
    return 2 if options.feint == "complementary" and options.feint_full_phase else 1


def can_feint(scene: Scene, fighter: Fighter) -> bool:
    return bool(fighter.sheet.feint_levels if scene.options.feint == "levels" else fighter.sheet.feints)


def weapon_barred(scene: Scene, fighter: Fighter, weapon: Weapon | None) -> str:
    options = scene.options
    if weapon and weapon.ranged and not options.feint_ranged:
        return "Feint works only hand to hand, unless you set feint_ranged=yes"
    if options.feint != "levels" and fighter.sheet.feints and not contest.feint_skill(fighter.sheet, options, weapon):
        return f"{fighter} has only {' and '.join(fighter.sheet.feints.values())}"
    return ""


def _weapon_choices(scene: Scene, order: Order) -> Iterator[Choice]:
    fighter = scene[order.actor]
    for choice in weapon_choices(scene, order):
        yield choice._replace(
            barred=choice.barred or weapon_barred(scene, fighter, weapon_named(fighter, choice.value))
        )


class FeintOrder(Order):
    target: str = target_field("Whom to feint at")
    weapon: str = choice_field("With what", _weapon_choices, sticky="always")


def refusal(scene: Scene, order: FeintOrder) -> str | None:
    actor, target, options = scene[order.actor], scene[order.target], scene.options
    weapon = weapon_named(actor, order.weapon)
    if not can_feint(scene, actor):
        if options.feint == "levels":
            return f"This table buys Levels in place of Feint. Give {actor} some: set {actor} feint_levels=1."
        return f"{actor} has no Feint skill. To add it: set {actor} feint=yes."
    if reason := unable(scene, actor, halves_for(options)):
        return reason
    if target.id == actor.id:
        return f"{actor} needs someone else to feint at."
    if is_out(target):
        return f"{target} is down, and cannot be fooled."
    if actor.hidden or target.status.blind:
        return f"{target} cannot perceive {actor}."
    if target.side == actor.side and scene.foes(actor):
        return f"{target} is on {actor}'s own side."
    return None if weapon and weapon.ranged else out_of_reach(scene, actor, target)


def resolve(scene: Scene, order: FeintOrder) -> Steps[None]:
    who, options = order.actor, scene.options
    if not can_feint(scene, scene[who]):
        yield from _learn(scene, who)
    actor, target = scene[who], scene[order.target]
    weapon = weapon_named(actor, order.weapon)
    request, spare = contest.feint_roll(scene, actor, target, weapon), actor.status.halves - halves_for(options)
    act(scene, who, halves_for(options), "feints instead")
    tries = actor.status.feints.get(target.id, 0) + (options.feint != "levels")
    scene.update(
        who, feinted_on=actor.turns, feints={**actor.status.feints, target.id: tries} if tries else actor.status.feints
    )
    rolled = yield from roll(request)
    by = rolled.margin
    outcome = ("made" if rolled.success else "failed") + ("" if rolled.throw.vague else f" by {abs(by)}")
    scene.say_roll(f"{actor} feints at {target}", rolled, outcome, cover="")
    bonus = 0
    if options.feint == "levels":
        bonus = actor.sheet.feint_levels * rolled.success
    elif not rolled.success:
        yield from _backfire(scene, actor, target, by)
    elif options.feint == "complementary" or not (yield from _resisted(scene, actor, target, by)):
        bonus = contest.bonus_for(options, rolled.total, request.number or 0)
    if bonus:
        _grant(scene, actor, target, weapon, bonus)
    scene.tally(actor, feints=1, gained=bonus)
    if spare <= 0:  # to the other sides, the rest of the Phase looks unused
        scene.say(f"{actor}'s Phase ends.", known_to=(actor.side,), cover=f"{actor} waits.")


def _learn(scene: Scene, who: str) -> Steps[None]:
    """A forced Feint needs a number, which then stays on the sheet."""
    fighter = scene[who]
    sheet = fighter.sheet
    if scene.options.feint == "levels":
        question = Ask(who, "levels", f"How many limited Levels has {fighter}?", (), "1", range(1, 100), gm=True)
        sheet = changed(sheet, feint_levels=(yield from ask(question)).number)
    else:
        usual = str(max(3, min(99, characteristic_roll(sheet.dex))))
        question = Ask(who, "skill", f"What is {fighter}'s Feint roll?", (), usual, range(3, 100), gm=True)
        sheet = changed(sheet, skills={**sheet.skills, "Feint": (yield from ask(question)).number})
    scene.put(changed(fighter, sheet=sheet))


def _reach(options: Options) -> tuple[str, ...]:
    return () if options.feint_ranged else ("hth",)


def _grant(scene: Scene, actor: Fighter, target: Fighter, weapon: Weapon | None, bonus: int) -> None:
    options, needs = scene.options, _reach(scene.options)
    levels = options.feint == "levels"
    if options.feint_categories and not levels:
        skill = contest.feint_skill(actor.sheet, options, weapon)
        needs += (category(weapon),) if skill != actor.sheet.feints.get("") else ()
    _hang(scene, Modifier("Feint", bonus, on=actor.id, against="" if levels else target.id, kind=openings.FEINT), needs)
    scene.say(f"{actor} has {bonus:+} OCV for the next attack.", known_to=(actor.side,))


def _hang(scene: Scene, modifier: Modifier, needs: tuple[str, ...] = ()) -> None:
    lasts = "next action only" if modifier.kind == openings.OPENING else "next action only, by the next Phase"
    scene.add(changed(modifier, to=("attack",), needs=needs, lasts=lasts))


def _knowledge(scene: Scene, actor: Fighter, target: Fighter) -> Steps[int]:
    if request := contest.reputation_roll(scene, target, actor):
        rolled = yield from roll(request)
        scene.say_roll(f"Has {target} heard of {actor}", rolled, "yes" if rolled.success else "no")
        scene.remember(heard={**scene.memory.heard, contest.pair(target, actor): rolled.success})
    return contest.familiarity(scene, target, actor)


def _resisted(scene: Scene, actor: Fighter, target: Fighter, by: int) -> Steps[bool]:
    rolls = contest.resist_rolls(scene, target, actor, (yield from _knowledge(scene, actor, target)), by)
    name = contest.chosen_resist(scene, target, rolls)
    request = rolls[name]
    if target.sheet.resist.lower() == "ask":
        request = yield from _ask_which(actor, target, rolls, name)
    rolled: Rolled = yield from roll(request)
    label = request.target.label if request.target else ""
    lead, outcome = f"{target}'s {label}", "not fooled" if rolled.success else "fooled"
    scene.say_roll(lead, rolled, outcome, cover=f"{target} is not fooled by {actor}'s Feint." if rolled.success else "")
    return rolled.success


def _ask_which(actor: Fighter, target: Fighter, rolls: dict[str, Roll], best: str) -> Steps[Roll]:
    """Being asked gives the Feint away, so the roll is then made in the open."""

    def word(name: str) -> str:
        return "-".join("".join(c if c.isalnum() else " " for c in name.lower()).split()) or "skill"

    def option(name: str, request: Roll) -> Option:
        return Option(name, roll=lambda flags: request)

    by_word = {word(name): request._replace(unseen=False) for name, request in rolls.items()}
    options = tuple(option(name, request) for name, request in by_word.items())
    answer = yield from ask(Ask(target.id, "resist", f"{actor} feints at {target}. Resist with?", options, word(best)))
    return by_word[answer.name]


def _backfire(scene: Scene, actor: Fighter, target: Fighter, by: int) -> Steps[None]:
    rolled = yield from roll(contest.notice_roll(scene, target, actor, (yield from _knowledge(scene, actor, target))))
    seen = f"sees through {actor}'s Feint"
    cover = f"{target} {seen}." if rolled.success else ""
    scene.say_roll(f"{target}'s PER", rolled, f"{seen}: -2 OCV" if rolled.success else "unnoticed", cover=cover)
    if rolled.success:
        _hang(scene, Modifier("seen through", -2, on=actor.id, against=target.id, kind=openings.SEEN_THROUGH))
    if by <= contest.BADLY:
        scene.say(f"{actor} overreaches, and {target} has +1 OCV to strike back at once.")
        if not scene.modifiers(openings.OPENING, on=target, against=actor):
            opening = Modifier("opening", 1, on=target.id, against=actor.id, kind=openings.OPENING)
            _hang(scene, opening, _reach(scene.options))


def plan(scene: Scene, order: FeintOrder) -> Plan:
    actor, target, options = scene[order.actor], scene[order.target], scene.options
    weapon = weapon_named(actor, order.weapon)
    rolls = [contest.feint_roll(scene, actor, target, weapon)]
    notes = [f"Loses {modifier}" for modifier in openings.waiting(scene, actor.id)]
    if options.feint == "contest":
        choices = contest.resist_rolls(scene, target, actor, contest.familiarity(scene, target, actor), 0)
        rolls.append(choices[contest.chosen_resist(scene, target, choices)]._replace(title="resists, at best"))
    if halves_left(scene, actor) <= halves_for(options):
        notes.append("The attack must wait for the next Phase")
    spread = contest.spread(scene, actor, target, weapon)
    bars = tuple((f"{change:+}" if change else "0", odds) for change, odds in sorted(spread.ocv.items()) if odds)
    odds = [Odds("Gains OCV", spread.wins, bars)]
    if options.feint != "levels":
        odds += [Odds("Seen through", spread.ocv[-2]), Odds("Gives an opening", spread.blunder)]
    return Plan(tuple(rolls), _cost(scene, actor), tuple(notes), tuple(odds))


def _cost(scene: Scene, fighter: Fighter) -> str:
    return "Full Phase" if halves_for(scene.options) == 2 else "Half Phase"


FEINT = Action(
    name="feint",
    key="f",
    help="Trick a foe, for OCV on the very next attack",
    form=FeintOrder,
    resolve=resolve,
    refusal=refusal,
    plan=plan,
    offered=can_feint,
    cost=_cost,
    common=True,
)
