"""Who gets in, what each may do, and the host's own words."""

import os
import stat

import pytest

from tests.hosting.club import tavern
from tierce_engine.data import limits
from tierce_engine.data.records import changed
from tierce_table.hosting import wire
from tierce_table.hosting.folders import Ticket
from tierce_table.hosting.wire import TableError
from tierce_table.seats import seat_named

on_linux = pytest.mark.skipif(not wire.TELLS_ACCOUNTS, reason="only Linux tells accounts apart")
OTHER_UID = 54321


def knock(hosted, code):
    caller = hosted.call()
    caller.put(wire.encode(wire.Hello(wire.VERSION, code)))
    return caller


def seats_of(caller):
    return {row.label: row.text for row in caller.do("seats").page.sections[0].rows}


@pytest.mark.parametrize("code", [None, "", "-", "aaaaa-aaaaa-aaaaa-aaaaa", "\ud800"], ids=repr)
def test_the_hosts_own_account_gets_nothing_without_a_good_code(club, code):
    hosted = club.open()
    hosted.code("Ana")
    caller = knock(hosted, code)
    assert caller.hung_up
    assert "seat here" in caller.farewell
    assert b"Update" not in caller.bytes


def test_a_code_may_be_typed_in_capitals_or_without_its_hyphens(club):
    hosted = club.open()
    assert knock(hosted, hosted.code("Ana").upper().replace("-", " ")).view.seat == "Ana"


@on_linux
def test_an_account_takes_its_seat_and_a_bad_code_does_not_fall_back_on_it(club, monkeypatch):
    hosted = club.open()
    assert "/tavern" in hosted.sit("GM").do(f"seat ana account={OTHER_UID}").notices[0]
    monkeypatch.setattr(wire, "peer_uid", lambda link: OTHER_UID)
    assert knock(hosted, None).view.seat == "Ana"
    assert "no seat" in knock(hosted, "wrong").farewell
    assert "no seat" in knock(hosted, "").farewell
    monkeypatch.setattr(wire, "peer_uid", lambda link: OTHER_UID + 1)
    assert "no seat" in knock(hosted, None).farewell


@on_linux
def test_the_hosts_account_and_unknown_ones_cannot_be_seated(club):
    gm = club.open().sit("GM")
    assert "host's own account" in gm.send(f"seat ana account={os.geteuid()}").refusal
    assert "no account called" in gm.send("seat ana account=no-such-login").refusal
    assert list(seats_of(gm)) == ["GM"]


def test_a_player_is_asked_out_of_turn_and_everyone_sees_who_is_awaited(club):
    hosted = club.open()
    gm, ana, ugo = hosted.sit("GM"), hosted.sit("Ana"), hosted.sit("Ugo")
    gm.do("start", "attack ana @ 3")
    assert [one.view.status for one in (gm, ana, ugo)] == ["Waiting for Ana"] * 3
    assert [one.view.awaited for one in (gm, ana, ugo)] == [False, True, False]
    assert ugo.view.present == ("GM", "Ana", "Ugo")
    assert ugo.view.question is None
    assert ugo.send("none").refusal
    ana.drop()
    assert gm.view.awaited
    assert ugo.view.present == ("GM", "Ugo")
    gm.do("none @ 2")
    assert hosted.journal.fight.fighters["ana"].status.grit == 8


@pytest.mark.parametrize(
    "line",
    ["undo", "force pass", "set ana grit=99", "injure rook 9", "ugo: pass", "save mine.toml", "add x.txt", "view ugo",
     "seat ugo", "hand ugo ana", "rolls ana real", "revoke ugo", "adjourn", "attack rook @ 2"],
)  # fmt: skip
def test_the_host_refuses_a_player_what_is_the_game_masters(club, line):
    hosted = club.open()
    gm, ana, watcher = hosted.sit("GM"), hosted.sit("Ana"), hosted.sit("Screen")
    gm.do("seat ugo", "start", "pass")
    before = hosted.journal.fight, hosted.host.folder.seats.read_bytes()
    assert ana.send(line).refusal
    assert watcher.send(line).refusal
    assert ana.ask(wire.SeatRequest, "ugo").enrolled is None
    assert (hosted.journal.fight, hosted.host.folder.seats.read_bytes()) == before
    assert not hosted.room.adjourned


def test_the_game_master_chooses_who_types_dice(club):
    hosted = club.open()
    gm, ana = hosted.sit("GM"), hosted.sit("Ana")
    gm.do("start", "pass")
    assert "program rolls" in ana.send("attack rook @ 2").refusal
    gm.do("rolls ana real")
    assert seats_of(ana)["Ana"] == "connected, plays Ana, real dice"
    ana.do("attack rook", "12")
    assert "12 vs 7" in ana.view.log[-1].text
    gm.do("rolls ana program", "pass", "pass")
    assert "program rolls" in ana.send("attack rook @ 2").refusal


def test_real_dice_in_the_encounter_file_are_the_seats_too(club):
    hosted = club.open(tavern(ana='dice = "real"'))
    hosted.sit("GM").do("start", "pass")
    assert not hosted.sit("Ana").send("attack rook @ 12").refusal


def test_a_fighter_is_handed_over_with_its_open_question(club):
    hosted = club.open()
    gm, ana, ugo = hosted.sit("GM"), hosted.sit("Ana"), hosted.sit("Ugo")
    gm.do("start", "attack ana @ 3", "hand ana to ugo")
    assert (ugo.view.seat, ugo.view.question.who) == ("Ugo and Ana", "Ana")
    assert (ana.view.seat, ana.view.question) == ("Spectator", None)
    gm.do("hand ana gm")
    assert (ugo.view.question, gm.view.awaited) == (None, True)


def test_an_npc_is_not_seated_by_a_slip_since_that_would_show_its_sides_secrets(club):
    hosted = club.open()
    gm, ana = hosted.sit("GM"), hosted.sit("Ana")
    for line in ("seat rook", "hand rook ana", "seat all"):
        assert "set rook player=yes" in gm.send(line).refusal
    gm.do("start", "set rook player=yes", "hand rook ana")
    assert ana.view.fighters[0].health == (10, 10)
    gm.do("undo")
    assert ana.view.fighters[0].health == ()


def test_the_game_master_sees_a_seats_view(club):
    hosted = club.open()
    gm = hosted.sit("GM")
    gm.do("seat ana ugo name=West", "start", "feint ana @ 3", "view west")
    west = hosted.sit("West").view
    assert (gm.view.log, gm.view.fighters, gm.view.modifiers) == (west.log, west.fighters, ())
    gm.do("view")
    assert gm.view.modifiers[0].label == "feint"


def test_revoking_disconnects_and_a_new_seat_of_that_name_does_not_revive_the_invitation(club):
    hosted = club.open()
    gm, ana, code = hosted.sit("GM"), hosted.sit("Ana"), hosted.code("Ana")
    ticket = hosted.host.folder.ticket(hosted.room.seating.members["Ana"].ticket)
    assert Ticket.read(ticket).code == code
    gm.do("whisper ana for the first player only", "revoke ana", "seat ana")
    assert ana.hung_up
    assert "revoked" in ana.farewell
    assert "no seat" in knock(hosted, code).farewell
    with pytest.raises(TableError, match="withdrawn"):
        Ticket.read(ticket)
    assert hosted.sit("Ana").view.chat == ()


def test_chat_reaches_all_and_a_whisper_only_its_listener(club):
    hosted = club.open()
    gm, ana, ugo = hosted.sit("GM"), hosted.sit("Ana"), hosted.sit("Ugo")
    saved = hosted.host.save.read_bytes()
    ana.do('say [b]"we\'re #1"; \x1b[2J @ 5', "whisper ugo go left", "whisper gm can I bluff?")
    said = 'Ana: [b]"we\'re #1"; [2J @ 5'
    assert ugo.view.chat == (said, "Ana whispers to Ugo: go left")
    assert gm.view.chat == (said, "Ana whispers to GM: can I bluff?")
    assert hosted.host.save.read_bytes() == saved


def test_chat_is_limited_in_length_and_pace(club):
    hosted = club.open()
    ana = hosted.sit("Ana")
    assert "500 characters" in ana.send("say " + "a" * 501).refusal
    ana.do(*["say hi"] * 10)
    assert "10 lines" in ana.send("say hi").refusal
    hosted.now += 11
    ana.do("say hi")


def test_the_hosts_words_are_in_help_previews_and_completions_for_those_who_may_use_them(club):
    hosted = club.open()
    gm, ana = hosted.sit("GM"), hosted.sit("Ana")
    assert [row.label for row in ana.do("help").page.sections[-1].rows] == ["say", "whisper", "seats"]
    assert "revoke" in [row.label for row in gm.do("help").page.sections[-1].rows]
    assert gm.do("help hand").page.sections[0].heading == "hand FIGHTER SEAT"
    assert (gm.preview("revo").completions, gm.preview("revo").problem) == (("revoke ",), "")
    assert ana.preview("revo").completions == ()
    assert ana.preview("whisper ").completions == ("whisper gm ",)
    assert gm.preview("rolls ana r").completions == ("rolls ana real ",)
    assert ana.preview("say attack").problem == ""


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("seat", "It goes"),
        ("seat nobody", "Nobody is called"),
        ("seat ugo colour=red", "No key"),
        ("seat ugo name=gm", "already"),
        ("seat ana name=Other", "has that fighter"),
        ("hand ana", "It goes"),
        ("hand ana nobody", "No seat"),
        ("rolls ana loaded", "real or program"),
        ("revoke gm", "your own seat"),
        ("whisper ana", "It goes"),
        ("say", "It goes"),
        ("adjourn now", "nothing after"),
    ],
)
def test_a_slip_in_a_word_of_the_hosts_is_explained_and_changes_nothing(club, line, cause):
    hosted = club.open()
    gm, _ = hosted.sit("GM"), hosted.code("Ana")
    before = hosted.host.folder.seats.read_bytes()
    assert cause in gm.send(line).refusal
    assert hosted.host.folder.seats.read_bytes() == before


def test_seats_are_limited(club):
    gm = club.open().sit("GM")
    gm.do(*["seat spectator"] * limits.SEATS)
    assert "limit of 32 seats" in gm.send("seat ana").refusal


def test_codes_are_kept_from_the_save_and_from_other_accounts(club):
    hosted = club.open()
    code, folder = hosted.code("Ana"), hosted.host.folder
    hosted.sit("GM").do("seat ana", "rolls ana real", "start")
    assert code not in hosted.host.save.read_text()
    assert {stat.S_IMODE(path.stat().st_mode) for path in (*folder.path.iterdir(), hosted.host.save)} == {0o600}
    assert stat.S_IMODE(folder.path.stat().st_mode) == 0o700
    assert stat.S_IMODE(folder.socket.parent.stat().st_mode) == 0o711


def test_two_tables_never_meet(club):
    first, second = club.open(), club.open()
    assert (first.host.folder.name, second.host.folder.name) == ("tavern", "tavern-2")
    ana = second.sit("Ana")
    before = ana.bytes
    first.sit("GM").do("start", "say hello")
    assert "no seat" in knock(second, first.code("Ana")).farewell
    assert "no seat" in knock(second, first.code("GM")).farewell
    assert ana.bytes == before


def test_next_weeks_fight_keeps_the_seats_but_never_gives_them_an_npc(club):
    first = club.open(name="friday")
    codes = first.code("Ana"), first.code("Ugo")
    first.stop()
    second = club.open(tavern().replace("player = true\nspeed = 5", "speed = 5"), name="friday")
    assert [knock(second, code).view.seat for code in codes] == ["Ana", "Spectator"]


def test_a_player_who_misses_a_week_has_their_fighter_again_the_next(club):
    first = club.open(name="friday")
    code = first.code("Ana")
    first.stop()
    club.open(tavern().replace("Ana", "Ida"), name="friday").stop()
    assert knock(club.open(name="friday"), code).view.seat == "Ana"


def test_naming_a_fighter_never_opens_someone_elses_seat(club):
    gm = club.open().sit("GM")
    gm.do("seat ana ugo name=West")
    assert "The seat West has that fighter" in gm.send("seat ugo").refusal
    assert gm.do("seat west").page.title == "West's seat"


@pytest.mark.parametrize("sample", ["gurps-duel", "hero-duel", "sagatafl-duel"])
def test_every_game_is_played_over_the_socket_as_it_looks_at_the_table(club, sample):
    hosted = club.host(sample)
    table, gm = hosted.room.table, hosted.sit("GM")
    own = next(one for one in table.scene.fighters if one.player)
    foe = next(one for one in table.scene.fighters if not one.player)
    player, answered = hosted.sit(own.name), 0
    gm.do("start")
    for _ in range(12):
        seat, target = (player, foe) if player.view.awaited else (gm, own)
        if seat.view.question:
            answered += seat is player
            seat.do("")
        elif not seat.view.over and seat.send(f"attack {target.id}").refusal:
            seat.do("pass")
        assert changed(player.view, present=()) == table.view(seat_named(table.scene.fight, own.name))
    assert answered


def test_a_hosted_player_previews_and_sends_a_named_die(club):
    hosted = club.open(tavern(ana='dice = "real"'))
    gm, ana = hosted.sit("GM"), hosted.sit("Ana")
    gm.do("start", "pass")
    assert ana.preview("attack rook @ ana:12").dice[0].rolls == ("Ana swings at Rook",)
    ana.do("attack rook @ ana:12")
    assert "12 vs 7" in ana.view.log[-1].text


def test_a_hosted_screen_asks_for_no_moot_die(club):
    fighters = '[[fighter]]\nname = "Orc"\ndice = "real"\ndx = 14\n[[fighter]]\nname = "Ana"\nplayer = true\ndr = 9\n'
    gm = club.open(f'ruleset = "gurps"\n{fighters}').sit("GM")
    gm.do("start", "attack ana; none @ 10")
    assert "cannot change anything" in gm.view.log[-1].text
