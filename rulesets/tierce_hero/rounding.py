"""HERO's rounding, and the roll that most things are settled by."""

from tierce_engine import RollUnder

THREE_DICE = RollUnder(3, 6, sure=3, hopeless=18)


def share(value: int, times: int, over: int, *, up: bool) -> int:
    """`value * times / over`, cut to one decimal and rounded. `up` says which way a half helps its owner."""
    whole, tenths = divmod(value * times * 10 // over, 10)
    return whole + (tenths > 5 or (tenths == 5 and up))


def multiply(value: int, factor: float) -> int:
    """Multiply a Combat Value. Cutting a negative one makes it worse by as much."""
    if value < 0 and factor < 1:
        factor = 2 - factor
    return share(value, round(factor * 1000), 1000, up=True)


def characteristic_roll(value: int) -> int:
    return 9 + share(value, 1, 5, up=True)
