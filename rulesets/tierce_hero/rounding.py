"""HERO's rounding: cut to one decimal, and let a half go the way that helps the number's owner."""


def divide(value: int, by: int, *, half_up: bool) -> int:
    """Pass `half_up=True` for a number that its owner wants high, such as a DCV, and False for damage or a cost."""
    whole, tenths = divmod(value * 10 // by, 10)
    rounds_up = tenths > 5 or (tenths == 5 and half_up)
    return whole + 1 if rounds_up else whole


def multiply(value: int, factor: float) -> int:
    """Multiply a Combat Value. Cutting a negative one makes it worse by as much: half of -4 is -6."""
    if value < 0 and factor < 1:
        factor = 2 - factor
    thousandths = round(factor * 1000)
    return divide(value * thousandths, 1000, half_up=True)
