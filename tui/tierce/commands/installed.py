"""`tierce rulesets` and `tierce samples`."""

from pathlib import Path

import click

from tierce.commands.options import warn
from tierce_engine.api.plugins import load_all, load_ruleset, warnings_about
from tierce_engine.api.ruleset import AnyRuleset, packages_of
from tierce_engine.data.crashes import account_of
from tierce_engine.data.errors import Refusal, TierceError
from tierce_engine.data.text import pick, plain
from tierce_saves import library


@click.command()
@click.option("--new", metavar="NAME", help="Write a small game to start your own from, in ./tierce-NAME.")
@click.option("--check", metavar="NAME", help="Run the contract suite on an installed game.")
def rulesets(new: str | None, check: str | None) -> None:
    """List the installed games, start a new one, or check one."""
    if new is not None and check is not None:
        raise click.UsageError("Give --new or --check, not both. A new game must be installed before it is checked.")
    if new is not None:
        from tierce.template import write_game

        folder = write_game(new, Path())
        click.echo(f"Wrote {folder}. Next:\n  pip install -e ./{folder}\n  tierce rulesets --check {new}")
        click.echo(f"  tierce play {new}-ambush")
        return
    if check is not None:
        _check(load_ruleset(check))
        return
    loaded, problems = load_all()
    for rules in loaded:
        click.echo(f"{rules.name:12} {rules.title}")
    warn([*problems, *(warning for rules in loaded for warning in warnings_about(rules))])


def _check(rules: AnyRuleset) -> None:
    from tierce_table.contract import CHECKS

    failed = 0
    for check in CHECKS:
        fault = ""
        try:
            check(rules)
        except (AssertionError, TierceError) as error:
            fault = str(error) or account_of(error, packages_of(rules))
        except Exception as error:
            fault = f"It crashed {account_of(error, packages_of(rules))}"
        failed += bool(fault)
        click.echo(f"{'FAIL' if fault else 'ok':4} {check.__name__.replace('_', ' ')}")
        for line in fault.splitlines():
            click.echo(f"       {plain(line)}")
    if failed:
        raise Refusal(f"{rules.title} fails {failed} of {len(CHECKS)} checks.")
    click.echo(f"{rules.title} passes all {len(CHECKS)} checks.")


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
