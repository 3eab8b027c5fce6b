"""What a simulated action costs on one core, as a multiple of three `random.randint` calls. The limit is 400.

Run it with `python -m tests.benchmarks.simulation`.
"""

import random
import time
from itertools import count

from tierce_engine.api.plugins import load_ruleset
from tierce_saves.encounter.reading import read_encounter
from tierce_table.simulation import prepare

LIMIT, LIMIT_ON_A_MAP = 400, 750
GAMES = ("gurps", "hero", "sagatafl")


def _three_dice(times=3_000):
    randint, start = random.randint, time.process_time()
    for _ in range(times):
        randint(1, 6)
        randint(1, 6)
        randint(1, 6)
    return (time.process_time() - start) / times


def _ratio(practice, seconds):
    """The yardstick is timed between the fights, so that both feel the same load."""
    practice.play(0)  # fills the caches that a sheet keeps
    spent, actions, yardsticks, numbers = 0.0, 0, [], count(1)
    while spent < seconds:
        start = time.process_time()
        actions += practice.play(next(numbers)).actions
        spent += time.process_time() - start
        if spent >= len(yardsticks) * seconds / 20:
            yardsticks.append(_three_dice())
    return spent / actions / (sum(yardsticks) / len(yardsticks))


def ratios(seconds=1.0, games=GAMES, on_map=False):
    """The ratio for each sample with a map, or each without, under each tactic, by 'sample, tactic'."""
    found = {}
    for rules in map(load_ruleset, games):
        for name, text in rules.samples().items():
            fight = read_encounter(text, name, rules=rules).fight
            for tactic in rules.tactics if bool(fight.map) == on_map else ():
                found[f"{name}, {tactic.name}"] = _ratio(prepare(rules, fight, 1, [tactic.name]), seconds)
    return found


if __name__ == "__main__":
    for label, ratio in ratios().items():
        print(f"{label:36} {ratio:5.0f} x  {'' if ratio <= LIMIT else f'over the limit of {LIMIT}'}".rstrip())
