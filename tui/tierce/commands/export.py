"""`tierce export`: a saved fight as something to read."""

import sys
from pathlib import Path

import click

from tierce.commands.options import as_option, save_argument, warn
from tierce_saves.export import STREAMS, SUFFIXES, build_report, write_export
from tierce_saves.save.opening import read_save
from tierce_table.seats import GM, seat_named


@click.command()
@save_argument
@click.option(
    "--format",
    "form",
    type=click.Choice(list(STREAMS), case_sensitive=False),
    help="By default, what the name after -o suggests, or else text.",
)
@as_option
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write to this file; never over a fight.")
def export(save: Path, form: str | None, name: str | None, output: Path | None) -> None:
    """Print a saved fight's log, with a summary for each fighter."""
    journal, notices = read_save(save)
    warn(notices)
    seat = GM if name is None else seat_named(journal.shown(journal.head), name)
    form = form or SUFFIXES.get(output.suffix.lower() if output else "", "text")
    pieces = STREAMS[form](build_report(journal, None if seat.is_gm else seat.fighters))
    if output and str(output) != "-":
        write_export(output, pieces, secret=seat.is_gm, spare=journal.rules.sheet_suffixes)
    else:
        sys.stdout.writelines(pieces)
