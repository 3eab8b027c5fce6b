"""Small Hero Designer files, and what an import comes to at the table."""

from xml.sax.saxutils import quoteattr

from tierce_hero.importers.hdc.reader import import_sheet
from tierce_saves.encounter.writing import encounter_text
from tierce_table.testing import Fight

SIXTH = "STR DEX CON INT EGO PRE OCV DCV OMCV DMCV SPD PD ED REC END BODY STUN RUNNING"
FIFTH = "STR DEX CON BODY INT EGO PRE COM PD ED SPD REC END STUN RUNNING"


def tag(kind, *children, **attributes):
    written = "".join(f" {name.upper()}={quoteattr(str(value))}" for name, value in attributes.items())
    return f"<{kind}{written}>{''.join(children)}</{kind}>"


def power(xmlid, *children, **attributes):
    return tag("POWER", *children, xmlid=xmlid, **attributes)


def skill(xmlid, *children, **attributes):
    return tag("SKILL", *children, xmlid=xmlid, **attributes)


def modifier(xmlid, *children, **attributes):
    return tag("MODIFIER", *children, xmlid=xmlid, **attributes)


def adder(xmlid, **attributes):
    return tag("ADDER", xmlid=xmlid, **attributes)


def character(has=SIXTH, template="builtIn.Heroic6E.hdt", name="Mirabel", **parts):
    """Upper-case arguments are levels of Characteristics; lower-case ones are sections, as lists."""
    characteristics = (tag(one, xmlid=one, levels=parts.get(one, 0)) for one in has.split())
    sections = (tag(section.upper(), *items) for section, items in parts.items() if section.islower())
    info = tag("CHARACTER_INFO", character_name=name)
    return tag("CHARACTER", info, tag("CHARACTERISTICS", *characteristics), *sections, template=template)


def fifth(**parts):
    return character(FIFTH, "builtIn.Superheroic.hdt", **parts)


def imported(text):
    return import_sheet(text.encode(), "stem")


def noted(result, *words):
    return any(all(word in note for word in words) for note in result.notes)


def fight_of(result, **options):
    dummy = {"name": "Straw Dummy", "side": "straw", "dex": 1, "body": 9999, "stun": 9999, "defence": "none"}
    return Fight(encounter_text("hero", "", options, [result.keys, dummy]))


def started_sheet(result, **options):
    """With the powers that start on."""
    return next(iter(fight_of(result, **{**result.options, **options}).type("start").scene.fighters)).sheet


def sheet_of(result, **options):
    return next(iter(fight_of(result, **options).scene.fighters)).sheet


def attacks_of(result):
    """Weapons and attack powers, by name."""
    sheet = sheet_of(result)
    return {one.name: one for one in (*sheet.weapons, *(power for power in sheet.powers if power.is_attack))}


def powers_of(result):
    """Each power's keys, by name, once they are known to make a sound sheet."""
    sheet_of(result)
    return {keys["name"]: keys for keys in result.keys.get("powers", ())}


def fight_a_round(result, **options):
    """Attack in every Phase of the opening Segment and of one whole Turn. Returns the fight."""
    fight = fight_of(result, **options).type("start")
    while fight.up and fight.scene.clock.round < 3:
        fight.type("pass" if fight.up == "Straw Dummy" else 'attack "Straw Dummy"')
    return fight


ARMED = character(
    name="Zoë d’Écosse",
    STR=5,
    DEX=8,
    SPD=1,
    skills=[
        skill("FEINT", alias="Feint", characteristic="DEX", levels=1),
        skill("COMBAT_LEVELS", levels=2, optionid="TIGHT", option_alias="with Swords"),
    ],
    talents=[tag("TALENT", xmlid="LIGHTNING_REFLEXES_ALL", levels=2, optionid="ALL")],
    martialarts=[tag("MANEUVER", xmlid="MANEUVER", alias="Cut", ocv="+0", dcv="+2", dc=2, effect="[NORMALDC] Strike")],
    powers=[
        tag("MULTIPOWER", modifier("FOCUS"), xmlid="GENERIC_OBJECT", id=1, name="Wand"),
        power("ENERGYBLAST", modifier("AOE", levels=8, optionid="RADIUS"), levels=6, parentid=1, name="Spark"),
        tag("PD", modifier("RESISTANT"), xmlid="PD", levels=2),
        power("DRAIN", modifier("CHARGES", adder("CLIPS", levels=1), optionid="FOUR"), levels=2, input="DEX"),
        power("DARKNESS", modifier("REQUIRESASKILLROLL", optionid="11"), levels=3, optionid="SIGHTGROUP"),
        power("ENTANGLE", adder("ADDITIONALDEF", levels=1), modifier("LINKED", option_alias="Spark"), levels=2),
        power("FORCEFIELD", modifier("COSTSEND"), modifier("HARDENED", levels=1), pdlevels=2, name="Glow"),
        power("DAMAGEREDUCTION", optionid="LVL25NORMAL", input="Physical"),
    ],
    equipment=[
        power("HKA", adder("PLUSONEPIP"), modifier("STRMINIMUM", option_alias=12), levels=1, name="Sword"),
        power("FORCEFIELD", tag("NOTES", "Locations 9-13"), pdlevels=4, edlevels=4, name="Cuirass"),
    ],
)
