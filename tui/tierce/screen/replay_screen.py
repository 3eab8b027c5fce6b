"""Replay: the same three panes, read-only, with a timeline."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.geometry import Region
from textual.timer import Timer
from textual.widget import Widget
from tierce_engine.errors import Refusal, TierceError
from tierce_engine.words import pick
from tierce_saves.telling import Paragraph

from tierce.screen.app import TierceApp
from tierce.screen.board import Board
from tierce.screen.opening import fight_screen
from tierce.screen.page_screen import PageScreen
from tierce.screen.pane import Pane
from tierce.screen.spans import Row, Span
from tierce_table import messages
from tierce_table.replay import Replay, Stride

_WORDS = {
    "next": "→  One action on; or next turn (↓), next round (Shift+→)",
    "back": "←  One action back; or back turn (↑), back round (Shift+←)",
    "start": "Home  Go to the start",
    "end": "End  Go to the end",
    "round": "Go to a round: round 3",
    "play": "Space  Play by itself, or stop; play 2 is two actions a second (+ and - change the speed)",
    "find": "Go to the next place in the log with these words: find feint; alone, the same again",
    "view": "Tab  See it as a player did: view ana; alone, the next seat",
    "continue": "Play on from here, in a new save",
    "help": "F1  This page",
    "quit": "Esc  Leave the replay",
}
_KEYS = {
    "right": "next", "left": "back", "down": "next turn", "up": "back turn", "shift+right": "next round",
    "shift+left": "back round", "home": "start", "end": "end", "space": "play", "tab": "view", "escape": "quit",
    "plus": "faster", "minus": "slower",
}  # fmt: skip
_STRIDES: dict[str, Stride] = {"action": "action", "turn": "turn", "round": "round"}


class Timeline(Pane):
    """The fight by rounds, so that its length gives away no secret step."""

    def __init__(self, replay: Replay, obey: Callable[[str], object]) -> None:
        super().__init__()
        self.replay, self.obey = replay, obey

    def paint(self, width: int, height: int) -> list[Row]:
        replay = self.replay
        buttons = [Span(text, "chip", partial(self.obey, word)) for text, word in ((" |◂", "start"), (" ◂ ", "back"))]
        after = [Span(text, "chip", partial(self.obey, word)) for text, word in ((" ▸ ", "next"), ("▸| ", "end"))]
        label = f" {replay.round}/{replay.rounds} "
        track, rounds = max(2, width - 12 - len(label)), replay.rounds + 1
        here, cells = round(replay.progress * (track - 1)), []
        for x in range(track):
            number = x * rounds // track
            tick = x and number != (x - 1) * rounds // track and track >= 2 * rounds
            glyph = "●" if x == here else ("╋" if x < here else "┼") if tick else "━" if x < here else "─"
            cells.append(Span(glyph, "accent" if x <= here else "dim", partial(self.obey, f"round {number}")))
        return [[*buttons, *cells, *after, Span(label, "dim")]]


class ReplayScreen(Board):
    def __init__(self, tierce: TierceApp, replay: Replay) -> None:
        super().__init__(replay.view())
        self.tierce, self.replay = tierce, replay
        self.timeline = Timeline(replay, self.obey)
        self.speed = 1.0
        self._player: Timer | None = None

    def on_mount(self) -> None:
        self.prompt.show([Span(">", "accent")])
        self.line.placeholder = "round 3 · find feint · view NAME · play 2 · continue"
        self.messages = [Span(f"· {text}", "warning") for text in self.tierce.take_notices()]
        self.reload()

    def below_panes(self, width: int, height: int) -> dict[Widget, Region]:
        return {self.timeline: Region(0, height - 3, width, 1)}

    def older_log(self, paragraphs: int) -> Sequence[Paragraph]:
        return self.replay.view(paragraphs).log

    def reload(self) -> None:
        self.view = self.replay.view()
        self.draw()
        self.timeline.repaint()
        playing = f"stop ({self.speed:g}/s)" if self._player else "play"
        keys = (
            ("←→", "action", "next"),
            ("↑↓", "turn", "next turn"),
            ("Space", playing, "play"),
            ("Tab", "view", "view"),
        )
        row = []
        for key, label, word in (*keys, ("", "continue", "continue"), ("F1", "help", "help"), ("Esc", "leave", "quit")):
            click = partial(self.obey, word)
            row += [Span(f"{key} ".lstrip(), "bold", click), Span(f"{label}  ", "dim" if key else "chip", click)]
        self.hints.show(row)

    def take_key(self, event: events.Key) -> bool:
        key, typing, word = event.key, bool(self.line.value), self.tierce.keys.words.get(event.key, "")
        if word.startswith("scroll "):
            self.action_scroll(word.split()[1], 1 if word.endswith("down") else -1)
        elif key == "enter" or (key == "escape" and typing):
            line = self.line.value
            self.line.put("")
            self.obey(line or "next") if key == "enter" else None
        elif word == "help" or (key in _KEYS and not typing):
            self.obey("help" if word == "help" else _KEYS[key])
        else:
            self.line.edit(key, event.character if event.is_printable else None)
        return word != "quit"

    def obey(self, line: str | None) -> None:
        if not (line and line.strip() and self.is_active):
            return
        first, _, rest = line.strip().partition(" ")
        self.messages = []
        try:
            self._do(pick(first, {word: word for word in (*_WORDS, "faster", "slower")}, "word"), rest.strip())
        except TierceError as error:
            self.messages = [Span(f"✗ {error}", "bad")]
        if self.is_active:
            self.reload()

    def _do(self, word: str, rest: str) -> None:
        replay = self.replay
        if word in ("next", "back"):
            replay.step(1 if word == "next" else -1, pick(rest or "action", _STRIDES, "stride"))
        elif word in ("start", "end"):
            replay.jump(0 if word == "start" else replay.last)
        elif word == "round":
            replay.go_to_round(int(_number(rest, "round 3")))
        elif word == "find":
            self.log_pane.mark = rest or self.log_pane.mark
            replay.find(self.log_pane.mark)
        elif word == "view":
            replay.sit_as(rest)
        elif word == "play":
            self._autoplay(_number(rest, "play 2") if rest else 0 if self._player else self.speed)
        elif word in ("faster", "slower"):
            self._autoplay(self.speed * (2 if word == "faster" else 0.5))
        elif word == "help":
            rows = tuple(messages.Row(name, text) for name, text in _WORDS.items())
            self.app.push_screen(PageScreen(messages.Page("Replay", (messages.Section(rows=rows),))))
        elif word == "continue":
            self._autoplay(0)
            journal = replay.play_on()
            self.tierce.notices = [f"Playing on in a new save, {journal.name}"]
            self.app.push_screen(fight_screen(self.tierce, journal))
        elif len(self.app.screen_stack) > 1:
            self.dismiss()
        else:
            self.app.exit()

    def _autoplay(self, speed: float) -> None:
        if self._player:
            self._player.stop()
        self.speed = min(16, max(0.125, speed)) if speed else self.speed
        self._player = self.set_interval(1 / self.speed, self._tick) if speed else None

    def _tick(self) -> None:
        self.obey("play" if self.replay.at == self.replay.last else "next")


def _number(text: str, example: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and len(text) < 9):
        raise Refusal(f"That takes a number, as in {example}.")
    return float(text)
