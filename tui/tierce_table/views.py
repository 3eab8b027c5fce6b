"""A seat's view, built up from what that seat may know."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from tierce_engine.errors import TierceError
from tierce_engine.hand import actions_of
from tierce_engine.house_modifiers import ending_of, scope_of
from tierce_engine.knowledge import audience_of, stays_secret
from tierce_engine.lines import knows
from tierce_engine.modifiers import Modifier
from tierce_engine.play import guarded, shown
from tierce_engine.records import changed
from tierce_engine.scene import AnyScene, Scene
from tierce_engine.state import AnyFighter, Clock, Question
from tierce_engine.steps import Ask, Option, Roll
from tierce_engine.words import listing
from tierce_saves.journal import Journal
from tierce_saves.telling import Witness
from tierce_table.messages import ActionRow, AnswerRow, FighterRow, ModifierRow, QuestionView, RollRow, Turn, View
from tierce_table.seats import Seat, apparent_clock, known_scene

T = TypeVar("T")

PARAGRAPHS = 40
_TURNS_AHEAD = 24
_DISTANCES = 24


def build_view(
    journal: Journal, at: int, seat: Seat, request: Roll | Ask | None = None, most: int = PARAGRAPHS
) -> View:
    """The fight after entry `at`. Without the live `request`, an open question has only its prompt."""
    rules, fight = journal.rules, journal.state(at)
    question = fight.pending.question if fight.pending else None
    failures: list[str] = []

    def survived(part: Callable[[], T], instead: T) -> T:
        """A ruleset that cannot show one thing must not take away the screen on which to undo it."""
        try:
            with guarded(rules):
                return part()
        except TierceError as error:
            failures.append(witness.words(str(error)))
            return instead

    def row(one: AnyFighter) -> FighterRow:
        return survived(lambda: _row(scene, witness, one), FighterRow(one.name, one.side, "?", player=one.player))

    with guarded(rules):
        scene = Scene(rules, shown(rules, fight), journal.seed, quiet=True)
        witness = seat.witness(scene.fight)
        clock = apparent_clock(scene, witness)
        if question and question.who in scene and not witness.sees(scene[question.who]):
            question = None
        mine = question is not None and (seat.is_gm or (seat.runs(question.who) and not question.gm))
        asked = question if mine else None
        up = clock.up if clock.up in scene and not clock.over else ""
        return View(
            title=fight.title,
            game=rules.title,
            clock=rules.schedule.describe(clock),
            status=_status(scene, witness, clock, question),
            round=clock.round,
            segment=clock.segment,
            up=witness.name(up) if up else "",
            over=clock.over,
            awaited=mine if question else bool(up) and seat.runs(up),
            gm=seat.is_gm,
            seat="" if seat.is_gm else listing([witness.name(one) for one in seat.fighters]) or "Spectator",
            coming=tuple(islice(_coming(scene, witness, clock), _TURNS_AHEAD)),
            fighters=tuple(row(one) for one in rules.schedule.order(scene) if witness.sees(one)),
            modifiers=survived(
                lambda: (*_in_force(scene, witness, up), *islice(_distances(scene, witness, up), _DISTANCES)), ()
            ),
            question=survived(
                lambda: _question(scene, witness, asked, request), _question(scene, witness, asked, None)
            ),
            actions=survived(lambda: tuple(_actions(known_scene(scene, seat), seat, "" if question else up)), ()),
            log=tuple(witness.log(journal, at, most)) if most else (),
            notice=failures[0] if failures and seat.is_gm else "",
            description=journal.description if seat.is_gm else "",
        )


def _status(scene: AnyScene, witness: Witness, clock: Clock, question: Question | None) -> str:
    if clock.over and not question:
        return "The fight is over"
    who = question.who if question else clock.up
    gm_decides = who not in scene or not scene[who].player or bool(question and question.gm)
    if witness.sides is not None and gm_decides:
        return "Waiting for the GM"
    if who not in scene:
        return "Type start to play on" if clock.round else "Type start to begin"
    return f"Waiting for {witness.name(who)}" if question else f"{witness.name(who)} to act"


def _coming(scene: AnyScene, witness: Witness, clock: Clock) -> Iterator[Turn]:
    schedule = scene.rules.schedule
    apparent = scene if clock is scene.clock else Scene(scene.rules, changed(scene.fight, clock=clock), scene.seed)
    for slot in schedule.upcoming(apparent) if not clock.over else ():
        if witness.sees(scene[slot.who]) and not scene.rules.is_out(scene[slot.who]):
            when = f"{schedule.segment_name} {slot.segment}" if schedule.segments > 1 else ""
            yield Turn(when, witness.name(slot.who))


def _row(scene: AnyScene, witness: Witness, fighter: AnyFighter) -> FighterRow:
    summary, out = scene.rules.summary(scene, fighter), scene.rules.is_out(fighter)
    foe = scene.fight.fighters.get(fighter.foe)
    engaged = foe.name if foe and witness.sees(foe) and not out and not scene.rules.is_out(foe) else ""
    if engaged and (far := scene.distance(fighter, fighter.foe)) is not None:
        engaged += f" {far:g} {scene.rules.distance_unit}".rstrip()
    visible = tuple(map(witness.words, summary.visible))
    row = FighterRow(
        fighter.name, fighter.side, summary.wounds, notes=visible, foe=engaged, out=out, player=fighter.player
    )
    if not witness.knows_all_of(fighter):
        return row
    notes = ["hidden"] if fighter.hidden else []
    notes += (*visible, *map(witness.words, summary.private))
    if witness.sides is None and not out:
        if queued := scene.fight.queued.get(fighter.id):
            target = queued.command.values.get("target")
            notes.insert(0, f"will {queued.command.action} {witness.name(target) if target else ''}".strip())
        elif fighter.tactic:
            notes.append("auto")
    health = (summary.health, summary.full_health)
    return changed(row, health=health, gauges=summary.gauges, notes=tuple(notes), numbers=dict(summary.numbers))


def _in_force(scene: AnyScene, witness: Witness, up: str) -> Iterator[ModifierRow]:
    """The stored modifiers, newest first, then those that follow from status, beginning with whoever is up."""
    modifiers: list[Modifier] = list(reversed(list(scene.fight.modifiers.values())))
    for fighter in sorted(scene.fighters, key=lambda fighter: fighter.id != up):
        if witness.knows_all_of(fighter) and not scene.rules.is_out(fighter):
            modifiers += (changed(one, on=fighter.id) for one in scene.conditions(fighter) if one.amount)
    for modifier in modifiers:
        audience = audience_of(scene.fight, modifier)
        about = [scene[who] for who in (modifier.on, modifier.against) if who in scene]
        if witness.sides is None or (knows(witness.sides, audience) and all(map(witness.sees, about))):
            secret = not knows(scene.side_of(modifier.on) if modifier.on in scene else (), audience)
            scope, ending = witness.words(scope_of(modifier)), witness.words(ending_of(scene, modifier))
            yield ModifierRow(modifier.amount, witness.words(modifier.label), scope, ending, secret)


def _distances(scene: AnyScene, witness: Witness, up: str) -> Iterator[ModifierRow]:
    """Who is out of reach of whom, beginning with whoever is up. Each pair is given once."""
    if not scene.fight.distances:
        return
    standing = [one for one in scene.fighters if witness.sees(one) and not scene.rules.is_out(one)]
    standing.sort(key=lambda one: (one.id != up, not one.player))
    for place, fighter in enumerate(standing):
        apart: dict[float, list[str]] = {}
        for other in standing[place + 1 :]:
            if (far := scene.distance(fighter, other)) is not None:
                apart.setdefault(far, []).append(other.name)
        for far, names in sorted(apart.items()):
            yield ModifierRow(
                f"{far:g}", scene.rules.distance_unit or "apart", f"{fighter.name} to {listing(names, most=4)}"
            )


def roll_row(scene: AnyScene, witness: Witness, roll: Roll, *, committed: bool = False) -> RollRow:
    """A roll's arithmetic. A side sees a modifier that was secret from it only once it has `committed` to the roll."""
    title, target = witness.words(f"{scene[roll.by]} {roll.title}"), roll.target
    if target is None:
        return RollRow(title, str(roll.dice))
    sealed = witness.sides is not None and stays_secret(target, witness.sides)
    if witness.sides is not None and (sealed or not committed):
        roll = scene.as_known(roll)
    terms = tuple(map(witness.words, roll.target.terms if roll.target else ()))
    if sealed:
        return RollRow(title, str(roll.dice), "?", None, (*terms, "the foe's part is unknown"))
    return RollRow(title, str(roll.dice), str(roll.number), float(100 * roll.chance), terms)


def _question(
    scene: AnyScene, witness: Witness, question: Question | None, request: Roll | Ask | None
) -> QuestionView | None:
    if question is None:
        return None
    who, prompt = witness.name(question.who), witness.words(question.prompt)
    if request is None:
        return QuestionView(who, prompt)
    if isinstance(request, Roll):
        row = roll_row(scene, witness, request, committed=True)
        against = f" against {row.target}" if row.target not in ("", "?") else ""
        return QuestionView(who, prompt + against, roll=row, example=request.dice.example)
    if request.numbers is not None:
        example = f"a number from {request.numbers[0]} to {request.numbers[-1]}"
        return QuestionView(who, prompt, default=request.usual, example=example)
    answers = [
        AnswerRow(
            " ".join((option.name, *flags)),
            witness.words(option.help),
            _answer_roll(scene, witness, option, flags),
            tuple(flag for flag in option.flags if flag not in option.featured),
        )
        for option in request.legal
        for flags in ((), *((flag,) for flag in option.featured if flag in option.flags))
    ]
    return QuestionView(who, prompt, tuple(answers), request.usual)


def _answer_roll(scene: AnyScene, witness: Witness, option: Option, flags: tuple[str, ...]) -> RollRow | None:
    row = roll_row(scene, witness, option.roll(flags)) if option.roll else None
    return changed(row, target=option.figure) if row and option.figure and row.percent is not None else row


def _actions(scene: AnyScene, seat: Seat, up: str) -> Iterator[ActionRow]:
    """What the seat can do now: the actions of whoever is up, if it runs them, and the game master's words."""
    fighter = scene[up] if up and seat.runs(up) else None
    for action in actions_of(scene.rules).values():
        if action.when == "gm":
            if seat.is_gm and action.help:
                setting_up = scene.clock.stage == "setup" and action.name in ("start", "add", "set", "remove", "mod")
                yield ActionRow(action.name, action.help, action.key, common=setting_up)
        elif fighter and (action.offered is None or action.offered(scene, fighter)):
            cost = action.cost(scene, fighter) if action.cost else ""
            yield ActionRow(action.name, action.help, action.key, cost, action.common)
