"""A round played through a real sshd on loopback, with throwaway keys and its own configuration."""

import os
import re
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.hosting.club import PATIENCE, tierce
from tierce_saves.save.opening import read_save


def installed(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin:/usr/local/sbin")
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"OpenSSH's {name} is not installed")
    return found


def new_key(path):
    subprocess.run([installed("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


@pytest.fixture
def port(club, tmp_path):
    """Starts sshd, and puts an `ssh` that knows only this server in tmp_path/bin."""
    sshd, ssh, key = installed("sshd"), installed("ssh"), new_key(tmp_path / "host_key")
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(0o755, exist_ok=True)  # as its service would; root's sshd does not start without
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": key,
        "AuthorizedKeysFile": tmp_path / "authorized_keys",
        "PidFile": "none",
        "StrictModes": "no",
        "UsePAM": "no",
        "AuthenticationMethods": "publickey",
        "AcceptEnv": "TEXTUAL*",
        "SetEnv": f"HOME={tmp_path}",  # so that the shell reads nobody's start-up files
        "Subsystem": "sftp internal-sftp",
    }
    (tmp_path / "sshd_config").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
    club.run([sshd, "-D", "-e", "-f", tmp_path / "sshd_config"]).expect("Server listening")
    (tmp_path / "known_hosts").write_text(f"[127.0.0.1]:{port} {key.with_suffix('.pub').read_text()}")
    options = f"-F /dev/null -o BatchMode=yes -o IdentityAgent=none -o UserKnownHostsFile={tmp_path}/known_hosts"
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/ssh").write_text(f'#!/bin/sh\nexec {ssh} {options} "$@"\n')
    (tmp_path / "bin/ssh").chmod(0o755)
    return port


def test_invited_players_play_a_round_over_ssh_and_can_do_nothing_else(club, tmp_path, port):
    save, home, written = tmp_path / "night.toml", tmp_path / "players", tmp_path / "written"
    home.mkdir()
    env = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "HOME": str(home), "TERM": "xterm-256color"}
    tierce("host", club.file(), "--save", save, "--seed", 1)
    how = ("--address", f"127.0.0.1:{port}", "--add-to", tmp_path / "authorized_keys")

    # Ana brings her own key and has a terminal. Ugo pastes the line that he was sent, and has none.
    key = new_key(home / "ana")
    sent = tierce("invite", "ana", "--key", f"{key}.pub", *how).stdout
    ssh = [tmp_path / "bin/ssh", "-i", key, *shlex.split(re.search(r"^ssh (.*)", sent, re.M)[1])]
    paste = re.search(r"^touch .*", tierce("invite", "ugo", *how).stdout, re.M)[0]
    ana = club.run([*ssh[:1], "-o", f"SetEnv=TEXTUAL_LOG={written}", *ssh[1:]], terminal=True, env=env)
    ugo = club.run(["sh", "-c", paste], env=env)
    gm = club.tierce("join")
    ana.expect("Encounter")
    ugo.expect("Waiting for the GM")
    gm.expect("Type start")

    gm.type("start")
    gm.type("feint ana @ 3")
    ugo.expect("Rook swings at Ana: a miss.")
    ana.expect("miss.")
    ana.type("pass")
    ugo.expect("? Ugo's turn")
    ugo.type("undo")
    ugo.expect("! Only the game master can use undo.")
    ugo.type("pass")
    gm.expect("Ugo passes.")
    gm.type("attack ugo @ 3")
    ugo.expect("? Rook hits Ugo. Defend?")

    # His link drops at the question. Asking for a shell command or for sftp gets only his seat again.
    ugo.process.stdin.close()
    ugo.finish()
    again = club.run(["sh", "-c", f"{paste} touch {written}"], env=env)
    again.expect("? Rook hits Ugo. Defend?")
    again.type("none")
    again.expect("Ugo takes")
    sftp = subprocess.run([ssh[0], "-s", *ssh[1:], "sftp"], input=b"", capture_output=True, timeout=PATIENCE, env=env)
    assert sftp.stdout.startswith(b"Tavern")
    tunnel = club.run([ssh[0], "-W", f"127.0.0.1:{port}", *ssh[1:]], env=env)
    tunnel.expect("administratively prohibited")

    gm.type("revoke ana")
    ana.finish()
    assert b"revoked your seat" in ana.output
    refused = club.run(ssh, env=env)
    refused.expect("withdrawn")
    assert refused.finish() == 1

    assert not written.exists()
    assert b"feints" not in ana.output + ugo.output + again.output
    fight = read_save(save)[0].fight
    assert (fight.clock.round, fight.clock.up) == (2, "ana")
    assert fight.fighters["ugo"].status.grit < 10
