"""Options that several subcommands share."""

from collections.abc import Iterable
from pathlib import Path

import click

fight_argument = click.argument("fight", type=click.Path())
save_argument = click.argument("save", type=click.Path(path_type=Path))
seed_option = click.option("--seed", type=int, metavar="N", help="Fix the program's dice.")
save_option = click.option("--save", type=click.Path(path_type=Path), help="Save to this new file.")
as_option = click.option("--as", "name", metavar="NAME", help="Show only what this fighter's player may know.")


def warn(notices: Iterable[str]) -> None:
    for notice in notices:
        click.echo(notice, err=True)
