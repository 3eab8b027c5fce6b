"""`tierce simulate`: practice fights."""

import json
import os
import sys
from pathlib import Path

import click

from tierce.commands.options import fight_argument, seed_option, warn
from tierce_saves.files import FileError
from tierce_saves.library import find_encounter
from tierce_saves.save.opening import is_save, read_save, start_save
from tierce_table import simulation
from tierce_table.views.transcript import page_text

_COUNT = click.IntRange(1, 100_000_000)


@click.command()
@fight_argument
@click.option("-n", "fights", type=_COUNT, default=simulation.FIGHTS, metavar="N", help="How many fights [1000].")
@seed_option
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="How many processes [one for each core].")
@click.option("--tactic", "tactics", multiple=True, metavar="[WHO=]NAME", help="How a fighter, group or side fights.")
@click.option(
    "--rounds", type=click.IntRange(1, 10_000), default=simulation.ROUNDS, metavar="N", help="The stalemate cap [100]."
)
@click.option("--keep", type=_COUNT, metavar="N", help="Which fight --save keeps [the first].")
@click.option("--save", type=click.Path(path_type=Path), help="Keep one fight in this new file, to replay.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def simulate(
    fight: str,
    fights: int,
    seed: int | None,
    jobs: int | None,
    tactics: tuple[str, ...],
    rounds: int,
    keep: int | None,
    save: Path | None,
    as_json: bool,
) -> None:
    """Play an encounter, or the rest of a saved fight, many times by tactics."""
    if keep and not save:
        raise click.UsageError("--keep needs --save, to name the file.")
    if keep and keep > fights:
        raise click.UsageError(f"--keep {keep} is past the last of the {fights} fights.")
    if save and os.path.lexists(save):
        raise FileError(f"{save}: already exists, and Tierce will not overwrite it. Choose another name.")
    if is_save(Path(fight)):
        journal, notices = read_save(Path(fight))
        rules, state = journal.rules, journal.fight
    else:
        encounter = find_encounter(fight)
        rules, state, notices = encounter.rules, encounter.fight, list(encounter.notes)
    warn(notices)
    practice = simulation.prepare(rules, state, seed, tactics, rounds)
    if save:
        kept = practice.journal(keep or 1)
        start_save(kept, save)
        kept.close()
        warn([f"Kept fight {keep or 1} in {save}."])
    with click.progressbar(length=fights, file=sys.stderr, show_pos=True, hidden=not sys.stderr.isatty()) as bar:
        result = simulation.simulate(practice, fights, jobs, lambda done: bar.update(done - bar.pos))
    if as_json:
        click.echo(json.dumps(simulation.result_data(practice, result), ensure_ascii=False))
    else:
        click.echo("\n".join(page_text(simulation.result_page(practice, result))))
