import json
import subprocess
import sys

from click.testing import CliRunner

from tierce.cli import tierce


def invoke(*arguments, input=""):
    """The command in this process."""
    return CliRunner().invoke(tierce, list(map(str, arguments)), input=input, catch_exceptions=False)


def spawn(*arguments, input="", **more):
    """The command as a program of its own."""
    command = [sys.executable, "-m", "tierce", *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, encoding="utf-8", timeout=120, **more)


def events(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
