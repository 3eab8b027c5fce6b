"""Brawl on a map: a step with each blow, a run with facing, and lurkers who cut in."""

import tierce_brawl as brawl
from attrs import evolve

import tierce_engine as t
from tierce_table.testing import Fight

STEP = t.Movement(points=1)
RUN = t.Movement(
    points=5,
    unit="MP",
    sideways=2,
    turn=1,
    least=1,
    terrain=lambda terrain: terrain.footing != "good",
    final_turn=lambda spent: 3 if spent <= 2.5 else 1,
)


class Blow(t.Moving, brawl.Blow):
    pass


class Run(t.Moving):
    pass


def _step(scene, order):
    return scene.space.map.route(
        order.actor, STEP, to=order.to, via=order.via, face=order.face, target=order.target, reach=(1,)
    )


def _run(scene, order):
    return scene.space.map.route(order.actor, RUN, to=order.to, via=order.via, face=order.face)


def _refusal(scene, order):
    return "Out of reach." if (scene.distance(order.actor, order.target) or 0) > 1 else ""


class Mapped(brawl.Brawl):
    actions = (
        evolve(brawl.Brawl.actions[0], form=Blow, route=_step, refusal=_refusal),
        t.Action(name="run", help="Run", form=Run, route=_run, resolve=lambda scene, order: scene.end_turn()),
        *brawl.Brawl.actions[1:],
    )

    def figure_size(self, fighter):
        return 3 if fighter.name == "Horse" else 1

    def watchers(self, scene, mover):
        return [one for one in scene.foes(mover) if one.status.lurking and scene.distance(one, mover) <= 1]


RULES = Mapped()
OPEN = "\n".join(["." * 15] * 15)


def on_map(terrain=OPEN, more="", **places):
    """Fighters act in the order given. Ana and Ugo are players."""
    fighters = "".join(
        f'[[fighter]]\nname = "{name}"\nspeed = {20 - n}\nplayer = {str(name in ("Ana", "Ugo")).lower()}\n'
        for n, name in enumerate(places)
    )
    placed = "".join(f'{name} = "{place}"\n' for name, place in places.items() if place != "")
    return Fight(f'[map]\nterrain = """\n{terrain}\n"""\n{more}\n[map.place]\n{placed}{fighters}', rules=RULES)


def where(fight, name):
    row = next(row for row in fight.view().fighters if row.name == name)
    return f"{row.hex} {row.facing}"


def in_room(room, fog=False, **places):
    """On one of the oracle's random maps."""
    return on_map("\n".join(room.rows), f"walls = {room.edges}\nfog = {str(fog).lower()}", **places)
