"""`tierce host`, `join` and `invite` as real processes."""

import os
import signal
import stat
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.hosting.club import host_process, tierce
from tierce.cli import tierce as command
from tierce_engine.data.errors import TierceError
from tierce_table.hosting import wire
from tierce_table.hosting.folders import Folder
from tierce_table.hosting.launch import Host, wait_until_stopped


def test_a_fight_goes_from_one_screen_to_a_table_through_a_crash_and_back(club, tmp_path):
    save, table = tmp_path / "night.toml", Folder("tavern")
    tierce("run", club.file(), "--save", save, typed="start\n")
    assert "tierce join tavern" in tierce("host", save).stdout
    assert os.getsid(host_process(table)) != os.getsid(0)
    code = tierce("invite", "ana", "--code").stdout.split()[-1]
    assert "Waiting for Ana" in tierce("join", typed="attack ana @ 3\n").stdout

    os.kill(host_process(table), signal.SIGKILL)
    wait_until_stopped(table)
    assert table.socket.exists()
    assert "Seats kept: Ana." in tierce("host", save).stdout

    told = tierce("join", table.address, "--code", typed=f"{code}\nnone\nundo\nlook\npass\n").stdout
    assert "? Rook hits Ana. Defend? [" in told
    assert "! Only the game master can use undo." in told
    assert "Ana passes." in told
    assert "adjourned" in tierce("host", "--stop").stdout
    assert not table.socket.exists()
    assert "> Ugo" in tierce("run", save).stdout


def test_line_mode_tells_of_others_steps_as_they_come_and_rings_for_its_turn(club):
    hosted = club.open().serve()
    gm, ticket = hosted.join("GM"), hosted.host.folder.ticket
    gm.send("seat ana")
    ana = club.tierce("join", "--lines", "--ticket", ticket(hosted.room.seating.members["Ana"].ticket), terminal=True)
    screen = club.tierce("join", "--spectator")
    for program in (ana, screen):
        program.expect("Waiting for the GM")
    for line in ("start", "feint ana @ 3", "whisper ana your move"):
        gm.send(line)
    for text in ("Rook swings at Ana: a miss.", "\a? Ana's turn [attack, feint", "GM whispers to Ana: your move"):
        ana.expect(text)
    gm.send("revoke ana")
    ana.expect("revoked")
    assert ana.finish() == 0
    gm.send("adjourn")
    assert screen.finish() == 0
    assert b"a miss" in screen.output
    assert b"feint" not in screen.output
    assert b"your move" not in screen.output


@pytest.mark.skipif(os.geteuid() != 0 or not wire.TELLS_ACCOUNTS, reason="only root can call as another account")
def test_another_account_reaches_the_socket_and_is_known_by_the_kernel(club):
    hosted = club.open()
    hosted.sit("GM").do("seat ana account=54321")
    Path(os.environ["TIERCE_SOCKETS"]).chmod(0o1777)
    callers, path = [], hosted.host.folder.socket
    for uid in (54321, 54322):
        os.seteuid(uid)
        try:
            callers.append(hosted.call(path))
            with pytest.raises(PermissionError):
                list(path.parent.iterdir())
        finally:
            os.seteuid(0)
        callers[-1].put(wire.encode(wire.Hello(wire.VERSION)))
    assert callers[0].view.seat == "Ana"
    assert "no seat" in callers[1].farewell


def test_a_table_has_one_host_and_a_save_one_table(club):
    hosted = club.open(name="friday")
    with pytest.raises(TierceError, match="being hosted already"):
        Host(club.file(), "friday")
    with pytest.raises(TierceError, match="being hosted already"):
        Host(str(hosted.host.save))
    with pytest.raises(TierceError, match="open in another Tierce"):
        Host(str(hosted.host.save), "saturday")
    assert hosted.sit("GM").view.gm


def test_a_socket_folder_that_is_a_link_is_refused_and_a_loose_one_is_tightened(club, tmp_path):
    folder = Folder("any").socket.parent
    folder.symlink_to(tmp_path)
    with pytest.raises(TierceError, match="not a folder of yours"):
        Host(club.file())
    folder.unlink()
    folder.mkdir(0o755)
    club.open()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o711


def test_damaged_seats_are_reported_and_left_alone(club):
    hosted = club.open()
    hosted.stop()
    hosted.host.folder.seats.write_text("seats = 3 3")
    with pytest.raises(TierceError, match=r"seats\.toml: is damaged"):
        Host(None, "tavern")
    assert hosted.host.folder.seats.read_text() == "seats = 3 3"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("join", "Name the table: one or two."),
        ("join three", "no table called 'three'"),
        ("join one", "tierce host --table one"),
        ("join no-such-login/one", "no account called"),
        ("join 54321/one", "not being hosted"),
        ("join --ticket gone.ticket", "withdrawn"),
        ("host missing.toml", "no such file"),
        ("host brawl --table ../up", "cannot name a table"),
        ("host --stop --table one", "not being hosted"),
        ("invite ana --table one --key missing.pub", "missing.pub"),
        ("invite ana --table one --address a;b", "not an address"),
    ],
)
def test_a_slip_on_the_command_line_is_explained(club, words, cause):
    for name in ("one", "two"):
        club.open(name=name).stop()
    result = CliRunner().invoke(command, words.split(), catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
