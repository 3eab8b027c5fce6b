"""Feint Points. Each feinter keeps what it earned on each target, and a team may spend all of its members'."""

from tierce_engine import fold, pick
from tierce_sagatafl.options import Fighter, Scene
from tierce_sagatafl.sheet import CURRENT_FOE


def points_for(steps: tuple[int, ...], successes: int) -> int:
    return sum(successes >= step for step in steps)


def team_of(scene: Scene, fighter: Fighter) -> list[Fighter]:
    """The fighter, then the allies who pool with it. What the fallen earned stays in the pool."""
    team = fold(fighter.sheet.team)
    if not team:
        return [fighter]
    allies = (one for one in scene.fighters if one.side == fighter.side and one.id != fighter.id)
    return [fighter, *(one for one in allies if fold(one.sheet.team) == team)]


def held(scene: Scene, fighter: Fighter) -> dict[str, int]:
    """The points that a fighter can spend, by target."""
    points: dict[str, int] = {}
    for member in team_of(scene, fighter):
        for target, earned in member.status.fep.items():
            if earned and target in scene:
                points[target] = points.get(target, 0) + earned
    return points


def add_points(scene: Scene, fighter: Fighter, target: str, points: int) -> None:
    fep = dict(scene[fighter].status.fep)
    fep[target] = fep.get(target, 0) + points
    scene.update(fighter, fep={one: n for one, n in fep.items() if n})


def spend(scene: Scene, fighter: Fighter, target: str, price: int) -> None:
    for member in team_of(scene, scene[fighter]):
        if share := min(price, member.status.fep.get(target, 0)):
            add_points(scene, member, target, -share)
            price -= share


def forget(scene: Scene, target: Fighter) -> None:
    """Points on a fighter who is out of the fight are worth nothing."""
    for fighter in list(scene.fighters):
        if target.id in fighter.status.fep:
            scene.update(fighter, fep={one: n for one, n in fighter.status.fep.items() if one != target.id})


def bequeath(scene: Scene, leaver: Fighter) -> None:
    """Keep a leaver's share in the team's pool."""
    for heir in team_of(scene, leaver)[1:2]:
        for target, points in leaver.status.fep.items():
            add_points(scene, heir, target, points)


def name_targets(scene: Scene, fighter: Fighter) -> None:
    """Turn the names in `set asa fep.bram=3`, or the lack of one in `set asa fep=3`, into fighters."""
    if all(target in scene for target in fighter.status.fep):
        return
    others = {one.name: one.id for one in scene.fighters if one.id != fighter.id}
    fep = {target: n for target, n in fighter.status.fep.items() if target in scene}
    for word, points in fighter.status.fep.items():
        if word == CURRENT_FOE:
            foes = [foe.id for foe in scene.foes(fighter)]
            fep |= dict.fromkeys([fighter.foe] if fighter.foe in foes else foes, points)
        elif word not in scene:
            fep[pick(word, others, "target for Feint Points")] = points
    scene.update(fighter, fep=fep)
