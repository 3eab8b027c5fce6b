"""The fight: two ways to act, a command line and a form, that stay in step."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from textual import events
from textual.geometry import Region
from textual.timer import Timer
from textual.widget import Widget
from tierce_engine.errors import TierceError
from tierce_engine.words import fold
from tierce_saves.telling import Paragraph
from tierce_table.drafts import Desk
from tierce_table.messages import ActionRow, Client, Page, Preview, Reply, quoted
from tierce_table.transcript import percent, roll_brief

from tierce.screen.app import TierceApp
from tierce.screen.board import Board
from tierce.screen.chips import Chip, Chips
from tierce.screen.form_pane import FormPane
from tierce.screen.page_screen import PageScreen
from tierce.screen.screen_words import ScreenWords
from tierce.screen.spans import Row, Span

_PREVIEW_DELAY = 0.04  # seconds of quiet; odds must never hold up the next key
_MESSAGES = 3  # as many as the log pane is sure to have room for


def _with_cost(action: ActionRow) -> str:
    return f"{action.help} ({action.cost})" if action.cost else action.help


class FightScreen(Board):
    """With a `desk`, the fight is in this process, and its game master can also draft sheets, simulate and replay."""

    def __init__(self, tierce: TierceApp, client: Client, desk: Desk | None = None) -> None:
        super().__init__(client.view())
        self.tierce, self.client, self.desk = tierce, client, desk
        self.words = ScreenWords(self)
        self.chips = Chips()
        self.form = FormPane(self.rewrite, self.submit, self.close_form)
        self._previewed: str | None = ""
        self._preview_timer: Timer | None = None
        self._tabbed: tuple[str, ...] = ()
        self.notes: list[str] = []  # the last list of messages that was too long to show

    def on_mount(self) -> None:
        self.client.watch(self._wake)
        self.prompt.show([Span(">", "accent")])
        self.answer_with(Reply(notices=tuple(self.tierce.take_notices())))

    def on_unmount(self) -> None:
        if self.desk:
            self.tierce.farewell = self.desk.put_away()
        self.client.close()

    def below_panes(self, width: int, height: int) -> dict[Widget, Region]:
        form = min(self.form.height_wanted, max(4, height - 14)) if self.form.is_open else 0
        return {
            self.chips: Region(0, height - 3, width, 0 if form else 1),
            self.form: Region(0, height - 2 - form, width, form),
        }

    def older_log(self, paragraphs: int) -> Sequence[Paragraph]:
        try:
            return self.client.view(paragraphs).log
        except TierceError:
            return self.view.log

    # From the table

    def _wake(self) -> None:
        self.call_later(self.table_changed)  # safe from any thread

    def table_changed(self) -> None:
        """Someone else has acted. What is half typed stays as it is."""
        before = self.view
        with suppress(TierceError):
            if self.client.view().log[-1:] != before.log[-1:]:  # what was said about an earlier moment may not hold
                self.messages = []
        self.reload()
        if self.view.awaited and (not before.awaited or self.view.question != before.question):
            self.app.bell()

    def reload(self) -> None:
        try:
            self.view = self.client.view()
        except TierceError as error:
            self.messages = [Span(str(error), "bad")]
        if self.view.ended:
            self.app.exit()
        self._previewed = None
        self.look_ahead(draw=False)
        self.draw()
        self.chips.show(self._chips())
        self.draw_hints()

    def look_ahead(self, *, draw: bool = True) -> None:
        """Bring the preview up to date with the command line."""
        line = self.line.value
        if line == self._previewed:
            return
        cleared, self._previewed = bool(self._previewed) and not line.strip(), line
        try:
            if cleared:  # a shared table notes which decision each line was begun against
                self.client.preview("")
            self.preview = self.words.preview(line) if line.strip() else Preview()
        except TierceError as error:
            self.preview = Preview(problem=str(error))
        self.form.is_open &= bool(self.preview.action)
        self.form.show(self.preview)
        if draw:
            self.place_all()
            self.draw_modifiers()
            self.draw_hints()

    # To the table

    def submit(self) -> None:
        line = self.line.value
        if not (line.strip() or self.view.question):
            return
        self.line.put("")
        self.line.keep(line)
        form_was_open, self.form.is_open = self.form.is_open, False
        if self.send(line).refusal:
            self.form.is_open = form_was_open
            self.line.put(line)
            # Outside a form the refused line is selected: an arrow key mends it, and typing replaces it.
            if not form_was_open:
                self.line.select_all()
            self.reload()
            if " " not in line.strip() and any(one.required and not one.value for one in self.preview.fields):
                self.messages = []
                self.open_form(aimed=False)  # a second Enter, from habit, must not pick a target
                self.draw()

    def send(self, line: str) -> Reply:
        try:
            reply = self.words.obey(line) or self.client.send(line)
        except TierceError as error:
            reply = Reply(refusal=str(error))
        self.answer_with(reply)
        return reply

    def answer_with(self, reply: Reply) -> None:
        said = [Span(f"✗ {text}", "bad") for text in reply.refusal.splitlines()]
        self.messages = said + [Span(f"· {text}", "warning") for text in reply.notices]
        if len(self.messages) > _MESSAGES:
            self.notes, more = [span.text for span in self.messages], len(self.messages) - _MESSAGES + 1
            self.messages[_MESSAGES - 1 :] = [
                Span(f"· and {more} more: type notes", "chip", partial(self.send, "notes"))
            ]
        self.chips.choose(None)
        self.reload()
        if reply.quit:
            self.app.exit()
        elif reply.page:
            self.open_page(reply.page)

    def open_page(self, page: Page, *, menu: bool = False) -> None:
        self.app.push_screen(PageScreen(page, menu=menu), self.picked)

    def picked(self, typed: str | None) -> None:
        """A row was chosen on a page or in the line of actions. One word opens its form, or is sent if it has none."""
        if not typed:
            return
        self.chips.choose(None)
        self.rewrite(typed)
        if " " not in typed.strip() and self.preview.fields:
            self.open_form()
        elif self.words.is_whole(typed) or (" " not in typed.strip() and self.preview.action):
            self.submit()

    def rewrite(self, line: str) -> None:
        self.line.put(line)
        self._previewed = None
        self.look_ahead()

    def fighter_picked(self, name: str) -> None:
        self.look_ahead()
        if not self.form.aim(name):
            self.send(f"sheet {quoted(fold(name))}")

    def open_form(self, *, aimed: bool = True) -> None:
        self.form.open(self.preview)
        field = self.form.field
        if aimed and field and field.kind == "target" and field.required and not (field.value or field.typed):
            self.form.turn(1)
        self.place_all()
        self.draw_modifiers()
        self.draw_hints()

    def close_form(self) -> None:
        self.form.is_open = False
        self.place_all()
        self.draw_hints()

    # Keys

    def take_key(self, event: events.Key) -> bool:
        key, character = event.key, event.character if event.is_printable else None
        if key not in ("tab", "shift+tab"):
            self._tabbed = ()
        if word := self.tierce.keys.words.get(key):
            self.words.press(word)
        elif self.form.is_open:
            self._form_key(key, character)
        elif not (self.chips.chip and self._chips_key(key)):
            self._line_key(key, character)
        return True

    def _form_key(self, key: str, character: str | None) -> None:
        if key == "enter":
            self.submit()
        elif key in ("left", "right"):
            self.form.turn(1 if key == "right" else -1)
        elif key in ("up", "down", "tab", "shift+tab"):
            if not self.form.move(1 if key in ("down", "tab") else -1):
                self.close_form()
        elif key in ("escape", "ctrl+c"):
            self.close_form()
        elif character or key == "backspace":
            self.form.type(character)
        self.draw_modifiers()
        self.draw_hints()

    def _chips_key(self, key: str) -> bool:
        chip, at = self.chips.chip, self.chips.chosen or 0
        if key in ("left", "right", "down", "tab", "shift+tab"):
            self.chips.choose(at + (-1 if key in ("left", "shift+tab") else 1))
        else:
            self.chips.choose(None)
            if key == "enter" and chip:
                chip.pick()
        self.draw_hints()
        return key in ("left", "right", "down", "tab", "shift+tab", "enter", "up", "escape")

    def _line_key(self, key: str, character: str | None) -> None:
        if key == "enter":
            self.submit()
        elif key == "up":
            self.line.recall(-1)
        elif key == "down" and not self.line.recall(1):
            self.look_ahead()
            if self.preview.fields:
                self.open_form()
            else:
                self.chips.choose(next((n for n, chip in enumerate(self.chips.chips) if chip.usual), 0))
                self.draw_hints()
        elif key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
        elif key in ("escape", "ctrl+c"):
            self.line.put("")
            self.answer_with(Reply(notices=("To leave, type quit.",) * (key == "ctrl+c")))
        else:
            self.line.edit(key, character)

    def _complete(self, step: int) -> None:
        if self.line.value not in self._tabbed:
            self._tabbed = self.words.preview(self.line.value).completions
        if self._tabbed:
            now = self._tabbed.index(self.line.value) if self.line.value in self._tabbed else -(step > 0)
            line = self._tabbed[(now + step) % len(self._tabbed)]
            self._tabbed = self._tabbed if self._tabbed[1:] else ()
            self.rewrite(line)

    def on_input_changed(self) -> None:
        if self._preview_timer:
            self._preview_timer.stop()
        if self.line.value != self._previewed:
            self._preview_timer = self.set_timer(_PREVIEW_DELAY, self.look_ahead)

    # The rows below the panes

    def _chips(self) -> list[Chip]:
        question = self.view.question
        if question is None:
            actions = [
                Chip(action.name, partial(self.picked, action.name), action.cost, _with_cost(action))
                for action in self.view.actions
                if action.common
            ]
            words = [Chip(word, partial(self.send, word), help=text) for word, text in self.words.offered().items()]
            return [*actions, *words, Chip("more…", partial(self.send, "commands"), help="Every action and word")]
        chips = [
            Chip(
                one.typed,
                partial(self.send, one.typed),
                percent(one.roll.percent) if one.roll and one.roll.percent is not None else "",
                one.help or roll_brief(one.roll),
                one.typed == question.default,
            )
            for one in question.answers
        ]
        if question.roll:
            chips.append(Chip("roll", partial(self.send, "roll"), help="Let the program roll this one"))
        return chips + [Chip("undo", partial(self.send, "undo"), help="Take this action back")] * self.view.gm

    def draw_modifiers(self) -> None:
        lacking = next((one for one in self.preview.fields if one.required and not one.value), None)
        self.modifiers.show(self.view, self.preview, lacking or (self.form.field if self.form.is_open else None))

    def draw_hints(self) -> None:
        self.line.placeholder = self._invitation()
        self.hints.show(self._hint())

    def _hint(self) -> Row:
        preview, line = self.preview, self.line.value
        if chip := self.chips.chip:
            return [Span(chip.help), Span("   ←→ choose  ⏎ take it", "dim")]
        if self.form.is_open:
            how = Span("   ↑↓ field  ←→ value", "dim")
            return [Span(preview.problem, "bad") if preview.problem else Span(self.form.help), how]
        if self._tabbed:
            return self._offers(self._tabbed)
        if preview.problem:  # while a word is only begun, what it could become is more use than the complaint
            begun = preview.completions and not line.endswith(" ") and f"{line} " not in preview.completions
            unknown = begun and (" " in line or not preview.action)
            return self._offers(preview.completions) if unknown else [Span(preview.problem, "warning")]
        answers = self.view.question.answers if self.view.question else ()
        if meant := next(
            (one for one in answers if one.help and line.strip() and one.typed.startswith(line.strip())), None
        ):
            return [Span(f"{meant.typed}: {meant.help}", "dim")]
        if preview.help:
            return [Span("↓ form  " * bool(preview.fields), "bold"), Span(preview.help, "dim")]
        return self.words.key_hints()

    def _invitation(self) -> str:
        view = self.view
        if view.question:
            odds = any(one.roll and one.roll.percent is not None for one in view.question.answers)
            usual = f"Enter for {view.question.default}, or type or pick another{'; % is its chance to work' * odds}"
            return view.question.example or usual
        if not view.round and view.gm:
            return (
                "type start, or press ↓ to choose" if view.fighters else "add someone: type add, or press ↓ to choose"
            )
        return "type an action, or press ↓ to choose" if view.awaited else ""

    def _offers(self, lines: Sequence[str]) -> Row:
        at = lines.index(self.line.value) if self.line.value in lines else 0
        return [Span("Tab:", "dim")] + [
            Span(f" {line.split()[-1]} ", "chosen" if line == self.line.value else "chip", partial(self.rewrite, line))
            for line in lines[max(0, at - 3) :]
        ]
