"""A screen asks for no die that cannot change anything."""

import pytest
import tierce_brawl as brawl

import tierce_engine as t
from tests.gurps import fights as gurps
from tests.hero import fights as hero
from tests.sagatafl import fights as sagatafl
from tests.table.fights import duel
from tierce_table.clients.local import LocalClient


class Shove(t.Order):
    target: str = t.target_field("Whom")


def _shove(scene, order):
    """It fells a target whose grit is less than the die."""
    target = scene[order.target]

    def moot(knows):
        return knows(target.id) and target.status.grit >= 6

    rolled = yield from t.roll(t.Roll(order.actor, "shove", "shoves", t.Sum(1), moot=moot))
    scene.say_roll("Shove", rolled, "down" if rolled.total > target.status.grit else "in vain")
    yield from t.ask(t.Ask(target.id, "retort", "Retort?", (t.Option("yes"), t.Option("no"))))


class Pushy(brawl.Brawl):
    actions = (*brawl.Brawl.actions, t.Action(name="shove", help="Push", form=Shove, resolve=_shove))


def on_screen(fight):
    fight.table = LocalClient.open(fight.table.journal, "program").table
    return fight.type("set all dice=real")


def asked(fight):
    """The kind of roll that the table is waiting for."""
    return getattr(fight.table.request_for(fight.seat()), "kind", None)


def _bo_up():
    return duel("start", "pass", rules=Pushy())


def test_the_screen_rolls_a_moot_die_itself_and_says_so_once():
    fight = on_screen(_bo_up()).type("shove ana", "note wait", "no")
    assert [roll["typed"] for roll in fight.rolls] == [False]
    assert fight.log().count("Bo's shove roll cannot change anything, so the program rolls it.") == 1
    assert "cannot change" not in fight.log("Ana")


def test_a_script_is_still_asked():
    assert asked(_bo_up().type("set all dice=real", "shove ana")) == "shove"


@pytest.mark.parametrize("die", ["4", "bo:4"])
def test_a_die_typed_ahead_still_fills_it(die):
    fight = on_screen(_bo_up()).type(f"shove ana @ {die}")
    assert [(roll["total"], roll["typed"]) for roll in fight.rolls] == [(4, True)]
    assert "cannot change" not in fight.log()


def test_the_die_is_asked_for_once_an_edit_makes_it_matter():
    assert asked(on_screen(_bo_up()).type("shove ana", "set ana grit=3")) == "shove"


def test_a_player_is_asked_whatever_the_foes_numbers_are():
    weak, strong = (on_screen(duel(f"set bo grit={n}", "start", rules=Pushy())).type("shove bo") for n in (4, 9))
    assert asked(weak) == asked(strong) == "shove"


def test_a_player_is_not_asked_when_the_numbers_are_their_own_sides():
    assert asked(on_screen(duel("add Ugo player", "start", rules=Pushy())).type("shove ugo")) is None


# Bo's sword does 1d+1 cutting at ST 10, and each 8 points that fail to cut knock Ana back.
@pytest.mark.parametrize(("ana", "kind"), [({"dr": 7}, None), ({"dr": 6}, "damage"), ({"dr": 7, "st": 9}, "damage")])
def test_gurps_damage_is_moot_if_it_can_neither_hurt_nor_knock_back(ana, kind):
    assert asked(on_screen(gurps.duel(ana)).type("pass", "attack ana; none @ 10")) == kind


def test_gurps_damage_is_asked_of_a_player_unless_it_is_the_same_against_anyone():
    assert asked(on_screen(gurps.duel(bo={"dr": 50})).type("attack bo; none @ 10")) == "damage"
    feeble = on_screen(gurps.duel()).type("mod -6 feeble on=ana rolls=damage", "attack bo; none @ 10")
    assert (asked(feeble), feeble["Bo"].status.hp) == (None, 9)  # a cut does at least 1


# Bram's STR 15 does 3d6, so at most 18 STUN and 6 BODY.
@pytest.mark.parametrize(
    ("pd", "options", "kind"), [(15, {}, None), (14, {}, "damage"), (15, {"knockback": True}, "damage")]
)
def test_hero_damage_is_moot_if_it_can_neither_hurt_nor_knock_back(pd, options, kind):
    fight = hero.until(on_screen(hero.duel(ana={"pd": pd}, bram={"str": 15}, **options)), 12, "Bram")
    assert asked(fight.type("attack ana; none @ 8")) == kind


@pytest.mark.parametrize(("body", "kind"), [(2, None), (3, "multiplier")])
def test_a_hero_stun_multiplier_is_moot_if_its_highest_is_stopped(body, kind):
    fight = hero.until(on_screen(hero.duel(bram={"weapons": [hero.BOW]})), 12, "Bram")  # Ana has PD 8, 3 resistant
    assert asked(fight.type(f"attack ana; none @ 8 {body}")) == kind


@pytest.mark.parametrize(("faces", "kind"), [("[1,1,2]", None), ("[1,2,2]", "knockback")])
def test_hero_knockback_is_moot_if_the_body_is_less_than_its_dice(faces, kind):
    fight = on_screen(hero.duel(ana={"weapons": []}, knockback=True))
    assert asked(fight.type(f"attack bram; none @ 8 {faces}")) == kind


@pytest.mark.parametrize(("armour", "kind"), [(8, None), (7, "damage")])
def test_sagatafl_damage_is_moot_if_armour_stops_it_all(armour, kind):
    fight = on_screen(sagatafl.bout({"armour": armour})).type("force bram: attack asa; none @ 1s")  # one d8
    assert asked(fight) == kind
