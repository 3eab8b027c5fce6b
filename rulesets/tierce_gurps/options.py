"""The optional rules. These field names are part of the save format."""

from attrs import frozen

from tierce_engine import key


@frozen(kw_only=True)
class Options:
    best_skill_resists: bool = key(False, "Resist feints with the best combat skill or Feint, whatever is in hand")
    delayed_feints: bool = key(False, "Declare feints and Ruses openly, and roll just before the attack")
    beat_full_margin: bool = key(False, "A Beat earns the whole margin of victory of a Quick Contest")
    evaluate_deceptive: bool = key(False, "Evaluate also offsets the foe's Deceptive Attack")
    extra_effort: bool = key(False, "Allow Feverish Defense, Mighty Blows and Flurry of Blows, for 1 FP each")
    critical_tables: bool = key(True, "Roll on the critical hit and miss tables")
    knockback: bool = key(True, "Apply knockback and roll to stay up, in place of a reminder")
