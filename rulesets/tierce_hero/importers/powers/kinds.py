"""The Powers that have an effect in a fight, by Hero Designer's ids: their names, prices, range and END."""

from typing import NamedTuple


class Kind(NamedTuple):
    title: str
    effect: str
    points: float  # for each die or level
    ranged: bool = False
    costs_end: bool = True
    dice: bool = True
    caveat: str = ""  # how it differs from the effect that stands for it


EFFECTS = {
    "HKA": Kind("HKA", "killing", 15),
    "RKA": Kind("RKA", "killing", 15, ranged=True),
    "HANDTOHANDATTACK": Kind("HA", "normal", 5),
    "ENERGYBLAST": Kind("Blast", "normal", 5, ranged=True),
    "EGOATTACK": Kind("Mental Blast", "mental", 10, ranged=True),
    "MINDCONTROL": Kind("Mind Control", "mind control", 5, ranged=True),
    "MENTALILLUSIONS": Kind("Mental Illusions", "mental illusions", 5, ranged=True),
    "TELEPATHY": Kind("Telepathy", "telepathy", 5, ranged=True),
    "MINDSCAN": Kind("Mind Scan", "mind scan", 5, ranged=True),
    "FLASH": Kind("Flash", "flash", 5, ranged=True),
    "ENTANGLE": Kind("Entangle", "entangle", 10, ranged=True),
    "DRAIN": Kind("Drain", "drain", 10, ranged=True),
    "SUPPRESS": Kind("Suppress", "drain", 5, ranged=True, caveat="the points stay lost only while END is paid"),
    "TRANSFER": Kind("Transfer", "drain", 15, caveat="its owner gains the points"),
    "AID": Kind("Aid", "aid", 6),
    "SUCCOR": Kind("Succor", "aid", 5, caveat="the points last only while END is paid"),
    "HEALING": Kind("Healing", "healing", 10),
    "DISPEL": Kind("Dispel", "dispel", 3, ranged=True),
    "TRANSFORM": Kind("Transform", "transform", 10, ranged=True),
    "TELEKINESIS": Kind("Telekinesis", "telekinesis", 1.5, ranged=True, dice=False),
    "DARKNESS": Kind("Darkness", "darkness", 5, ranged=True, dice=False),
    "FORCEWALL": Kind("Barrier", "barrier", 0, ranged=True, dice=False),
    "ABSORPTION": Kind("Absorption", "absorption", 1, costs_end=False, dice=False),
    "REGENERATION": Kind("Regeneration", "regeneration", 16, costs_end=False, dice=False),
    "INVISIBILITY": Kind("Invisibility", "invisibility", 0, dice=False),
    "DESOLIDIFICATION": Kind("Desolidification", "desolidification", 0, dice=False),
    "DENSITYINCREASE": Kind("Density Increase", "density increase", 4, dice=False),
}
_FIFTH_EDITION = {
    "EGOATTACK": EFFECTS["EGOATTACK"]._replace(title="Ego Attack"),
    "DRAIN": EFFECTS["DRAIN"]._replace(ranged=False),
    "AID": EFFECTS["AID"]._replace(points=10, costs_end=False),
    "DARKNESS": EFFECTS["DARKNESS"]._replace(points=10),
    "FORCEWALL": EFFECTS["FORCEWALL"]._replace(title="Force Wall"),
    "ABSORPTION": EFFECTS["ABSORPTION"]._replace(points=5, dice=True),
    "DENSITYINCREASE": EFFECTS["DENSITYINCREASE"]._replace(points=5),
}

# The Active Points of one point of each sheet key that a power can give, in the 6th edition and the 5th.
PRICES = {
    **dict.fromkeys(("str", "int", "pre", "pd", "ed", "running", "flight"), (1, 1)),
    **dict.fromkeys(("mental_defence", "power_defence", "flash_defence", "knockback_resistance"), (1, 1)),
    **dict.fromkeys(("ego", "con", "body", "rec"), (1, 2)),
    **dict.fromkeys(("ocv", "dcv", "shield", "physical_negation", "energy_negation", "mental_negation"), (5, 5)),
    **dict.fromkeys(("omcv", "dmcv", "per"), (3, 3)),
    **dict.fromkeys(("rpd", "red"), (1.5, 1.5)),
    **{"dex": (2, 3), "spd": (10, 10), "stun": (0.5, 1), "end": (0.2, 0.5), "stretching": (1, 2.5)},
}


def kind_of(xmlid: str, edition: int) -> Kind:
    return _FIFTH_EDITION.get(xmlid, EFFECTS[xmlid]) if edition == 5 else EFFECTS[xmlid]
