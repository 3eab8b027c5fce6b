"""The `tierce` command. Each subcommand is imported only when it is used, and only a screen imports Textual."""

import importlib
import io
import sys
from typing import Any

import click

from tierce.output import checked_stdout

COMMANDS = {
    "play": "tierce.commands.play",
    "run": "tierce.commands.run",
    "replay": "tierce.commands.replay",
    "export": "tierce.commands.export",
    "check": "tierce.commands.files",
    "recover": "tierce.commands.files",
    "carry": "tierce.commands.files",
    "import": "tierce.commands.files",
    "simulate": "tierce.commands.simulate",
    "host": "tierce.commands.shared_table",
    "join": "tierce.commands.shared_table",
    "invite": "tierce.commands.shared_table",
    "rulesets": "tierce.commands.installed",
    "samples": "tierce.commands.installed",
}


def _log_crash(error: BaseException) -> str:
    from tierce.crash_log import log_crash  # only a crash pays for this import

    return log_crash(error)


class Tierce(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        found = vars(importlib.import_module(COMMANDS[cmd_name])).values()
        return next(one for one in found if isinstance(one, click.Command) and one.name == cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        from tierce_engine.data.crashes import watching_crashes
        from tierce_engine.data.errors import OUT_OF_MEMORY, TierceError

        try:
            with watching_crashes(_log_crash):
                return super().invoke(ctx)
        except (TierceError, MemoryError) as error:
            click.echo(OUT_OF_MEMORY if isinstance(error, MemoryError) else str(error), err=True)
            ctx.exit(1)


@click.group(cls=Tierce, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tierce", prog_name="tierce")
@click.pass_context
def tierce(ctx: click.Context) -> None:
    """Run a tabletop fight in the terminal. With no command, open the start screen."""
    if ctx.invoked_subcommand is None:
        from tierce.commands.play import open_screen

        open_screen(None)


def main() -> None:
    if isinstance(sys.stderr, io.TextIOWrapper):  # names survive under any locale
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    with checked_stdout():
        tierce(prog_name="tierce")
