"""What follows from ST: thrust and swing damage (B16), Basic Lift and encumbrance (B17)."""

DiceAndAdds = tuple[int, int]


_HIGH_ST: dict[int, tuple[DiceAndAdds, DiceAndAdds]] = {
    27: ((3, -1), (5, 1)), 29: ((3, 0), (5, 2)), 31: ((3, 1), (6, -1)), 33: ((3, 2), (6, 0)), 35: ((4, -1), (6, 1)),
    37: ((4, 0), (6, 2)), 39: ((4, 1), (7, -1)), 45: ((5, 0), (7, 1)), 50: ((5, 2), (8, -1)), 55: ((6, 0), (8, 1)),
    60: ((7, -1), (9, 0)), 65: ((7, 1), (9, 2)), 70: ((8, 0), (10, 0)), 75: ((8, 2), (10, 2)), 80: ((9, 0), (11, 0)),
    85: ((9, 2), (11, 2)), 90: ((10, 0), (12, 0)), 95: ((10, 2), (12, 2)),
}  # fmt: skip


def strength_damage(st: int) -> tuple[DiceAndAdds, DiceAndAdds]:
    """Thrust and swing."""
    if st >= 100:
        return (st // 10 + 1, 0), (st // 10 + 3, 0)
    if st >= 27:
        return _HIGH_ST[max(row for row in _HIGH_ST if row <= st)]
    pair = (max(st, 1) - 1) // 2
    thrust = _stepped(pair - 5) if st >= 11 else (1, pair - 6)
    return thrust, _stepped(st - 9) if st >= 9 else (1, pair - 5)


def _stepped(steps: int) -> DiceAndAdds:
    """So many steps up from 1d-1, where +3 becomes one more die at -1."""
    return 1 + steps // 4, steps % 4 - 1


ENCUMBRANCE = ("none", "light", "medium", "heavy", "extra-heavy")


def basic_lift(st: int) -> float:
    lift = st * st / 5
    return round(lift) if lift >= 10 else lift


def encumbrance_level(load: float, lift: float) -> int:
    return sum(load > times * lift for times in (1, 2, 3, 6)) if lift > 0 else 0
