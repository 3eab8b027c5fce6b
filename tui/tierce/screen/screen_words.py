"""Words that the fight screen answers itself, because they are about the screen and not the fight."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, get_args

from tierce_engine.errors import Refusal
from tierce_engine.records import changed
from tierce_engine.words import pick
from tierce_table.drafts import Desk
from tierce_table.messages import Page, Preview, Reply, Row, Section

from tierce.screen.spans import Row as Spans
from tierce.screen.spans import Span
from tierce.settings import DiceHabit

if TYPE_CHECKING:
    from tierce.screen.fight_screen import FightScreen

_LINE_KEYS = (
    Row("↓", "Choose an action or an answer; after an action's name, open its form"),
    Row("↑", "Earlier lines"),
    Row("Tab", "Complete the word; again for the next"),
    Row("Enter", "Send the line, or take a question's default"),
    Row("Esc", "Clear the line, or close the form"),
)
_DICE = {
    "program": "The program rolls for everyone",
    "players": "Players roll real dice",
    "all": "Everyone rolls real dice",
}


class Word(NamedTuple):
    help: str
    do: Callable[[str], Reply | None]


class ScreenWords:
    def __init__(self, screen: "FightScreen") -> None:
        self.screen = screen
        self.words = {
            "commands": Word("Find any action or word", self._commands),
            "log": Word("Read and search the last 500 entries", self._log),
            "notes": Word("Read the last long list of notices, such as an import's", self._notes),
            "scroll": Word("Scroll a pane: scroll encounter down", self._scroll),
            "cover": Word("Blank the screen until a key is pressed", self._cover),
            "theme": Word("Change the colours", self._theme),
        }
        if screen.view.gm:
            self.words["dice"] = Word("Say who rolls real dice, now and in new fights", self._dice)
        if desk := screen.desk:
            self.words |= {
                "new": Word("Add a fighter by filling in a sheet", partial(self._new, desk)),
                "edit": Word("Change a fighter's sheet: edit ana", partial(self._edit, desk)),
                "import": Word(
                    "Add from a character file, or a party from an encounter file", partial(self._import, desk)
                ),
                "paste": Word("Add a fighter from a pasted stat block", partial(self._paste, desk)),
                "simulate": Word("Play this fight many times from here: simulate 500", partial(self._simulate, desk)),
                "carry": Word("Take the players, with their wounds, into a new fight", partial(self._carry, desk)),
                "replay": Word("Step through the fight so far", partial(self._replay, desk)),
            }

    def _split(self, line: str) -> tuple[Word | None, str]:
        first, _, rest = line.strip().partition(" ")
        view = self.screen.view
        taken = [one.typed for one in view.question.answers] if view.question else [one.name for one in view.actions]
        return None if first.lower() in taken else self.words.get(first.lower()), rest.strip()

    def obey(self, line: str) -> Reply | None:
        """The reply, or None if the line is for the table."""
        word, rest = self._split(line)
        if word:
            return word.do(rest) or Reply()
        return self._help() if line.strip().lower() in ("help", "?") else None

    def press(self, line: str) -> None:
        """Do what a key stands for, leaving the command line as it is."""
        self.screen.look_ahead()
        target = next((one.typed for one in self.screen.preview.fields if one.kind == "target"), "")
        if line.startswith("scroll "):
            self._scroll(line.removeprefix("scroll "))
        else:
            self.screen.send(f"{line} {target}" if line in ("advise", "sheet") else line)

    def is_whole(self, typed: str) -> bool:
        """Whether a row chosen on a page is sent as it stands, not left on the command line to be finished."""
        first = typed.split()[0]
        whole = ("undo", "redo", "back", "reroll", "go", "options", "sheet", "advise", "help", "quit", "set", "seats")
        return (first in self.words or first in whole) and first != "scroll" and not typed.endswith("=")

    def preview(self, line: str) -> Preview:
        word, _ = self._split(line)
        if word:
            return Preview(help=word.help)
        preview = self.screen.client.preview(line)
        own = tuple(f"{name} " for name in self.words if name.startswith(line.lower()))
        return changed(preview, completions=preview.completions + own)

    def offered(self) -> dict[str, str]:
        """The words that suit this moment, for the line of actions."""
        view, desk = self.screen.view, self.screen.desk
        if not view.gm:
            return {}
        helps = {name: word.help for name, word in self.words.items()}
        helps |= {"options": "Switch the optional rules", "undo": "Take back the last command", "quit": "Leave"}
        if view.over:
            names = ["undo", "replay", "carry", "quit"]
        elif not view.round:
            names = ["new", "import", *(["paste"] if desk and desk.sheet_suffixes else []), "options", "dice"]
        else:
            names = []
        return {name: helps[name] for name in names if name in helps}

    def key_hints(self) -> Spans:
        keys, row = self.screen.tierce.keys, []
        for word in ("help", "advise", *["undo"] * self.screen.view.gm, "commands", "quit"):
            press = partial(self.press, word)
            row += [Span(f"{keys.label(word)} ".lstrip(), "bold", press), Span(f"{word}  ", "dim", press)]
        return [*row, Span("Tab ", "bold"), Span("complete  ", "dim"), Span("↓ ", "bold"), Span("form", "dim")]

    # Pages

    def _own_rows(self) -> tuple[Row, ...]:
        return tuple(Row(name, word.help, typed=f"{name} ") for name, word in self.words.items())

    def _help(self) -> Reply:
        reply, keys = self.screen.client.send("help"), self.screen.tierce.keys
        if reply.page is None:
            return reply
        bound = tuple(Row(keys.label(word), word) for word, key in keys.by_word.items() if key and word[:6] != "scroll")
        scrolls = " / ".join(keys.label(f"scroll {pane} down") for pane in ("log", "encounter", "modifiers"))
        rows = (
            *_LINE_KEYS,
            *bound,
            Row("Scrolling", f"{scrolls}: the log, the encounter, the modifiers; or the wheel"),
        )
        first, *rest = reply.page.sections
        sections = (
            first,
            Section("Keys", rows=rows),
            *rest[:-1],
            Section("The screen", rows=self._own_rows()),
            *rest[-1:],
        )
        return Reply(page=changed(reply.page, sections=sections))

    def _commands(self, rest: str) -> Reply:
        view, reply = self.screen.view, self.screen.client.send("help")
        now = tuple(
            Row(one.name, f"{one.help}{f' ({one.cost})' * bool(one.cost)}", typed=one.name) for one in view.actions
        )
        listed = {row.typed for row in now}
        helps = [row for section in (reply.page.sections if reply.page else ()) for row in section.rows if row.typed]
        others = tuple(row for row in helps if row.typed.strip() not in listed)
        sections = (
            Section("Now", rows=now),
            Section("The screen", rows=self._own_rows()),
            Section("Also", rows=others),
        )
        self.screen.open_page(Page("Commands", sections), menu=True)
        return Reply()

    def _log(self, rest: str) -> Reply:
        rows = tuple(
            Row(f"{f'#{one.number} ' * bool(one.number)}{one.when}", one.text) for one in self.screen.older_log(500)
        )
        chat = (Section("Chat", "\n".join(self.screen.view.chat)),) if self.screen.view.chat else ()
        return Reply(page=Page("Log, latest first", (*chat, Section(rows=rows[::-1]))))

    def _notes(self, rest: str) -> Reply:
        return Reply(page=Page("Notes", (Section(text="\n".join(self.screen.notes) or "There are none."),)))

    def _scroll(self, rest: str) -> None:
        name, _, way = rest.partition(" ")
        pane = pick(name or "log", {pane: pane for pane in ("log", "encounter", "modifiers")}, "pane")
        self.screen.call_after_refresh(
            self.screen.action_scroll, pane, pick(way or "down", {"up": -1, "down": 1}, "way")
        )

    def _cover(self, rest: str) -> None:
        from tierce.screen.cover_screen import CoverScreen

        self.screen.app.push_screen(CoverScreen())

    def _theme(self, name: str) -> None:
        app = self.screen.tierce
        if name:
            app.change_theme(name)
        else:
            names = sorted(app.available_themes, key=lambda theme: theme not in ("dark", "light"))
            rows = tuple(Row(theme, typed=f"theme {theme}") for theme in names)
            self.screen.open_page(Page("Themes", (Section(rows=rows),)), menu=True)

    def _dice(self, wanted: str) -> Reply:
        if not wanted:
            rows = tuple(Row(habit, text, typed=f"dice {habit}") for habit, text in _DICE.items())
            self.screen.open_page(Page("Who rolls real dice?", (Section(rows=rows),)), menu=True)
            return Reply()
        habit = pick(wanted, {habit: habit for habit in get_args(DiceHabit)}, "habit")
        fighters, send = self.screen.view.fighters, self.screen.client.send
        if fighters and (reply := send(f"set all dice={'real' if habit == 'all' else 'program'}")).refusal:
            return reply
        if habit == "players" and any(fighter.player for fighter in fighters):
            send("set players dice=real")
        if self.screen.desk:
            self.screen.desk.table.dice_habit = habit
        self.screen.tierce.keep_setting("dice", habit)
        return Reply(notices=(f"{_DICE[habit]}, here and in new fights.",))

    # At the game master's own desk. These screens are imported when they are first opened.

    def _new(self, desk: Desk, rest: str) -> None:
        from tierce.screen.sheet_screen import SheetScreen

        self.screen.app.push_screen(SheetScreen(self.screen, desk.blank(rest)))

    def _edit(self, desk: Desk, name: str) -> None:
        from tierce.screen.sheet_screen import SheetScreen

        if name:
            self.screen.app.push_screen(SheetScreen(self.screen, desk.draft_of(name)))
        else:
            rows = tuple(Row(one.name, one.side, typed=f"edit {one.name}") for one in self.screen.view.fighters)
            self.screen.open_page(Page("Whose sheet?", (Section(rows=rows),)), menu=True)

    def _import(self, desk: Desk, path: str) -> Reply | None:
        from tierce.screen.file_picker import FilePicker

        if path:
            return desk.add_file(path.strip("\"'"))
        picker = FilePicker("Import a character or a party", (*desk.sheet_suffixes, ".txt", ".toml"))
        self.screen.app.push_screen(picker, lambda chosen: self.screen.picked(chosen and f"import {chosen}"))
        return None

    def _paste(self, desk: Desk, rest: str) -> None:
        from tierce.screen.paste_screen import PasteScreen

        self.screen.app.push_screen(PasteScreen(self.screen, desk))

    def _simulate(self, desk: Desk, rest: str) -> None:
        from tierce.screen.simulate_screen import SimulateScreen

        tactics = rest.split()
        fights = tactics.pop(0) if tactics and tactics[0].isdecimal() else "200"
        if not (len(fights) < 7 and int(fights)):
            raise Refusal("simulate takes from 1 to 999,999 fights, then any tactics: simulate 500 bandit=feinting.")
        self.screen.app.push_screen(SimulateScreen(desk, int(fights), tactics))

    def _carry(self, desk: Desk, who: str) -> None:
        from tierce.screen.opening import fight_screen

        app = self.screen.tierce
        journal = desk.next_fight(who or "players")
        app.notices = ["The survivors are here, with their wounds and the table's options. Add their next foes."]
        app.push_screen(fight_screen(app, journal))

    def _replay(self, desk: Desk, rest: str) -> None:
        from tierce.screen.replay_screen import ReplayScreen

        self.screen.app.push_screen(ReplayScreen(self.screen.tierce, desk.replay()))
