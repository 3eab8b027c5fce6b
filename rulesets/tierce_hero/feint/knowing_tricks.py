"""The options by which an opponent who remembers, has watched or has heard of a feinter gains PER."""

from tierce_engine import Roll, Steps, changed, fold, listing, roll
from tierce_hero.character.sheet import Sheet, is_among
from tierce_hero.combat.rolls import THREE_DICE
from tierce_hero.state import Fighter, Scene


def _times_named(names: tuple[str, ...], fighter: Fighter) -> int:
    own = {fold(fighter.name), fold(fighter.group or fighter.name)}
    return sum(fold(name) in own for name in names)


def _heard_key(opponent: Fighter, feinter: Fighter) -> str:
    """The key in `Memory.heard`."""
    return f"{opponent.id} {feinter.id}"


def per_bonus(scene: Scene, opponent: Fighter, feinter: Fighter) -> int:
    """Remembering and watching do not add up."""
    options, sheet = scene.options, opponent.sheet
    if not options.counts_knowing_tricks:
        return 0
    if earlier_fights := _times_named(sheet.remembers, feinter):
        return earlier_fights if options.feint_memory_grows else 1
    has_watched = _times_named(sheet.watched, feinter)
    has_heard = scene.memory.heard.get(_heard_key(opponent, feinter))
    return 1 if options.feint_watchers and (has_watched or has_heard) else 0


def reputation_roll(scene: Scene, opponent: Fighter, feinter: Fighter) -> Roll | None:
    """The roll to have heard of a feinter, if it is still to be made and would matter."""
    reputation = feinter.sheet.reputation
    if reputation is None or not scene.options.feint_watchers:
        return None
    already_rolled = _heard_key(opponent, feinter) in scene.memory.heard
    if already_rolled or per_bonus(scene, opponent, feinter):
        return None
    title = f"may have heard of {feinter}"
    return scene.check(opponent, "reputation", title, THREE_DICE, "Reputation", reputation, unseen=True)


def roll_reputation(scene: Scene, opponent: Fighter, feinter: Fighter) -> Steps[None]:
    """Make that roll, once in a fight."""
    if request := reputation_roll(scene, opponent, feinter):
        rolled = yield from roll(request)
        scene.say_roll(f"Has {opponent} heard of {feinter}", rolled, "yes" if rolled.success else "no")
        scene.remember(heard={**scene.memory.heard, _heard_key(opponent, feinter): rolled.success})


def remind_of_unused_knowledge(scene: Scene) -> None:
    """As a fight starts, point out each `remembers` and `watched` that will have no effect."""
    if scene.quiet:
        return
    options = scene.options
    feinters = [one for one in scene.fighters if one.sheet.feints]
    for fighter in scene.fighters:
        sheet = fighter.sheet
        remembered = [one for one in feinters if _times_named(sheet.remembers, one)]
        if remembered and not options.counts_knowing_tricks:
            scene.remind(f"{fighter} remembers {remembered[0]}, which counts only if you set feint_memory=yes.")
        watched = [one for one in feinters if _times_named(sheet.watched, one)]
        if watched and not options.feint_watchers:
            scene.remind(f"{fighter} has watched {watched[0]}, which counts only if you set feint_watchers=yes.")
        names = {fold(name): name for name in (*sheet.remembers, *sheet.watched)}.values()
        absent = [name for name in names if not any(_times_named((name,), one) for one in scene.fighters)]
        if absent and options.counts_knowing_tricks:
            scene.remind(f"{fighter} knows the tricks of {listing(absent)}, but nobody here is called that.")


def with_tricks_learned(scene: Scene, fighter: Fighter) -> Sheet:
    """The sheet after a fight. Those who were feinted remember the feinter, and her other foes have watched."""
    feinters = {one.name: tuple(one.status.feints) for one in scene.fighters if one.status.feints}
    allies = {one.name for one in scene.fighters if one.side == fighter.side}
    remembers, watched = list(fighter.sheet.remembers), list(fighter.sheet.watched)
    for name, targets in {**scene.memory.departed, **feinters}.items():
        if fighter.id in targets:
            remembers.append(name)
        elif name not in allies and not is_among(name, watched + remembers):
            watched.append(name)
    return changed(fighter.sheet, remembers=tuple(remembers), watched=tuple(watched))
