"""`tierce rulesets` and `tierce samples`."""

import click

from tierce.commands.options import warn
from tierce_engine.api.plugins import load_all
from tierce_engine.data.text import pick
from tierce_saves import library


@click.command()
def rulesets() -> None:
    """List the installed games."""
    loaded, problems = load_all()
    for rules in loaded:
        click.echo(f"{rules.name:12} {rules.title}")
    warn(problems)


@click.command()
@click.argument("name", required=False)
def samples(name: str | None) -> None:
    """List the sample fights, or print one to start your own from."""
    loaded, problems = load_all()
    if name:
        click.echo(
            pick(name, {key: text for rules in loaded for key, text in rules.samples().items()}, "sample"), nl=False
        )
        return
    for sample in library.samples(loaded):
        click.echo(f"{sample.name:20} {sample.game:12} {sample.title}")
    warn(problems)
