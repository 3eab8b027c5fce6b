"""What a host does for its commands in the registry: chat, and the game master's hold on the seats."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tierce_engine.api.names import Names
from tierce_engine.data.errors import Refusal
from tierce_engine.data.records import changed
from tierce_engine.data.text import fold, listing, pick, plain, quoted
from tierce_engine.model.state import AnyFighter
from tierce_saves.library import open_fight
from tierce_table.commands.registry import builtins_of
from tierce_table.hosting.folders import uid_of
from tierce_table.hosting.links import link_page
from tierce_table.hosting.room import Connection, Room
from tierce_table.hosting.seating import GAME_MASTER, SCREEN, Member, new_code, new_token
from tierce_table.hosting.wire import TELLS_ACCOUNTS, Enrolled, SeatRequest
from tierce_table.language.syntax import Word, split
from tierce_table.seats import GM
from tierce_table.table import Table
from tierce_table.views.messages import Page, PageRow, Reply, Section

CHAT_CHARACTERS = 500
_NAME_CHARACTERS = 40


class Call(NamedTuple):
    """What a seat typed after one of these commands."""

    room: Room
    connection: Connection
    text: str

    @property
    def words(self) -> tuple[Word, ...]:
        return split(f"set {self.text}").words[1:]

    def bare(self, command: str, least: int) -> list[str]:
        words = self.words
        if len(words) < least or any(one.key for one in words):
            raise Refusal(f"It goes: {builtins_of('host')[command].usage}")
        return [one.text for one in words]

    @property
    def members(self) -> dict[str, Member]:
        """The seats that the speaker knows of. One that nobody has sat in yet may be the game master's surprise."""
        room, is_gm = self.room, self.connection.name == GAME_MASTER
        return {
            name: member
            for name, member in room.seating.members.items()
            if name == GAME_MASTER or room.presence(name).has_come or (is_gm and name != SCREEN)
        }

    def guest(self, name: str) -> Member:
        member = pick(name, self.members, "seat")
        if member.built_in:
            raise Refusal(f"{member.name} is your own seat.")
        return member


# Chat


def _chat(text: str, command: str) -> str:
    if not text:
        raise Refusal(f"It goes: {builtins_of('host')[command].usage}")
    if len(text) > CHAT_CHARACTERS:
        raise Refusal(f"That is past the limit of {CHAT_CHARACTERS} characters for chat.")
    return text


def _say(call: Call) -> Reply:
    speaker = call.connection.name
    call.room.tell(speaker, f"{speaker}: {_chat(call.text, 'say')}", list(call.room.seating.members))
    return Reply()


def _whisper(call: Call) -> Reply:
    speaker, words, members = call.connection.name, _chat(call.text, "whisper").split(" "), call.members
    names = set(map(fold, members))
    length = next((n for n in range(len(words) - 1, 1, -1) if fold(" ".join(words[:n])) in names), 1)
    text = _chat(" ".join(words[length:]), "whisper")
    listener = pick(" ".join(words[:length]).rstrip(":"), members, "seat").name
    call.room.tell(speaker, f"{speaker} whispers to {listener}: {text}", [speaker, listener])
    return Reply()


# Seats


def _seats(call: Call) -> Reply:
    room, fight = call.room, call.room.table.scene.fight
    own = room.seat_of(call.connection.name)
    viewer, rows = own.viewer(fight), []
    for name, member in call.members.items():
        seat = room.seat_of(name)
        plays = [fight.fighters[who] for who in seat.fighters if who in fight.fighters]
        seen = listing([one.name for one in plays if viewer.sees(one)])
        facts = ["connected" if name in room.present else "away"]
        if not seat.is_gm:
            facts += [f"plays {seen}", "real dice" if seat.types_dice else "program dice"] if seen else ["watches"]
        if own.is_gm and not member.built_in:
            facts += filter(None, (member.account and f"account {member.account}", member.code and "has a code"))
            facts += ["has a link"] * bool(member.token)
        rows.append(PageRow(name, ", ".join(facts)))
    held = {who for member in room.seating.guests for who in member.fighters}
    free = [one.name for one in fight.fighters.values() if one.player and one.id not in held] if own.is_gm else []
    unseated = [Section("Without a seat", f"{listing(free)}. Type invite NAME, or run tierce invite.")] if free else []
    return Reply(page=Page("Seats", (Section(rows=tuple(rows)), *unseated)))


def _fighters(room: Room, words: Sequence[str]) -> list[AnyFighter]:
    scene, words, found = room.table.scene, list(words), list[str]()
    names = Names(scene.fighters)
    while words:
        length = names.span(words, exact=False, groups=True) or 1
        found += names.some(names.joined(words[:length]))
        del words[:length]
    if not found:
        raise Refusal("Name a fighter.")
    return [scene[who] for who in dict.fromkeys(found)]


def _playable(fighters: list[AnyFighter]) -> dict[str, str]:
    for one in fighters:
        if not one.player:
            raise Refusal(
                f"{one.name} is an NPC, and a seat knows all that its fighters' side knows. "
                f"If you mean that, first type: set {quoted(fold(one.name))} player=yes"
            )
    return {one.id: one.name for one in fighters}


def _new_name(room: Room, name: str) -> str:
    name = plain(name)
    if not fold(name) or len(name) > _NAME_CHARACTERS or ":" in name or "whispers" in name.lower().split():
        raise Refusal(f"A seat's name has 1 to {_NAME_CHARACTERS} characters, and cannot pass for a line of chat.")
    if fold(name) in map(fold, room.seating.members):
        raise Refusal(f"There is a seat called {name} already. Give this one another name.")
    return name.title() if name.islower() else name


def enrol(room: Room, who: str, name: str = "", account: str = "") -> Member:
    """Find the seat of this name or of these fighters, or make it, and open it to an account or else to a code."""
    guests = {fold(member.name): member for member in room.seating.guests}
    member = guests.get(fold(name or who))
    if member is None or name:
        is_fighter = any(fold(one.name) == fold(who) for one in room.table.scene.fighters)
        watching = fold(who) == "spectator" and not is_fighter
        fighters = {} if watching else _playable(_fighters(room, who.split()))
        holder = next((one for one in guests.values() if fighters.keys() & one.fighters.keys()), None)
        if holder and member is None and not name and holder.name in fighters.values() and len(fighters) == 1:
            member = holder
        elif holder and holder is not member:
            raise Refusal(f"The seat {holder.name} has that fighter. Name that seat, or first type: hand FIGHTER gm")
        if member is None:
            usual = next(iter(fighters.values()), "")[:_NAME_CHARACTERS].replace(":", "")
            numbered = (f"Spectator {n}" for n in range(1, len(guests) + 2) if f"spectator{n}" not in guests)
            member = Member(_new_name(room, name or usual or next(numbered)))
        member = changed(member, fighters={**member.fighters, **fighters})
    if account:
        member = changed(member, account=plain(account), uid=_free_uid(room, account, member))
    elif not member.code:
        member = changed(member, code=new_code())
    room.seating.put(member)
    room.changes += 1
    return member


def invite(room: Room, request: SeatRequest) -> Enrolled:
    if request.link and not room.url:
        raise Refusal("This table serves no pages. Stop it, and host it again with --web PORT.")
    had_codes = {one.name for one in room.seating.guests if one.code}
    member = before = enrol(room, request.who, request.name, request.account)
    if request.replace and member.name in had_codes:
        member = changed(member, code=new_code(), token="")
    if request.link and not member.token:
        member = changed(member, token=new_token())
    if member != before:
        room.seating.put(member)
    if member.code != before.code:
        room.seating.discard_ticket(before)
        room.clear_seat(member.name, "The game master has replaced your invitation. Ask for the new one.")
    return Enrolled(
        seat=member.name,
        code=member.code,
        ticket=str(room.seating.folder.ticket(member.ticket)) if member.code else "",
        link=f"{room.url}/{member.token}/" if request.link else "",
        invited_before=member.name in had_codes and not request.replace,
    )


def _free_uid(room: Room, account: str, member: Member) -> int:
    if not TELLS_ACCOUNTS:
        raise Refusal("This system does not tell the host which account is calling. Use a seat code.")
    uid = uid_of(account)
    if uid == os.geteuid():
        raise Refusal(f"{account} is the host's own account, which invited players share. Use a seat code.")
    for other in room.seating.guests:
        if other.uid == uid and other.name != member.name:
            raise Refusal(f"{account} has the seat {other.name}. Give it another fighter with hand.")
    return uid


def _who_and_keys(call: Call, command: str, *known: str) -> tuple[str, dict[str, str]]:
    keys = {pick(one.key, {key: key for key in known}, "key"): one.text for one in call.words if one.key}
    who = " ".join(one.text for one in call.words if not one.key)
    if not who or not all(keys.values()):
        raise Refusal(f"It goes: {builtins_of('host')[command].usage}")
    return who, keys


def _invite(call: Call) -> Reply:
    who, keys = _who_and_keys(call, "invite", "name", "replace")
    replace = pick(keys.get("replace", "no"), {"yes": True, "no": False}, "answer")
    seat = invite(call.room, SeatRequest(0, who, keys.get("name", ""), link=bool(call.room.url), replace=replace))
    again = (f"{seat.seat}'s earlier invitations still work. To end them, add replace=yes.",) * seat.invited_before
    page = link_page(seat.seat, seat.link) if seat.link else _code_page(call.room, seat.seat, seat.code)
    return Reply(notices=again, page=page)


def _seat(call: Call) -> Reply:
    who, keys = _who_and_keys(call, "seat", "name", "account")
    member, address = enrol(call.room, who, **keys), call.room.seating.folder.address
    if "account" in keys:
        return Reply(notices=(f"{member.account} can now take {member.name}'s seat with: tierce join {address}",))
    return Reply(page=_code_page(call.room, member.name, member.code))


def _code_page(room: Room, seat: str, code: str) -> Page:
    rows = (PageRow("Command", f"tierce join {room.seating.folder.address} --code"), PageRow("Seat code", code))
    advice = "Give these to that player alone. For someone with no account here, run tierce invite."
    return Page(f"{seat}'s seat", (Section(text=advice, rows=rows),))


def _hand(call: Call) -> Reply:
    room, words = call.room, call.bare("hand", 2)
    names = set(map(fold, call.members))
    cut = next((n for n in range(1, len(words)) if fold(" ".join(words[n:])) in names), len(words) - 1)
    member = pick(" ".join(words[cut:]), call.members, "seat")
    fighters = _fighters(room, words[: cut - 1] if cut > 1 and words[cut - 1].lower() == "to" else words[:cut])
    if member.name == GAME_MASTER:
        room.seating.take_back(one.id for one in fighters)
    elif member.built_in:
        raise Refusal("The players' screen only watches.")
    else:
        room.seating.put(changed(member, fighters={**member.fighters, **_playable(fighters)}))
        room.apply_dice_habit(member)
    room.changes += 1
    notices = [f"{member.name} now plays {listing([one.name for one in fighters])}."]
    if not member.built_in and len({room.table.scene[who].dice for who in _in_fight(room, member.name)}) > 1:
        notices.append(f"The program rolls for that seat until you type: rolls {quoted(fold(member.name))} real")
    return Reply(notices=tuple(notices))


def _in_fight(room: Room, name: str) -> list[str]:
    return [who for who in room.seat_of(name).fighters if who in room.table.scene]


def _rolls(call: Call) -> Reply:
    """A seat types dice when all its fighters roll real ones, so the choice is in the save and the log."""
    room, (*name, kind) = call.room, call.bare("rolls", 2)
    kind = pick(kind, {"real": "real", "program": "program"}, "kind of dice")
    member = call.guest(" ".join(name))
    own = [quoted(fold(room.table.scene[who].name)) for who in _in_fight(room, member.name)]
    if not own:
        raise Refusal(f"{member.name} plays no fighter.")
    reply = room.table.send(GM, f"set {','.join(own)} dice={kind}")
    if not reply.refusal:
        room.seating.put(changed(member, dice=kind))
    return reply


def _revoke(call: Call) -> Reply:
    member = call.guest(" ".join(call.bare("revoke", 1)))
    call.room.revoke(member)
    return Reply(notices=(f"{member.name}'s seat is gone, and its code and invitations no longer work.",))


# The evening


def _approve(call: Call) -> Reply:
    room = call.room
    room.changes += 1
    if call.text:
        room.approving = pick(call.text, {"on": True, "off": False}, "setting")
        return Reply(notices=(f"Players' actions {'now' if room.approving else 'no longer'} wait for your approval.",))
    waiting = [connection for connection in room.connections if connection.held]
    if not waiting:
        raise Refusal("No action is waiting. To have every player's action wait for you, type: approve on")
    for connection in waiting:
        connection.approved = True
    return Reply()


def _next_fight(call: Call) -> Reply:
    journal, notices = open_fight(" ".join(call.bare("next-fight", 1)), None, None, autosave=True)
    table = Table(journal)
    table.dice_habit = call.room.table.dice_habit
    call.room.next_fight(table)
    return Reply(notices=(*notices, "Everyone is still seated. To see who plays whom, type seats."))


def _adjourn(call: Call) -> Reply:
    if call.words:
        raise Refusal("adjourn takes nothing after it.")
    call.room.adjourned = True
    return Reply(quit=True)


# Completion


def _seat_names(call: Call) -> list[str]:
    return [quoted(fold(name)) for name in call.members if name != call.connection.name]


def _one_seat(call: Call) -> list[str]:
    return [] if call.text else _seat_names(call)


def _players(call: Call) -> list[str]:
    return [quoted(fold(one.name)) for one in call.room.table.scene.fighters if one.player]


class Handler(NamedTuple):
    run: Callable[[Call], Reply]
    completions: Callable[[Call], list[str]] = lambda call: []  # the next word, after those that are finished


HANDLERS = {
    "say": Handler(_say),
    "whisper": Handler(_whisper, _one_seat),
    "seats": Handler(_seats),
    "seat": Handler(_seat, lambda call: ["account=", "name="] if call.text else [*_players(call), "spectator"]),
    "invite": Handler(_invite, lambda call: ["name=", "replace="] if call.text else [*_players(call), "spectator"]),
    "approve": Handler(_approve, lambda call: [] if call.text else ["on", "off"]),
    "next-fight": Handler(_next_fight),
    "hand": Handler(_hand, lambda call: [*_seat_names(call), "gm"] if call.text else _players(call)),
    "rolls": Handler(_rolls, lambda call: ["real", "program"] if call.text else _seat_names(call)),
    "revoke": Handler(_revoke, _one_seat),
    "adjourn": Handler(_adjourn),
}
