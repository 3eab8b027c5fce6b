"""Which traits and remarks the rules leave to the game master, and the moment at which each matters."""

import re
from collections.abc import Iterator

from tierce_engine import fold
from tierce_gurps.character.body_parts import Moment
from tierce_gurps.character.traits import is_applied, trait_levels
from tierce_gurps.monsters.traits import monster_traits

LEFT_TO_THE_GM: dict[Moment, dict[str, str]] = {
    "start": {
        "Danger Sense": "a secret Per roll warns of an ambush",
        "Combat Paralysis": "an HT roll, or mentally stunned as the fight begins",
        "Cowardice": "a self-control roll to face danger",
        "Chameleon": "hard to see",
        "Invisibility": "-6 to attack it, and -4 to defend against it",
        "Terror": "those who see or hear it make a Fright Check",
        "Obscure": "a penalty to sense anything near it",
        "Infravision": "no darkness penalty against the warm",
        "Vibration Sense": "a Per roll finds foes who move",
        "Scanning Sense": "finds foes without sight",
        "See Invisible": "",
        "Luck": "now and then, the best of three rolls",
        "Extraordinary Luck": "now and then, the best of three rolls",
        "Ridiculous Luck": "now and then, the best of three rolls",
        "Unluckiness": "",
        "Weakness": "takes damage while exposed to it",
        "Dread": "will not come near it",
        "Revulsion": "",
    },
    "turn": {
        "Altered Time Rate": "one more maneuver a turn for each level",
        "Decreased Time Rate": "acts every other turn",
        "Compartmentalized Mind": "one more mental maneuver a turn for each level",
        "Super Jump": "jumps twice as far for each level",
        "Clinging": "walks on walls and ceilings",
        "Tunneling": "moves through earth",
        "Warp": "teleports",
        "Walk on Air": "",
        "Semi-Upright": "60% of Move when upright",
        "Lame": "",
        "Stretching": "",
        "Mind Control": "a Quick Contest of IQ against Will",
        "Telekinesis": "",
        "Possession": "",
        "Healing": "",
        "Binding": "",
    },
    "attack": {
        "Bad Grip": "-2 for each level with a held weapon",
        "Bad Sight": "a penalty to hit",
        "Blindness": "-6 to hit",
        "One Eye": "-1 to hit, or -3 at range without Aim",
        "No Depth Perception": "-1 to hit, or -3 at range without Aim",
        "One Arm": "",
        "One Hand": "",
        "Gunslinger": "adds Accuracy without Aim",
        "Higher Purpose": "+1 to rolls that serve it",
        "Daredevil": "+1 when taking a needless risk",
        "Pacifism": "",
        "Weapon Bond": "+1 with that one weapon",
        "Extra Arms": "+2 to grapple for each",
    },
    "hit": {"Vampiric Bite": "drains HP, and heals by it", "Leech": "drains HP, and heals by it"},
    "attacked": {
        "Insubstantiality": "physical attacks pass through",
        "Insubstantial": "physical attacks pass through",
        "Spines": "they hurt whoever grapples or slams it",
        "Slippery": "a bonus to break free",
        "Perfect Balance": "+4 to stay on its feet",
    },
    "resist": {
        "Doesn't Breathe": "gas and choking do nothing",
        "Sealed": "agents that work by touch do nothing",
        "Filter Lungs": "",
        "Doesn't Sleep": "",
        "Mind Shield": "a bonus against attacks on the mind",
        "Protected Sense": "+5 against attacks on that sense",
        "Protected Vision": "+5 against attacks on sight",
        "Protected Hearing": "+5 against attacks on hearing",
        "Nictitating Membrane": "+1 for each level to HT rolls for the eyes",
        "Magic Susceptibility": "a penalty to resist spells",
        "Susceptible": "a penalty to resist it",
    },
    "hurt": {
        "Bad Temper": "a self-control roll not to lash out",
        "Hemophilia": "every wound bleeds",
        "Independent Body Parts": "a severed part fights on",
        "Easy to Kill": "a penalty on rolls to live",
    },
    "down": {"Extra Life": "", "Self-Destruct": "", "Infectious Attack": "those whom it hurt may catch it"},
    "victory": {"Bloodlust": "a self-control roll not to finish off the fallen"},
}
_BY_NAME = {fold(name): (when, gist) for when, traits in LEFT_TO_THE_GM.items() for name, gist in traits.items()}

# These are in a sheet's numbers and attacks already, or they belong to life between fights.
_NO_MATTER = (
    r"damage resistance|dr\b|.*\b(claws?|teeth|fangs|beak|talons|hooves|striker|bite)\b|(striking|lifting|arm) st|"
    r"innate attack|affliction|\w+ attack\b|horizontal|no (fine )?manipulators|acute |talent|language|cultural|"
    r"appearance|attractive|handsome|beautiful|ugly|hideous|charisma|status|wealth|rank|reputation|social|patron|"
    r"all(y|ies)|contact|enemy|dut(y|ies)|sense of duty|code of honou?r|vow|secret|honesty|greed|gluttony|curious|"
    r"overconfidence|impulsive|intolerance|stubborn|loner|bully|callous|jealous|lecherous|laziness|odious|obsession|"
    r"compulsive|selfless|selfish|truthful|oblivious|disciplines|clerical|eidetic|intuition|absolute |empathy|"
    r"low empathy|hidebound|incurious|no sense of|slave mentality|cannot (learn|speak|float)|mute|bestial|taboo|"
    r"(wild|domestic) animal|automaton|doesn.t eat|temperature tolerance|pressure support|vacuum support|unaging|"
    r"unhealing|regrowth|recovery|rapid healing|very rapid healing|reprogrammable|single-minded|indomitable|"
    r"dependency|universal digestion|penetrating voice|frightens animals|discriminatory|fur|scales|cold-blooded|"
    r"(extended|short) lifespan|early maturation|longevity|less sleep|amphibious|silence|signature gear|legal |"
    r"vermiform|ichthyoid"
)
_MOMENT_BY_WORDS: tuple[tuple[Moment, str], ...] = (
    ("resist", r"\b(to resist|resistance rolls?|immun|unaffected)"),
    ("attacked", r"\b(dodg|parr(y|ies)|block|defen[cs]e|DB\b|DR\b)"),
    ("hurt", r"\b(injur|wound|knockdown|stun|shock|crippl|bleed)"),
    ("attack", r"\b(attack|to hit|grappl|Acc\b|RoF\b|reach|\d+d\b)"),
    ("turn", r"\b(move\b|evade|(per|each|every) (turn|second)|maneuver|hover|glid)"),
)


def moment_in(text: str) -> Moment | None:
    """When a remark in prose matters. None if it seems to have nothing to do with a fight."""
    return next((when for when, words in _MOMENT_BY_WORDS if re.search(words, text, re.IGNORECASE)), None)


def _listed(trait: str) -> tuple[Moment, str] | None:
    words = re.findall(r"[^\s(),:]+", trait)[:4]
    names = (fold(" ".join(words[:length])) for length in range(len(words), 0, -1))
    return next((_BY_NAME[name] for name in names if name in _BY_NAME), None)


def is_known(trait: str) -> bool:
    """Whether a trait is applied, has its own moment, or is known not to matter."""
    return bool(is_applied(trait) or _listed(trait) or re.match(_NO_MATTER, trait, re.IGNORECASE))


def left_over(trait: str) -> Iterator[tuple[Moment, str]]:
    """What the game master must still do about a known trait, and when."""
    if listed := _listed(trait):
        yield listed[0], f"{trait}: {listed[1]}" if listed[1] else trait
    names, read = trait_levels([trait]), monster_traits((trait,))
    is_resistance = not names.keys().isdisjoint(("immunity", "immune", "resistant"))
    if is_resistance and (not read.resistances or "metabolic" in trait.lower()):
        yield "resist", trait
    threats = [*(one.threats for one in read.vulnerabilities), read.bane, read.not_regenerated]
    threats += [limit for one in read.reductions for limit in (one.only, one.but)]
    if any(one.others for one in threats) or not all(one.threats for one in read.vulnerabilities):
        yield "hurt", f"{trait}: only a weapon of that name or kind is counted"
    if "supernaturaldurability" in names and not read.bane:
        yield "hurt", f"{trait}: its bane is not named, and is yours to judge"
    if "unkillable" in names and re.search(r"(?i)\b([23]|total)\b", trait):
        yield "down", "Unkillable: if it is killed by anything but its bane, it comes back later"
    if re.match(r"(?i)(fragile.*)?(explosive|flammable)\b", trait):
        yield "hurt", f"{trait}: it may explode, or burn from any wound"
    if "flight" in names and re.search(r"(?i)hover|glid|ceiling|only|lighter", trait):
        yield "turn", trait
