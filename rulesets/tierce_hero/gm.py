"""The game master's own words: damage from outside the rules, and rest."""

import re

from tierce_engine import (
    Action,
    Order,
    Refusal,
    Roll,
    Steps,
    Throw,
    choice_field,
    flag_field,
    plain,
    target_field,
    targets_field,
    text_field,
)
from tierce_hero.combat.injury.apply import (
    Harm,
    Hit,
    damage_dice,
    past_defences,
    roll_normal,
    settle,
    stun_and_body,
    wound,
)
from tierce_hero.combat.injury.dice import Damage, Kind
from tierce_hero.combat.injury.hit_locations import LOCATIONS
from tierce_hero.state import Scene, is_dead
from tierce_hero.turns.phases import take_stock

_KINDS: dict[str, Kind] = {"normal": "normal", "killing": "killing", "nnd": "nnd"}
_TOTALS = re.compile(r"(\d{1,5})(?: ?/ ?(\d{1,5}))?")


class DamageOrder(Order):
    target: str = target_field("Who is hit")
    amount: str = text_field("STUN/BODY such as 19/6, dice such as 6d6, STUN alone, or Killing BODY", required=True)
    kind: str = choice_field("What sort of damage; normal by default", tuple(_KINDS), default="")
    energy: bool = flag_field("It meets ED")
    piercing: bool = flag_field("It is Armor Piercing", rare=True)
    at: str = choice_field("The Hit Location", tuple(LOCATIONS), default="", rare=True)


def _damage(scene: Scene, order: DamageOrder) -> Steps[None]:
    who, kind = order.target, _KINDS.get(order.kind, "normal")
    location = LOCATIONS[order.at].rolls[-1] if order.at else None
    if found := _TOTALS.fullmatch(order.amount):
        first, second = int(found[1]), int(found[2]) if found[2] else None
        throw = Throw(second, (), first) if kind == "killing" and second is not None else Throw(first, (), second)
    else:
        try:
            damage = Damage.parse(f"{order.amount} {order.kind}")
        except ValueError:
            raise Refusal(f"'{plain(order.amount)}' is not damage. Type 19/6, 7 killing or 6d6.") from None
        rolled = yield from roll_normal(scene, Roll(who, "damage", "is hit", damage_dice(scene.options, damage)))
        scene.say_roll(f"Damage to {scene[who]}", rolled, cover="")
        kind, throw = damage.kind, rolled.throw
    stun, body = yield from stun_and_body(scene, who, kind, throw, location)
    hit = Hit(stun, body, kind, order.energy, order.piercing, None if kind == "nnd" else location)
    harm = past_defences(scene[who], scene.options, hit)
    _take(scene, who, harm._replace(workings=(f"{stun}/{body} {kind}", *harm.workings)))


class InjureOrder(Order):
    target: str = target_field("Who is hurt")
    amount: str = text_field("STUN/BODY such as 9/2, or STUN alone", required=True)
    body: bool = flag_field("The one number is BODY, and as much STUN goes with it")


def _injure(scene: Scene, order: InjureOrder) -> None:
    found = _TOTALS.fullmatch(order.amount.lower().removesuffix("stun").strip())
    if not found or (order.body and found[2]):
        raise Refusal("injure takes STUN/BODY such as 9/2, STUN alone, or a number and the word body.")
    _take(scene, order.target, Harm(int(found[1]), int(found[1] if order.body else found[2] or 0)))


def _take(scene: Scene, who: str, harm: Harm) -> None:
    scene.tally(who, injury=harm.stun)
    wound(scene, who, harm)
    take_stock(scene, who)


class RestOrder(Order):
    who: tuple[str, ...] = targets_field("Fighters, a group or a side")


def _rest(scene: Scene, order: RestOrder) -> None:
    for before in (scene[who] for who in order.who):
        if not is_dead(before):
            figures = before.sheet.figures[scene.options.edition]
            scene.update(before, stun=figures.stun, end=figures.end, stunned=False, prone=False, dazed=False)
            scene.say(f"{before} has rested, and has all STUN and END back.")
            settle(scene, before)


WORDS = (
    Action(name="damage", help="Damage before defences: damage bo 19/6, or damage bo 7 killing", form=DamageOrder,
           resolve=_damage, when="gm"),
    Action(name="injure", help="Damage past defences: injure bo 9/2", form=InjureOrder, resolve=_injure, when="gm"),
    Action(name="rest", help="Give back all STUN and END, as a few minutes do", form=RestOrder, resolve=_rest,
           when="gm"),
)  # fmt: skip
