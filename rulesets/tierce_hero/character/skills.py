"""The Characteristic on which each common Skill is based, and the Skills that everyone has."""

EVERYMAN_SKILLS = (
    *("Acting", "Climbing", "Concealment", "Conversation", "Deduction", "Paramedics", "Persuasion", "Shadowing"),
    "Stealth",
)

_SKILLS = {
    "dex": (
        "acrobatics breakfall climbing combatdriving combatpiloting contortionist fastdraw feint lockpicking riding "
        "sleightofhand stealth teamwork"
    ),
    "int": (
        "analyze bugging computerprogramming concealment criminology cryptography deduction demolitions disguise "
        "electronics forensicmedicine forgery gambling inventor lipreading mechanics mimicry navigation paramedic "
        "securitysystems shadowing survival systemsoperation tactics tracking ventriloquism weaponsmith"
    ),
    "pre": (
        "acting animalhandler bribery bureaucratics charm conversation highsociety interrogation oratory persuasion "
        "seduction streetwise trading"
    ),
}


def characteristic_of(folded_skill: str) -> str:
    """A sheet's key, or nothing for a Skill that is not listed."""
    return next((key for key, skills in _SKILLS.items() if folded_skill.startswith(tuple(skills.split()))), "")
