"""The table of Collect effects, and how an encounter file changes it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import attrs
from attrs import frozen

from tierce_engine import fold, hint, key

Through = Literal["feint", "attack", "power-strike", "critical-strike", "precise-strike", "disarm"]
Result = Literal["set-up", "cleave", "humiliate", "mark", "blind", "confuse", "shift", "trip", "hinder", "story"]
LASTING = ("blind", "confuse", "hinder")


class Effect(NamedTuple):
    """One thing that Feint Points buy. `EffectKeys` explains the fields."""

    title: str
    fep: int
    action: Through
    result: Result
    rd: int = 0
    penalty: int = 0
    rounds: int = 0
    times: int = 2
    ap: int = 0
    lower: int = 0
    wound: bool = False
    text: str = ""

    @property
    def harmless(self) -> bool:
        """Whether it takes the place of the blow's damage."""
        return self.result in ("humiliate", "mark")

    @property
    def gist(self) -> str:
        """What it does, in a few words."""
        at = f" at {self.penalty:+} RD" if self.penalty else ""
        lasts = f"this Round and {self.rounds} more" if self.rounds else "this Round"
        does = {
            "set-up": self.action.replace("-", " ").title(),
            "cleave": f"slayings {self.lower} × Hardiness sooner",
            "humiliate": "shames the foe" + (", and may wound" if self.wound else ""),
            "mark": "carves a sign",
            "blind": f"blind for {self.rounds} Rounds",
            "confuse": f"actions cost ×{self.times}, {lasts}",
            "shift": f"moves the foe a hex{f'; hazard seen{at}' if at else ''}",
            "trip": f"Balance Save{at} or Prone",
            "hinder": f"foe{at}, {lasts}",
            "story": self.title,
        }[self.result]
        return self.text or (f"{does}, at {self.rd:+} RD" if self.rd else does)


PUBLISHED: Mapping[str, Effect] = {
    "blind-1": Effect("Blind I", 5, "feint", "blind", rounds=6),
    "blind-2": Effect("Blind II", 8, "feint", "blind", rounds=20),
    "confuse-1": Effect("Confuse I", 3, "feint", "confuse", rounds=1, times=2),
    "confuse-2": Effect("Confuse II", 6, "feint", "confuse", rounds=2, times=3),
    "shift-1": Effect("Shift I", 3, "feint", "shift"),
    "shift-2": Effect("Shift II", 5, "feint", "shift", penalty=2),
    "trip-1": Effect("Trip I", 4, "feint", "trip", ap=2),
    "trip-2": Effect("Trip II", 6, "feint", "trip", penalty=2, ap=4),
    "humiliate-1": Effect("Humiliate I", 4, "attack", "humiliate"),
    "humiliate-2": Effect("Humiliate II", 7, "attack", "humiliate", rd=-2, wound=True),
    "mark-foe": Effect("Mark Foe", 4, "attack", "mark"),
    "cleave-1": Effect("Set Up Cleave I", 2, "attack", "cleave", lower=1),
    "cleave-2": Effect("Set Up Cleave II", 7, "attack", "cleave", lower=2),
    "critical-strike-1": Effect("Set Up Critical Strike I", 3, "critical-strike", "set-up", rd=-1),
    "critical-strike-2": Effect("Set Up Critical Strike II", 8, "critical-strike", "set-up", rd=-2),
    "disarm-1": Effect("Set Up Disarm I", 2, "disarm", "set-up", rd=-1),
    "disarm-2": Effect("Set Up Disarm II", 6, "disarm", "set-up", rd=-2),
    "power-strike-1": Effect("Set Up Power Strike I", 4, "power-strike", "set-up", rd=-1),
    "power-strike-2": Effect("Set Up Power Strike II", 11, "power-strike", "set-up", rd=-2),
    "precise-strike-1": Effect("Set Up Precise Strike I", 3, "precise-strike", "set-up", rd=-1),
    "precise-strike-2": Effect("Set Up Precise Strike II", 8, "precise-strike", "set-up", rd=-2),
}


@frozen(kw_only=True)
class EffectKeys:
    """What an encounter file says of one effect. A key that is left out keeps the published value."""

    like: str = key("", "A published effect that a new one starts from")
    off: bool = key(False, "Takes the effect out of the game")
    title: str | None = key(None, "Its name in the log")
    fep: int | None = key(None, "Its price in Feint Points", low=0, high=100, aliases=("price", "cost"))
    action: Through | None = key(None, "The action that Collects it")
    result: Result | None = key(None, "What happens when it works")
    rd: int | None = key(None, "Added to the RD of the collector's rolls", low=-10, high=10)
    penalty: int | None = key(None, "Added to the RD of the target's roll: trip, shift, hinder", low=-10, high=10)
    rounds: int | None = key(None, "Rounds after this one: blind, confuse, hinder", low=0, high=1000)
    times: int | None = key(None, "What AP costs are multiplied by: confuse", low=1, high=10)
    ap: int | None = key(None, "AP lost on a Partial Save: trip", low=0, high=100)
    lower: int | None = key(None, "Multiples of Hardiness off the spectacular slayings: cleave", low=0, high=100)
    wound: bool | None = key(None, "Whether it may give a Minor Wound: humiliate")
    text: str | None = key(None, "What it does, in words")


def effect_table(changes: Mapping[str, EffectKeys]) -> Mapping[str, Effect]:
    """The published table with an encounter's changes. Raises `ValueError` for an effect that makes no sense."""
    table, names = dict(PUBLISHED), {fold(name): name for name in PUBLISHED}
    for word, keys in changes.items():
        name = names.get(fold(word), "-".join(word.lower().split()))
        given = {k: value for k, value in attrs.asdict(keys).items() if k in Effect._fields and value is not None}
        if keys.like and fold(keys.like) not in names:
            raise ValueError(f"effects.{word}.like: '{keys.like}' is not an effect. {hint(keys.like, PUBLISHED)}")
        if not fold(name) or not (name in PUBLISHED or keys.like or keys.fep is not None):
            raise ValueError(f"effects.{word}: a new effect needs a name, and fep or like. {hint(word, PUBLISHED)}")
        if keys.off:
            table.pop(name, None)
            continue
        base = PUBLISHED.get(names.get(fold(keys.like or name), ""), Effect("", 0, "feint", "story"))
        title = PUBLISHED[name].title if name in PUBLISHED else word.replace("-", " ").title()
        effect = table[name] = base._replace(title=title)._replace(**given)
        if effect.action == "feint" and effect.result in ("set-up", "cleave"):
            raise ValueError(f"effects.{word}: a {effect.result} improves a blow, so its action cannot be feint")
    return table
