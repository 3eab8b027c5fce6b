"""The yardstick: a three-pane Textual app with no logic. Any key repaints the whole screen."""

from textual.app import App
from textual.containers import Horizontal
from textual.widgets import Static


class Bare(App):
    CSS = "Static { border: round white; width: 1fr; height: 1fr; }"

    def compose(self):
        with Horizontal():
            yield Static("Encounter\n" + "A fighter 11/11\n" * 12)
            yield Static("Modifiers\n" + "-1 something\n" * 6)
        yield Static(
            "Log\n" + "A line of the log, about as long as a real one would be in the middle of a fight.\n" * 17
        )

    def on_key(self):
        for pane in self.query(Static):
            pane.refresh()


if __name__ == "__main__":
    Bare().run()
