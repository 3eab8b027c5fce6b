"""Tierce's own two themes, and the styles that any theme gives to painted text."""

from collections.abc import Mapping
from typing import Literal

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

StyleName = Literal[
    "", "dim", "bold", "accent", "good", "warning", "bad", "secret", "chosen", "link", "struck",
    "faint", "wall", "reach", "path", "area", "cursor",
]  # fmt: skip


THEMES = (
    Theme(
        "dark",
        primary="#7fc1ff",
        foreground="#e4e6eb",
        background="#14161b",
        variables={
            "text-primary": "#7fc1ff",
            "text-success": "#7bd88f",
            "text-warning": "#f2c96d",
            "text-error": "#ff8a8a",
            "text-accent": "#d2a8ff",
        },
    ),
    Theme(
        "light",
        primary="#0550ae",
        foreground="#1c1f24",
        background="#fbfaf7",
        dark=False,
        variables={
            "text-primary": "#0550ae",
            "text-success": "#1a7332",
            "text-warning": "#875a00",
            "text-error": "#b3131f",
            "text-accent": "#7333c2",
        },
    ),
)


def text_styles(variables: Mapping[str, str]) -> dict[StyleName, Style]:
    """The style of each name, from a theme's CSS variables."""

    def coloured(variable: str) -> Style:
        return Style(color=Color.parse(variables[variable]).rich_color)

    background = Color.parse(variables["background"])
    if background.ansi is None:
        dim = Style(color=(background + background.get_contrast_text(0.6)).rich_color)
        faint = Style(color=(background + background.get_contrast_text(0.33)).rich_color)
    else:  # the terminal's own colours are unknown, so they cannot be blended
        dim = faint = Style(dim=True)

    def tinted(variable: str, strength: float) -> Style:
        if background.ansi is not None:
            return coloured(variable)
        tint = background.blend(Color.parse(variables[variable]), strength)
        return coloured(variable) + Style(bgcolor=tint.rich_color)

    return {
        "": Style(),
        "dim": dim,
        "bold": Style(bold=True),
        "accent": coloured("text-primary") + Style(bold=True),
        "good": coloured("text-success"),
        "warning": coloured("text-warning"),
        "bad": coloured("text-error"),
        "secret": coloured("text-accent") + Style(italic=True),
        "chosen": Style(reverse=True, bold=True),
        "link": coloured("text-primary"),
        "struck": dim + Style(strike=True),
        "faint": faint,
        "wall": tinted("foreground", 0.3),
        "reach": tinted("text-primary", 0.12),
        "path": tinted("text-success", 0.35) + Style(bold=True),
        "area": tinted("text-error", 0.25),
        "cursor": coloured("text-success") + Style(reverse=True, bold=True),
    }
