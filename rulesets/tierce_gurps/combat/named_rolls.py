"""The rolls that the game master calls for by name: attributes, senses, skills, defences and Fright Checks."""

from typing import NamedTuple

from tierce_engine import Modifier, Refusal, Roll, Rolled, fold, pick
from tierce_gurps.character import skills
from tierce_gurps.character.skills import family
from tierce_gurps.combat.rolls import SCORE_TAGS, SUCCESS, critical_success, is_critical_failure, level_of
from tierce_gurps.combat.special.fright import FRIGHT_CHECK, fright_roll, is_unfazed
from tierce_gurps.state import Fighter, Scene

_SENSES = {
    "Vision": "acutevision",
    "Hearing": "acutehearing",
    "Taste/Smell": "acutetasteandsmell",
    "Touch": "acutetouch",
}
_LOST_SENSES = {"Vision": "blind", "Hearing": "deaf"}
_OTHER_NAMES = {
    "strength": "ST", "dexterity": "DX", "intelligence": "IQ", "health": "HT", "perception": "Per", "sight": "Vision",
    "smell": "Taste/Smell", "fright": FRIGHT_CHECK, "fear": FRIGHT_CHECK,
}  # fmt: skip

# The attribute that each common skill is based on, and how far below it an untrained user is. None has no default.
_COMMON_SKILLS: dict[str, dict[str, int | None]] = {
    "dx": {
        "Acrobatics": 6, "Climbing": 5, "Dancing": 5, "Driving": 5, "Escape": 6, "Filch": 5, "Jumping": 0,
        "Knot-Tying": 4, "Pickpocket": 6, "Piloting": None, "Riding": 5, "Stealth": 5, "Throwing": 3,
        "Aerobatics": 6, "Boating": 5, "Fast-Draw": None, "Forced Entry": None, "Sleight of Hand": None,
    },
    "iq": {
        "Acting": 5, "Camouflage": 4, "Diagnosis": 6, "Diplomacy": 6, "Fast-Talk": 5, "First Aid": 4, "Gesture": 4,
        "Holdout": 5, "Leadership": 5, "Lockpicking": 5, "Naturalist": 6, "Occultism": 5, "Shadowing": 5,
        "Streetwise": 5, "Tactics": 6, "Traps": 5,
    },
    "ht": {"Carousing": 4, "Hiking": 5, "Running": 5, "Sex Appeal": 3, "Singing": 4, "Swimming": 4, "Lifting": None},
    "will": {"Intimidation": 5, "Meditation": 6, "Mind Block": 5, "Exorcism": 6},
    "per": {
        "Detect Lies": 6, "Observation": 5, "Scrounging": 4, "Search": 5, "Survival": 5, "Tracking": 5,
        "Body Language": None, "Blind Fighting": None,
    },
}  # fmt: skip
_BASED_ON = {family(name): score for score, names in _COMMON_SKILLS.items() for name in names}
_BASED_ON |= dict.fromkeys(skills.MELEE | skills.UNARMED | skills.SHIELDS | skills.MISSILES | {"innateattack"}, "dx")
_ENCUMBERED = ("climbing", "stealth", "swimming", *skills.JUDO_AND_KARATE, *skills.FENCING)


class Named(NamedTuple):
    label: str
    level: int
    tags: tuple[str, ...]
    modifiers: tuple[Modifier, ...] = ()


def _attributes_and_senses(fighter: Fighter) -> dict[str, Named]:
    derived = fighter.sheet.derived
    found = {label: Named(label, derived.scores[score], (label,)) for score, label in SCORE_TAGS.items()}
    for sense, trait in _SENSES.items():
        found[sense] = Named(sense, derived.per, ("Per",), (Modifier("acute sense", derived.level(trait)),))
    return found | {"Dodge": Named("Dodge", derived.dodge, ("defence", "dodge"))}


def _skill(fighter: Fighter, name: str, level: int, *own: Modifier) -> Named:
    """A skill that is not known to be based on anything else is taken to be based on IQ."""
    derived, kind = fighter.sheet.derived, family(name)
    used_with_weapon = any(mode.family == kind for weapon in derived.weapons.values() for mode in weapon.modes)
    score = _BASED_ON.get(kind, "dx" if used_with_weapon or skills.feint_parent(name) is not None else "iq")
    burden = derived.encumbrance * (2 if kind == "swimming" else 1) if kind in _ENCUMBERED else 0
    return Named(name, level, (SCORE_TAGS[score],), (*own, Modifier("encumbrance", -burden)))


def _defaults(fighter: Fighter) -> dict[str, Named]:
    """An attribute counts as at most 20 for a default."""
    scores = fighter.sheet.derived.scores
    penalties = {name: skills.default_penalty(name) for name in skills.SPELLINGS.values() if family(name) in _BASED_ON}
    penalties |= {name: n for names in _COMMON_SKILLS.values() for name, n in names.items() if n is not None}
    found = {}
    for name, penalty in penalties.items():
        score = _BASED_ON[family(name)]
        default = _skill(fighter, name, min(20, scores[score]), Modifier("default", -penalty))
        found[name] = default._replace(label=SCORE_TAGS[score])
    return found


def _own_rolls(fighter: Fighter) -> dict[str, Named]:
    known = {name: _skill(fighter, name, level) for name, level in fighter.sheet.skills.items()}
    return known | _attributes_and_senses(fighter) | {FRIGHT_CHECK: Named(FRIGHT_CHECK, 0, ())}


def roll_names(fighter: Fighter) -> list[str]:
    return [*_own_rolls(fighter), *_defaults(fighter)]


def _find(fighter: Fighter, text: str) -> tuple[str, Named]:
    if text.isascii() and text.isdecimal() and len(text) < 4:
        return f"against {int(text)}", Named("", int(text), ())
    own = _own_rolls(fighter)
    trained = {family(name) for name in own}
    every = own | {name: one for name, one in _defaults(fighter).items() if family(name) not in trained}
    try:
        name = pick(_OTHER_NAMES.get(fold(text), text), {name: name for name in every}, f"roll of {fighter}'s")
    except Refusal as error:
        raise Refusal(f"{error} For any other skill, give its level: roll NAME 12.") from None
    return name, every[name]


def named_roll(scene: Scene, fighter: Fighter, text: str, *modifiers: Modifier) -> Roll:
    name, named = _find(fighter, text)
    if name == FRIGHT_CHECK:
        return fright_roll(scene, fighter, *modifiers)
    own = [*named.modifiers, *modifiers]
    if (lost := _LOST_SENSES.get(name)) in fighter.conditions:
        own.append(Modifier(lost or "", fixed=0))
    title = "rolls" if not named.label else f"rolls {name}"
    return scene.check(fighter, "check", title, SUCCESS, named.label, named.level, *own, tags=named.tags)


def roll_result(rolled: Rolled) -> str:
    if is_unfazed(rolled):
        return "but nothing can frighten it"
    if rolled.throw.vague:
        return "a success" if rolled.success else "a failure"
    if rolled.success:
        return f"a {'critical ' * critical_success(rolled.total, level_of(rolled.roll))}success by {rolled.margin}"
    return f"a {'critical ' * is_critical_failure(rolled)}failure by {-rolled.margin}"
