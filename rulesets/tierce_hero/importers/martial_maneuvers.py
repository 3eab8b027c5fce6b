"""What a martial maneuver does, from the words in which sheets and books describe it."""

import re

from tierce_hero.character.sheet import Effect, Maneuver
from tierce_hero.importers.notes import Notes
from tierce_hero.importers.powers.wording import senses_in

# The first that fits wins: a Choke Hold is an NND that also Grabs, and a Takeaway is no Grab.
_EFFECTS: tuple[tuple[Effect | None, str], ...] = (
    ("block", r"\bblock\b"),
    ("dodge", r"\bdodge\b"),
    ("nnd", r"nnd"),
    ("killing", r"killing|\bhka\b"),
    ("flash", r"flash"),
    (None, r"\bbind\b"),
    ("disarm", r"disarm|grab weapon|take weapon"),
    ("escape", r"escape|(?:vs\.?|versus|against) grabs?"),
    ("shove", r"\bshove\b"),
    ("strike", r"strike|crush|normaldc|weapondc|\dd6|\bv/\d|\bweapon\b"),
    ("grab", r"\bgrab\b"),
    ("strike", r"\[damage\]|\bdcs?\b"),
    ("none", r"falls|throw"),
)
_UNAPPLIED = r"must follow (?!block)\w+|disable|half move required|to resist shove|take (?:half|full) da\w+"


def maneuver_from(name: str, text: str, notes: Notes) -> Maneuver | None:
    """A maneuver with its effect and flags but no numbers, or None if it has no effect that a fight can apply."""
    text = text[:400].lower()
    words = re.sub(r"must follow (?:successful )?\w+", "", text)
    effect = next((effect for effect, pattern in _EFFECTS if re.search(pattern, words)), None)
    if effect is None:
        notes.leave(f"{name} (Martial Maneuver)")
        return None
    if unapplied := re.findall(_UNAPPLIED, text):
        notes.leave(f"{name} (Martial Maneuver): {', '.join(unapplied)}")
    return Maneuver(
        name=name,
        effect=effect,
        falls=bool(re.search(r"(?:target|opponent|he|both) falls?|\bthrow\b", words)),
        you_fall=bool(re.search(r"(?:you|both) fall", words)),
        grabs=effect in ("strike", "killing", "nnd") and bool(re.search(r"\bgrab\b", words)),
        velocity=bool(re.search(r"\bv/\d", words)),
        after_block=bool(re.search(r"must follow (?:successful )?block", text)),
        full_move=bool(re.search(r"fmove|full move", text)),
        sense=(senses_in(text) or ["sight"])[0],
    )
