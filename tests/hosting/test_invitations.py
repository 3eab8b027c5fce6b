"""Public keys as people send them, and the authorized_keys file."""

import base64
import shlex
import textwrap

import pytest

from tierce_table.hosting.invitations import Address, add_line, authorized_line, find_address, read_public_key
from tierce_table.hosting.wire import TableError


def key_of(kind, *parts):
    blob = b"".join(len(part).to_bytes(4) + part for part in (kind.encode(), *parts))
    return f"{kind} {base64.b64encode(blob).decode()}"


ED25519 = key_of("ssh-ed25519", bytes(range(32)))
RSA = key_of("ssh-rsa", b"\1\0\1", bytes(range(256)) + b"\1")
ECDSA = key_of("ecdsa-sha2-nistp256", b"nistp256", bytes(range(65)))
TOKEN = key_of("sk-ssh-ed25519@openssh.com", bytes(range(32)), b"ssh:")

SAVED = {
    "clean": lambda key: f"{key} me@laptop\n".encode(),
    "by PowerShell": lambda key: f"{key} me@laptop\r\n".encode("utf-16"),
    "wrapped by mail": lambda key: textwrap.fill(f"Here it is: {key} my laptop", 50).encode(),
    "by PuTTY": lambda key: (
        f'---- BEGIN SSH2 PUBLIC KEY ----\r\nComment: "mine"\r\n{textwrap.fill(key.split()[1], 64)}\r\n'
        "---- END SSH2 PUBLIC KEY ----\r\n"
    ).encode(),
    "with options": lambda key: f'command="sh",pty {key} x'.encode(),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("key", [ED25519, RSA, ECDSA, TOKEN], ids=lambda key: key.split()[0])
def test_a_public_key_is_read_however_it_was_saved_and_nothing_comes_with_it(tmp_path, key, how):
    (tmp_path / "key.pub").write_bytes(SAVED[how](key))
    assert read_public_key("key.pub") == read_public_key(f"{key} pasted") == key


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-----BEGIN OPENSSH PRIVATE KEY-----\nb3Bl\n", "private key"),
        (f"{ED25519}\n{RSA}\n", "holds 2 keys"),
        (ED25519[:-8], "not a whole"),
        ("", "not a whole"),
    ],
    ids=["private", "two", "cut", "empty"],
)
def test_what_is_not_one_public_key_is_refused(tmp_path, text, cause):
    (tmp_path / "key.pub").write_text(text)
    with pytest.raises(TableError, match=f"key.pub: .*{cause}"):
        read_public_key("key.pub")


def test_the_forced_command_survives_awkward_paths():
    ticket = """/home/it's "mine"/$HOME/a.ticket"""
    line = authorized_line(ticket, ED25519, "friday/ana")
    options, _, rest = line.rpartition('" ')
    assert rest == f"{ED25519} tierce:friday/ana"
    command = options.removeprefix('restrict,pty,command="')
    assert '"' not in command.replace('\\"', "")
    assert shlex.split(command.replace('\\"', '"'))[-3:] == ["join", "--ticket", ticket]
    with pytest.raises(TableError, match="cannot be written"):
        authorized_line("/home/a\nb", ED25519, "friday/ana")


def test_a_new_invitation_replaces_the_keys_old_one_and_keeps_every_other_line(tmp_path):
    path = tmp_path / "authorized_keys"
    path.write_text(f"# mine\n{RSA} me@desk")
    old, new = (authorized_line(ticket, ED25519, "friday/ana") for ticket in ("/old", "/new"))
    for line in (old, new):
        add_line(path, line, ED25519)
    assert path.read_text() == f"# mine\n{RSA} me@desk\n{new}\n"
    with pytest.raises(TableError, match="line 2: that key logs in here already"):
        add_line(path, authorized_line("/new", RSA, "friday/ugo"), RSA)
    assert path.read_text() == f"# mine\n{RSA} me@desk\n{new}\n"


def test_the_address_is_the_one_given_or_the_one_that_this_login_used(monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "192.0.2.7 50000 192.0.2.1 2200")
    given = (None, "example.org", "example.org:2222", "[2001:db8::1]:23", "2001:db8::1")
    assert [find_address(one) for one in given] == [
        Address("192.0.2.1", 2200),
        Address("example.org", 22),
        Address("example.org", 2222),
        Address("2001:db8::1", 23),
        Address("2001:db8::1", 22),
    ]
