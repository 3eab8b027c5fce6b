"""Feint Points. Each feinter keeps what it earned on each target, and a team may spend all of its members'."""

from tierce_engine import fold
from tierce_sagatafl.state import Fighter, Scene


def points_for(steps: tuple[int, ...], successes: int) -> int:
    """As published, 1S earns one point, 4S two and 10S three (wiki: Temp Feint)."""
    return sum(successes >= step for step in steps)


def team_of(scene: Scene, fighter: Fighter) -> list[Fighter]:
    """The fighter, then the allies who pool with it. What the fallen earned stays in the pool."""
    team = fold(fighter.sheet.team)
    if not team:
        return [fighter]
    allies = (one for one in scene.fighters if one.side == fighter.side and one.id != fighter.id)
    return [fighter, *(one for one in allies if fold(one.sheet.team) == team)]


def available_points(scene: Scene, fighter: Fighter) -> dict[str, int]:
    """The points that a fighter can spend, by target."""
    points: dict[str, int] = {}
    for member in team_of(scene, fighter):
        for target, earned in member.status.fep.items():
            if earned and target in scene:
                points[target] = points.get(target, 0) + earned
    return points


def add_feint_points(scene: Scene, fighter: Fighter, target: str, points: int) -> None:
    fep = dict(scene[fighter].status.fep)
    fep[target] = fep.get(target, 0) + points
    scene.update(fighter, fep={one: n for one, n in fep.items() if n})


def spend_feint_points(scene: Scene, fighter: Fighter, target: str, price: int) -> None:
    """The fighter's own points go first, then each ally's."""
    for member in team_of(scene, scene[fighter]):
        if share := min(price, member.status.fep.get(target, 0)):
            add_feint_points(scene, member, target, -share)
            price -= share


def clear_points_on(scene: Scene, target: Fighter) -> None:
    """House rule: points last until their target is out of the fight."""
    for fighter in list(scene.fighters):
        if target.id in fighter.status.fep:
            scene.update(fighter, fep={one: n for one, n in fighter.status.fep.items() if one != target.id})


def leave_points_to_team(scene: Scene, leaver: Fighter) -> None:
    """Keep a leaver's share in the team's pool."""
    for ally in team_of(scene, leaver)[1:2]:
        for target, points in leaver.status.fep.items():
            add_feint_points(scene, ally, target, points)
