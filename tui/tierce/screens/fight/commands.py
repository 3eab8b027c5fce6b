"""The commands that the fight screen answers itself. Screens are imported on first use, to keep the start quick."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tierce.screens.fight.screen import FightScreen, ScreenCommand
from tierce_engine.data.errors import Refusal
from tierce_engine.data.text import pick
from tierce_saves.save.journal import Journal
from tierce_table.commands.sheet_forms import Desk
from tierce_table.views.messages import Page, PageRow, Reply, Section, SheetForm

if TYPE_CHECKING:
    from tierce_table.replay import Replay

_DICE = {
    "program": "The program rolls for everyone",
    "players": "Players roll real dice",
    "all": "Everyone rolls real dice",
}


class LocalFight(NamedTuple):
    """What the commands can use when the fight is in this process."""

    desk: Desk
    open_fight: Callable[[Journal, Sequence[str]], None]
    open_replay: Callable[["Replay"], None]


def command_table(local: LocalFight | None) -> dict[str, ScreenCommand]:
    table = {
        "commands": ScreenCommand(_commands, "Find any action or command"),
        "log": ScreenCommand(_log, "Read and search the last 500 entries"),
        "notes": ScreenCommand(_notes, "Read the last long list of notices, such as an import's"),
        "scroll": ScreenCommand(_scroll, "Scroll a pane: scroll encounter down"),
        "cover": ScreenCommand(_cover, "Blank the screen until a key is pressed"),
        "theme": ScreenCommand(_theme, "Change the colours"),
        "dice": ScreenCommand(partial(_dice, local), "Say who rolls real dice, now and in new fights", gm_only=True),
    }
    if local is None:
        return table
    return table | {
        "new": ScreenCommand(partial(_new, local), "Add a fighter by filling in a sheet"),
        "edit": ScreenCommand(partial(_edit, local), "Change a fighter's sheet: edit ana"),
        "import": ScreenCommand(
            partial(_import, local), "Add from a character file, or a party from an encounter file"
        ),
        "paste": ScreenCommand(
            partial(_paste, local), "Add a fighter from a pasted stat block", offered=bool(local.desk.sheet_suffixes)
        ),
        "simulate": ScreenCommand(partial(_simulate, local), "Play this fight many times from here: simulate 500"),
        "carry": ScreenCommand(partial(_carry, local), "Take the players, with their wounds, into a new fight"),
        "replay": ScreenCommand(partial(_replay, local), "Step through the fight so far"),
    }


def _open_menu(screen: FightScreen, title: str, rows: Iterable[PageRow]) -> None:
    screen.open_page(Page(title, (Section(rows=tuple(rows)),)), menu=True)


def _open_sheet(local: LocalFight, screen: FightScreen, draft: SheetForm | None) -> None:
    from tierce.screens.sheet import SheetScreen

    if draft:
        sheet = SheetScreen(draft, partial(local.desk.accept, draft))
        screen.app.push_screen(sheet, lambda reply: screen.show_reply(reply) if reply else None)


def _commands(screen: FightScreen, rest: str) -> None:
    from tierce.screens.fight.pages import commands_page

    screen.open_page(commands_page(screen.view, screen.client.send("help").page, screen.command_help), menu=True)


def _log(screen: FightScreen, rest: str) -> Reply:
    from tierce.screens.fight.pages import log_page

    return Reply(page=log_page(screen.older_log(500), screen.view.chat))


def _notes(screen: FightScreen, rest: str) -> Reply:
    return Reply(page=Page("Notes", (Section(text="\n".join(screen.notes) or "There are none."),)))


def _scroll(screen: FightScreen, rest: str) -> None:
    screen.scroll_pane(rest)


def _cover(screen: FightScreen, rest: str) -> None:
    from tierce.screens.cover import CoverScreen

    screen.app.push_screen(CoverScreen())


def _theme(screen: FightScreen, name: str) -> None:
    if name:
        screen.app.change_theme(name)
    else:
        names = sorted(screen.app.available_themes, key=lambda theme: theme not in ("dark", "light"))
        _open_menu(screen, "Themes", (PageRow(theme, typed=f"theme {theme}") for theme in names))


def _dice(local: LocalFight | None, screen: FightScreen, wanted: str) -> Reply | None:
    if not wanted:
        _open_menu(
            screen, "Who rolls real dice?", (PageRow(one, text, typed=f"dice {one}") for one, text in _DICE.items())
        )
        return None
    habit = pick(wanted, {habit: habit for habit in _DICE}, "habit")
    fighters, send = screen.view.fighters, screen.client.send
    if fighters and (reply := send(f"set all dice={'real' if habit == 'all' else 'program'}")).refusal:
        return reply
    if habit == "players" and any(fighter.player for fighter in fighters):
        send("set players dice=real")
    if local:
        local.desk.table.dice_habit = habit
    screen.app.keep_setting("dice", habit)
    return Reply(notices=(f"{_DICE[habit]}, here and in new fights.",))


def _new(local: LocalFight, screen: FightScreen, name: str) -> None:
    _open_sheet(local, screen, local.desk.blank(name))


def _edit(local: LocalFight, screen: FightScreen, name: str) -> None:
    if name:
        _open_sheet(local, screen, local.desk.draft_of(name))
    else:
        rows = (PageRow(one.name, one.side, typed=f"edit {one.name}") for one in screen.view.fighters)
        _open_menu(screen, "Whose sheet?", rows)


def _import(local: LocalFight, screen: FightScreen, path: str) -> Reply | None:
    if path:
        return local.desk.add_file(path.strip("\"'"))
    from tierce.screens.file_picker import FilePicker

    picker = FilePicker("Import a character or a party", (*local.desk.sheet_suffixes, ".txt", ".toml"))
    screen.app.push_screen(picker, lambda chosen: screen.picked(chosen and f"import {chosen}"))
    return None


def _paste(local: LocalFight, screen: FightScreen, rest: str) -> None:
    from tierce.screens.paste import PasteScreen

    screen.app.push_screen(PasteScreen(local.desk.read_block), partial(_open_sheet, local, screen))


def _simulate(local: LocalFight, screen: FightScreen, rest: str) -> None:
    from tierce.screens.simulate import SimulateScreen
    from tierce_table import simulation

    tactics = rest.split()
    fights = tactics.pop(0) if tactics and tactics[0].isdecimal() else "200"
    if not (len(fights) < 7 and int(fights)):
        raise Refusal("simulate takes from 1 to 999,999 fights, then any tactics: simulate 500 bandit=feinting.")
    practice = simulation.prepare(local.desk.rules, local.desk.table.journal.fight, None, tactics)

    def play(progress: Callable[[int], None], cancelled: Callable[[], bool]) -> Page:
        return simulation.result_page(practice, simulation.simulate(practice, int(fights), None, progress, cancelled))

    screen.app.push_screen(SimulateScreen(int(fights), play))


def _carry(local: LocalFight, screen: FightScreen, who: str) -> None:
    notice = "The survivors are here, with their wounds and the table's options. Add their next foes."
    local.open_fight(local.desk.next_fight(who or "players"), [notice])


def _replay(local: LocalFight, screen: FightScreen, rest: str) -> None:
    local.open_replay(local.desk.replay())
