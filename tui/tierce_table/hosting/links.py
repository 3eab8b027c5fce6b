"""A seat's link, as the game master is shown it."""

import io

from tierce_table.views.messages import Page, Section


def qr_code(link: str) -> str:
    """In half blocks, for light text on a dark ground."""
    import segno  # it comes with the web extra

    drawn = io.StringIO()
    segno.make(link, micro=False, error="l").terminal(drawn, border=2, compact=True)
    return drawn.getvalue().rstrip("\n")


def link_page(seat: str, link: str) -> Page:
    text = f"{link}\nWhoever has this link has the seat.\n{qr_code(link)}"
    return Page(f"{seat}'s seat", (Section(text=text),))
