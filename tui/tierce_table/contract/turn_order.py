"""Faults that encounter trackers are prone to, whatever the game."""

from itertools import groupby

from tierce_engine.api.ruleset import AnyRuleset
from tierce_engine.turns.schedules import PhaseSchedule
from tierce_table.contract.trial import first_trial, name_of
from tierce_table.seats import GM


def removing_everyone_ends_calmly(rules: AnyRuleset) -> None:
    trial, _, _ = first_trial(rules)
    trial.type("start")
    for fighter in list(trial.scene.fighters):
        trial.type(f"remove {name_of(fighter)}")
    view = trial.table.view(GM)
    trial.expect(view.over and not view.up, "The fight goes on with nobody in it.")


def a_latecomer_slots_in(rules: AnyRuleset) -> None:
    trial, _, foe = first_trial(rules)
    trial.type(f"set {name_of(foe)} group=Late", "start", "pass")
    before = trial.table.view(GM)
    trial.type("add Late")
    after, late = trial.table.view(GM), list(trial.scene.fighters)[-1]
    trial.expect((after.up, after.clock) == (before.up, before.clock), "The turn moved when a fighter was added.")
    others = [row.name for row in after.fighters if row.name != late.name]
    trial.expect(others == [row.name for row in before.fighters], "The order changed when a fighter was added.")
    trial.pass_to(late)


def tied_groups_stay_together(rules: AnyRuleset) -> None:
    trial, _, foe = first_trial(rules)
    for group in ("Red", "Blue", "Red"):
        trial.type(f"set {name_of(foe)} group={group}", f"add {group} count=2")
    trial.type(f"set {name_of(foe)} group=", "start")
    scene, schedule = trial.scene, rules.schedule
    for _, tied in groupby(schedule.order(scene), lambda one: schedule.rank(scene, one)):
        groups = [group for group, _ in groupby(one.group for one in tied)]
        trial.expect(groups.count("Red") < 2 and groups.count("Blue") < 2, f"Tied groups are mixed: {groups}")
    if isinstance(rules.schedule, PhaseSchedule):
        start, seen = trial.scene.clock, []
        while (trial.scene.clock.round, trial.scene.clock.segment) == (start.round, start.segment):
            trial.expect(trial.scene.clock.up not in seen, "A fighter is up twice in one segment.")
            seen.append(trial.scene.clock.up)
            trial.type("pass")


def an_effect_ends_on_the_named_turn(rules: AnyRuleset) -> None:
    trial, _, _ = first_trial(rules)
    trial.type("start", "pass")
    named = trial.scene[trial.scene.clock.up]
    trial.type(f"mod -1 gloom until={name_of(named)}:start")
    trial.pass_until(lambda: not trial.scene.modifiers("game master"), "the effect ends")
    now = trial.scene[named]
    trial.expect(now.turns == named.turns + 1 and trial.scene.clock.up == named.id, "The effect ended at another time.")


def an_effect_ends_though_its_fighter_left(rules: AnyRuleset) -> None:
    trial, _, foe = first_trial(rules)
    trial.type(f"set {name_of(foe)} group=Spare", "add Spare", "start")
    trial.type(f"mod -1 gloom until={name_of(foe)}:end", f"remove {name_of(foe)}")
    last = trial.scene.clock.round + 2
    trial.pass_until(lambda: not trial.scene.modifiers("game master"), "the effect ends")
    trial.expect(trial.scene.clock.round <= last, "The effect outlasted its fighter's turn by rounds.")


def a_step_done_again_costs_the_same(rules: AnyRuleset) -> None:
    trial, one, foe = first_trial(rules)
    trial.type("start")
    trial.pass_to(one)
    for line in (f"injure {name_of(foe)} 3", "pass", "pass"):
        before = trial.journal.fight
        trial.type(line)
        after = trial.journal.fight
        trial.send("undo")
        trial.expect(trial.journal.fight == before, f"Undo left something of `{line}`.")
        trial.type(line)
        trial.expect(trial.journal.fight == after, f"`{line}` came out differently the second time.")
        if trial.scene.clock.over:
            trial.type("start")
