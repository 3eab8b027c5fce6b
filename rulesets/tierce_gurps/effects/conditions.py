"""The conditions that an effect can cause (B428), with what each costs and bars."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from tierce_engine import EVERYONE, Condition, Modifier
from tierce_gurps.state import Fighter, State

_DX_AND_IQ = ("DX", "IQ")
_ALL_ROLLS = ("ST", "DX", "IQ", "HT", "Will", "Per")
_DEFENCES = ("defence",)


class ConditionRow(NamedTuple):
    help: str
    penalties: Mapping[tuple[str, ...], int] = MappingProxyType({})  # by the tags of the rolls that take each
    visible: bool = True
    is_pain: bool = False  # halved by High Pain Threshold, and doubled by Low
    incapacitates: bool = False  # as if stunned: no actions, no retreat, and -4 to defend
    defenceless: bool = False
    falls: bool = False
    state: State = "fighting"  # any other puts the victim out of the fight while it lasts
    ends_when_hurt: bool = False
    each_second: str = ""  # damage
    fp_afterwards: str = ""  # a number or dice


def _pain(penalty: int) -> ConditionRow:
    return ConditionRow(f"{penalty} to DX and IQ", {_DX_AND_IQ: penalty}, is_pain=True)


def _helpless(help: str, *, falls: bool = True) -> ConditionRow:
    return ConditionRow(help, incapacitates=True, falls=falls)


CONDITIONS = {
    "tipsy": ConditionRow("-1 to DX and IQ", {_DX_AND_IQ: -1}, visible=False),
    "drunk": ConditionRow("-2 to DX and IQ", {_DX_AND_IQ: -2}),
    "drowsy": ConditionRow("-2 to DX and IQ", {_DX_AND_IQ: -2}),
    "euphoria": ConditionRow("-3 to DX and IQ", {_DX_AND_IQ: -3}),
    "coughing": ConditionRow("-3 to DX, and -1 to IQ", {("DX",): -3, ("IQ",): -1}),
    "nauseated": ConditionRow("-2 to attributes and skills, and -1 to defend", {_ALL_ROLLS: -2, _DEFENCES: -1}),
    "moderate pain": _pain(-2),
    "severe pain": _pain(-4),
    "terrible pain": _pain(-6),
    "retching": ConditionRow(
        "-5 to DX, IQ and Per, and -4 to defend; 1 FP afterwards",
        {("DX", "IQ", "Per"): -5, _DEFENCES: -4},
        fp_afterwards="1",
    ),
    "hallucinating": ConditionRow(
        "-2 to DX, IQ and Per, or -5 on a failed Will roll each turn; -4 to defend",
        {("DX", "IQ", "Per"): -2, _DEFENCES: -4},
    ),
    "blind": ConditionRow("-10 to attack and feint, and -4 to defend", {("attack", "feint"): -10, _DEFENCES: -4}),
    "deaf": ConditionRow("Fails Hearing rolls", visible=False),
    "on fire": ConditionRow("1d-1 burning each second, and -3 to DX", {("DX",): -3}, each_second="1d-1 burn"),
    "stunned": _helpless("No actions, and -4 to defend", falls=False),
    "daze": _helpless("No actions, and -4 to defend, until hurt", falls=False)._replace(ends_when_hurt=True),
    "choking": _helpless("No actions, and -4 to defend", falls=False),
    "agony": _helpless("Falls, with no actions; High Pain Threshold acts at -3"),
    "ecstasy": _helpless("Falls, with no actions"),
    "seizure": _helpless("Falls, with no actions; 1d FP afterwards")._replace(fp_afterwards="1d"),
    "paralysis": _helpless("Falls, with no actions and no defence")._replace(defenceless=True),
    "asleep": ConditionRow("Out of the fight until hurt", state="unconscious", ends_when_hurt=True),
    "unconscious": ConditionRow("Out of the fight while it lasts", state="unconscious"),
    "coma": ConditionRow("Out of the fight while it lasts", state="unconscious"),
    "heart attack": ConditionRow("Out of the fight, and dead in HT/3 minutes without help", state="dying"),
}
KNOWN_CONDITIONS = {name: Condition(row.help, row.visible) for name, row in CONDITIONS.items()}

_AGONY_ENDURED = ConditionRow("-3 to DX and IQ", {_DX_AND_IQ: -3})


def row_for(fighter: Fighter, name: str) -> ConditionRow:
    """A condition as this fighter suffers it."""
    if name == "agony" and fighter.sheet.derived.has("highpainthreshold"):
        return _AGONY_ENDURED
    return CONDITIONS.get(name) or ConditionRow("")


def incapacitated_by(fighter: Fighter) -> str:
    return next((name for name in fighter.conditions if row_for(fighter, name).incapacitates), "")


def defenceless_from(fighter: Fighter) -> str:
    return next((name for name in fighter.conditions if row_for(fighter, name).defenceless), "")


def condition_modifiers(fighter: Fighter) -> Iterator[Modifier]:
    """Of several degrees of pain, only the worst counts."""
    derived = fighter.sheet.derived
    for name in fighter.conditions:
        row = row_for(fighter, name)
        for tags, penalty in row.penalties.items():
            if row.is_pain and derived.has("highpainthreshold"):
                penalty //= 2
            elif row.is_pain and derived.has("lowpainthreshold"):
                penalty *= 2
            yield Modifier(
                name,
                penalty,
                to=tags,
                kind="pain" if row.is_pain else "",
                stacks=not row.is_pain,
                known_to=EVERYONE if row.visible and tags == _DEFENCES else None,
            )
