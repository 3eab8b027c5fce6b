"""Two seats in real Chromium, one of them on a phone."""

from contextlib import closing

from tests.hosting.club import tierce
from tests.web.browser import LAPTOP, PHONE
from tierce_table.clients.socket import SocketClient
from tierce_table.hosting.folders import GM_TICKET, Folder, Ticket

SWORD = 'skills = { Broadsword = 14 }\nweapons = [{ name = "Sword", skill = "Broadsword", damage = "sw+1 cut" }]'
YARD = f"""
ruleset = "gurps"
title = "Yard"
fighter = [
  {{ name = "Ana", player = true, dx = 14, {SWORD.replace(chr(10), ", ")} }},
  {{ name = "Ugo", player = true, dx = 12 }},
  {{ name = "Rook", {SWORD.replace(chr(10), ", ")} }},
]
"""


def test_a_round_is_played_by_taps_on_a_phone_and_by_keys_on_a_laptop(club, browser):
    def order(*lines):
        for line in lines:
            gm.view()
            assert not gm.send(line).refusal

    def hex_of(name):
        return next(row.hex for row in gm.view().fighters if row.name == name)

    tierce("host", club.file(YARD), "--web", "0", "--seed", "1")
    with closing(SocketClient(Ticket.read(Folder("yard").ticket(GM_TICKET)))) as gm:
        links = [gm.send(f"invite {name}").page.sections[0].text.split()[0] for name in ("ana", "ugo")]
        phone, laptop = browser.open(links[0], PHONE), browser.open(links[1], LAPTOP)
        phone.sees("Lobby · Ana")
        laptop.sees("Lobby · Ugo")
        order("map 10x8", "place ana 3c", "place ugo 5c", "place rook 3e", "start")

        phone.sees("Ana to act")
        assert [row.split()[1] for row in phone.rows if row.startswith("╭")][:2] == ["Encounter", "Map"]
        row, column = phone.find("Ro\\")
        phone.tap_cell(row, column - 1)
        phone.sees("> attack rook")
        phone.tap_cell(row, column - 1)
        browser.until(lambda: hex_of("Ana") != "3c", lambda: phone.text)
        order("parry @ 7")

        laptop.sees("Ugo to act")
        laptop.type("pass")  # with no click first
        phone.sees("Ugo passes")
        order("attack ana @ 9")
        phone.tap(" dodge ")
        browser.until(lambda: gm.view().round == 2, lambda: phone.text)

        phone.run("seat.socket.close()")  # as when a phone sleeps
        browser.until(lambda: phone.sockets == 2)
        phone.sees("Round 2")
        start = phone.point_of(*phone.find("Ugo passes"))
        phone.touch(start, *(start | {"y": start["y"] + 35 * n} for n in (1, 2)))
        phone.sees("newer")
        phone.tap("sheet")
        phone.sees("Broadsword")
        phone.tap_button("escape")
        phone.sees("Round 2")

        order("revoke ugo")
        laptop.says("This link no longer works")

    for page, link in zip((phone, laptop), links, strict=True):
        assert not page.errors
        assert all(url.startswith((link, "data:")) for url in page.urls)
    assert (Folder("yard").path / "host.log").read_text() == ""
