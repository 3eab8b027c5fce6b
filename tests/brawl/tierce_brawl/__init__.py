"""Brawl: roll 2d6 under your skill to hit or to duck. A feint makes your next blow harder to duck."""

from importlib.resources import files

from attrs import frozen

import tierce_engine as t

TWO_DICE = t.RollUnder(2, 6)
COST = 2  # of a blow, on the AP-based schedule


@frozen
class Sheet:
    skill: int = t.key(7, "Roll this or less on 2d6", low=0, high=20)
    speed: int = t.key(5, "The quickest goes first, or gets the most points", low=0)
    grit: int = t.key(10, "The harm that it takes to go down", low=1)


@frozen
class Status:
    grit: int
    lurking: bool = False


class Blow(t.Order):
    target: str = t.target_field("Whom to go for")
    wild: bool = t.flag_field("-2 to hit, for 2 more harm")


class Harm(t.Order):
    target: str = t.target_field("Who is hurt")
    amount: int = t.number_field("How much", positional=True, required=True)


def swing(scene, order, kind="attack"):
    title, skill = f"swings at {scene[order.target]}", scene[order.actor].sheet.skill
    wild = t.Modifier("wild", -2 * order.wild)
    return scene.check(order.actor, kind, title, TWO_DICE, "Skill", skill, wild, against=order.target)


def duck(scene, order):
    skill = scene[order.target].sheet.skill
    return scene.check(order.target, t.DEFENCE, "ducks", TWO_DICE, "Skill", skill, against=order.actor)


def attack(scene, order):
    actor, target = scene[order.actor], scene[order.target]
    scene.end_turn()
    rolled = yield from t.roll(swing(scene, order))
    scene.say_roll(f"{actor} swings at {target}", rolled, "a hit" if rolled.success else "a miss")
    if not rolled.success:
        return
    barred = "too hurt" if target.status.grit <= 2 else ""
    options = (t.Option("duck", roll=lambda flags: duck(scene, order), barred=barred), t.Option("none"))
    answer = yield from t.ask(t.Ask(target.id, t.DEFENCE, f"{actor} hits {target}. Defend?", options))
    if answer.name == "duck":
        rolled = yield from t.roll(duck(scene, order))
        scene.say_roll(f"{target} ducks", rolled, "in time" if rolled.success else "too late")
        if rolled.success:
            return
    harm = yield from t.roll(t.Roll(actor.id, "damage", "does harm", t.Sum(1, 6, 2 * order.wild)))
    scene.tally(actor, hits=1, damage=harm.total)
    injure(scene, Harm(target=target.id, amount=harm.total))


def plan_attack(scene, order):
    mine, theirs = swing(scene, order), duck(scene, order)
    return t.Plan(rolls=(mine, theirs), odds=(t.Odds("Lands", mine.chance * (1 - theirs.chance)),))


def refuse_attack(scene, order):
    return f"{scene[order.target]} is already down." if scene.rules.is_out(scene[order.target]) else None


def feint(scene, order):
    actor, target = scene[order.actor], scene[order.target]
    scene.end_turn()
    rolled = yield from t.roll(swing(scene, order, "feint"))
    cover = f"{actor} swings at {target}: a miss." if rolled.success else None
    scene.say_roll(f"{actor} feints at {target}", rolled, "it works" if rolled.success else "in vain", cover=cover)
    if rolled.success:
        fooled = t.Modifier("feint", -3, on=target.id, to=(t.DEFENCE,), against=actor.id)
        scene.add(t.changed(fooled, until=scene.end_of_next_turn(actor), known_to=scene.side_of(actor)))


def lurk(scene, order):
    scene.say(f"{scene.update(order.actor, lurking=True)} waits for an opening.")
    scene.rules.schedule.skip(scene)


def injure(scene, order):
    target = scene[order.target]
    scene.update(target, grit=0 if target.mook else target.status.grit - order.amount)
    scene.say(f"{target} takes {order.amount}.", known_to=scene.side_of(target), cover=f"{target} is hurt.")


def slug(scene, fighter):
    foes = scene.foes(fighter)
    return t.Command("attack", fighter.id, {"target": foes[0].id}) if foes else t.Command("pass", fighter.id)


def quickest(scene, fighter):
    return (-fighter.sheet.speed,)


class Brawl(t.Ruleset):
    contract, name, title = 1, "brawl", "Brawl"
    sheet_type, status_type, options_type, memory_type = Sheet, Status, t.Nothing, t.Nothing
    schedule = t.PhaseSchedule(rank=quickest)
    tags = {"attack": "Rolls to hit", "feint": "Rolls to feint", "defence": "Rolls to duck"}  # noqa: RUF012
    usual_tags = ("attack", "feint")
    sample_title = "Closing time"
    tactics = (t.Tactic("plain", "Hits the first foe", slug),)
    actions = (
        t.Action(name="attack", key="a", help="Hit someone", form=Blow, resolve=attack, plan=plan_attack,
                 refusal=refuse_attack, common=True, overt=True, answers=("duck", "none")),
        t.Action(name="feint", key="f", help="Fake a blow", form=Blow, resolve=feint, common=True, overt=True),
        t.Action(name="lurk", help="Wait, and cut in later", resolve=lurk, common=True),
        t.Action(name="damage", help="Record harm", form=Harm, resolve=injure, when="gm"),
        t.Action(name="injure", help="Record harm", form=Harm, resolve=injure, when="gm"),
    )  # fmt: skip

    def fresh_status(self, sheet, options):
        return Status(sheet.grit)

    def is_out(self, fighter):
        return fighter.status.grit <= 0

    def conditions(self, fighter, options):
        return [t.Modifier("groggy", -1)] if fighter.status.grit <= 2 else []

    def summary(self, scene, fighter):
        grit, full = fighter.status.grit, fighter.sheet.grit
        wounds = "down" if grit <= 0 else "hurt" if grit < full else "unhurt"
        return t.Summary(grit, full, {"grit": grit, "ap": fighter.points.left}, wounds)

    def outward(self, fighter, options):
        return Sheet(), Status(0 if self.is_out(fighter) else 10)

    def samples(self):
        head = f'ruleset = "{self.name}"\ntitle = "{self.sample_title}"\n'
        return {f"{self.name}-tavern": head + (files(__name__) / "tavern.toml").read_text()}

    def turn_start(self, scene, fighter):
        scene.update(fighter, lurking=False)

    def may_interrupt(self, scene, fighter, action):
        return fighter.status.lurking

    def interrupt_start(self, scene, fighter, action):
        scene.update(fighter, lurking=False)


def grant(scene, fighter):
    rolled = yield from t.roll(t.Roll(fighter.id, "initiative", "rolls for points", t.Sum(1, 2, fighter.sheet.speed)))
    return rolled.total


class BrawlByPoints(Brawl):
    name, title, sample_title = "brawl-ap", "Brawl by points", "Last orders"
    schedule = t.PointSchedule(rank=quickest, grant=grant, bank=lambda fighter: 1)

    def summary(self, scene, fighter):
        return super().summary(scene, fighter)._replace(gauges=f"AP {fighter.points.left}")

    def turn_start(self, scene, fighter):
        super().turn_start(scene, fighter)
        if fighter.points.left < COST:
            self.schedule.skip(scene)

    def before_action(self, scene, action, order):
        t.spend_points(scene, order.actor, COST if action.overt else 0)


BY_PHASES, BY_POINTS = Brawl(), BrawlByPoints()
