"""Replay: the same panes, read-only, with a timeline."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region
from textual.timer import Timer
from textual.widget import Widget

from tierce.panes.spans import Span, key_hint
from tierce.screens.layout import PaneLayout
from tierce.widgets.timeline import Timeline
from tierce_engine.data.errors import Refusal, TierceError
from tierce_engine.data.text import pick
from tierce_saves.save.log import Paragraph
from tierce_table.commands.registry import builtins_of
from tierce_table.replay import Replay, Stride
from tierce_table.views.messages import Page, PageRow, Section

_KEYS = {
    "right": "next", "left": "back", "down": "next turn", "up": "back turn", "shift+right": "next round",
    "shift+left": "back round", "home": "start", "end": "end", "space": "play", "tab": "view", "escape": "quit",
    "plus": "faster", "minus": "slower",
}  # fmt: skip
_STRIDES: dict[str, Stride] = {"action": "action", "turn": "turn", "round": "round"}


class ReplayScreen(PaneLayout):
    """`play_on` opens a new fight from the replay's present place."""

    def __init__(self, replay: Replay, play_on: Callable[[], None]) -> None:
        super().__init__(replay.view())
        self.replay, self.play_on = replay, play_on
        self.timeline = Timeline(self.send)
        self.speed = 1.0
        self.autoplay_timer: Timer | None = None

    def on_mount(self) -> None:
        self.line.placeholder = "round 3 · find feint · view NAME · play 2 · continue"
        self.messages = [Span(f"· {text}", "warning") for text in self.app.take_notices()]
        self.reload()

    def below_panes(self, width: int, height: int) -> dict[Widget, Region]:
        return {self.timeline: Region(0, height - 3, width, 1)}

    def older_log(self, paragraphs: int) -> Sequence[Paragraph]:
        return self.replay.view(paragraphs).log

    def reload(self) -> None:
        self.view = self.replay.view()
        self.draw()
        self.timeline.show(self.replay.round, self.replay.rounds, self.replay.progress)
        hints = (
            ("←→", "action", "next"),
            ("↑↓", "turn", "next turn"),
            ("Space", f"stop ({self.speed:g}/s)" if self.autoplay_timer else "play", "play"),
            ("Tab", "view", "view"),
            ("", "continue", "continue"),
            ("F1", "help", "help"),
            ("Esc", "leave", "quit"),
        )
        self.hints.show([span for key, label, line in hints for span in key_hint(key, label, partial(self.send, line))])

    def take_key(self, key: str, character: str | None) -> bool:
        typed, command = self.line.value, self.app.keys.command(key, on_map=bool(self.view.map))
        if command.startswith("scroll "):
            self.scroll_pane(command.removeprefix("scroll "))
        elif key == "enter":
            self.line.put("")
            self.send(typed or "next")
        elif key == "escape" and typed:
            self.line.put("")
        elif command in ("help", "map", "zoom"):
            self.send(command)
        elif key in _KEYS and not typed:
            self.send(_KEYS[key])
        else:
            self.line.edit(key, character)
        return command != "quit"

    def send(self, line: str) -> None:
        if not (line.strip() and self.is_active):
            return
        name, _, rest = line.strip().partition(" ")
        self.messages = []
        try:
            pick(name, HANDLERS, "command")(self, rest.strip())
        except TierceError as error:
            self.messages = [Span(f"✗ {error}", "bad")]
        if self.is_active:
            self.reload()

    def autoplay(self, speed: float) -> None:
        """Play so many actions a second, or with 0 stop."""
        if self.autoplay_timer:
            self.autoplay_timer.stop()
        self.speed = min(16, max(0.125, speed)) if speed else self.speed
        self.autoplay_timer = self.set_interval(1 / self.speed, self._tick) if speed else None

    def _tick(self) -> None:
        self.send("play" if self.replay.at == self.replay.last else "next")


def _number(text: str, example: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and len(text) < 9):
        raise Refusal(f"That takes a number, as in {example}.")
    return float(text)


def _next(screen: ReplayScreen, stride: str) -> None:
    screen.replay.step(1, pick(stride or "action", _STRIDES, "stride"))


def _back(screen: ReplayScreen, stride: str) -> None:
    screen.replay.step(-1, pick(stride or "action", _STRIDES, "stride"))


def _start(screen: ReplayScreen, rest: str) -> None:
    screen.replay.jump(0)


def _end(screen: ReplayScreen, rest: str) -> None:
    screen.replay.jump(screen.replay.last)


def _round(screen: ReplayScreen, number: str) -> None:
    screen.replay.go_to_round(int(_number(number, "round 3")))


def _play(screen: ReplayScreen, speed: str) -> None:
    screen.autoplay(_number(speed, "play 2") if speed else 0 if screen.autoplay_timer else screen.speed)


def _faster(screen: ReplayScreen, rest: str) -> None:
    screen.autoplay(screen.speed * 2)


def _slower(screen: ReplayScreen, rest: str) -> None:
    screen.autoplay(screen.speed / 2)


def _find(screen: ReplayScreen, words: str) -> None:
    screen.log_pane.highlighted = words or screen.log_pane.highlighted
    screen.replay.find(screen.log_pane.highlighted)


def _view(screen: ReplayScreen, name: str) -> None:
    screen.replay.sit_as(name)


def _continue(screen: ReplayScreen, rest: str) -> None:
    screen.autoplay(0)
    screen.play_on()


def _map(screen: ReplayScreen, rest: str) -> None:
    if screen.shows_map:
        screen.toggle_map()
    else:
        screen.shown_map()


def _open_page(screen: ReplayScreen, page: Page) -> None:
    from tierce.screens.page import PageScreen

    screen.app.push_screen(PageScreen(page))


def _help(screen: ReplayScreen, rest: str) -> None:
    commands = builtins_of("replay", on_map=bool(screen.view.map))
    rows = tuple(PageRow(name, command.help) for name, command in commands.items())
    _open_page(screen, Page("Replay", (Section(rows=rows),)))


def _quit(screen: ReplayScreen, rest: str) -> None:
    if len(screen.app.screen_stack) > 1:
        screen.dismiss()
    else:
        screen.app.exit()


HANDLERS: dict[str, Callable[[ReplayScreen, str], None]] = {
    "next": _next,
    "back": _back,
    "start": _start,
    "end": _end,
    "round": _round,
    "play": _play,
    "faster": _faster,
    "slower": _slower,
    "find": _find,
    "view": _view,
    "map": _map,
    "zoom": lambda screen, rest: screen.shown_map().change_zoom(rest),
    "legend": lambda screen, rest: _open_page(screen, screen.shown_map().legend_page()),
    "continue": _continue,
    "help": _help,
    "quit": _quit,
}
