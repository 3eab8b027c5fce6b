"""Regenerates the README's picture from a real fight: `python -m tests.screen.screenshot`."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from tests.screen.terminal import playing

PICTURE = Path(__file__).parents[2] / "tui" / "screenshot.svg"


async def picture():
    async with playing("gurps-ambush", size=(100, 28), seed=4) as user:
        await user.type("start\nmod -1 dusk\nfeint captain\nauto wren,ugo,pell,npcs\n")
        while user.view.question or user.view.up != "Isaura":
            await user.type("\n" if user.view.question else "go\n")
        await user.type("attack captain deceptive=1")
        await user.sees("deceptive -2")
        return user.app.export_screenshot(title="tierce play gurps-ambush")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home}
        svg = re.sub(r"@font-face \{.*?\}", "", asyncio.run(picture()), flags=re.DOTALL)  # no fonts from the network
        PICTURE.write_text(svg.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, monospace"), encoding="utf-8")
