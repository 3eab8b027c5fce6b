"""What stands for each of Tierce's own marks on a terminal with no Unicode. Letters, as in names, are left alone."""

_STAND_INS = {
    "@": "●", "$": "◇", "&": "■", "!": "△", ">": "▶›▸→»⏎", "<": "‹◂←↶", "^": "↑", "v": "↓", "x": "✗×†", "*": "•",
    ".": "·…", ":": "▒", "#": "█▄▆▇▅", "_": "▁▂▃", "-": "─–—−", "=": "━", "|": "│▏▎▍▌▋▊▉", "+": "╭╮╰╯┼╋",
    " ": "\N{NO-BREAK SPACE}",
}  # fmt: skip

TO_ASCII = str.maketrans({mark: plain for plain, marks in _STAND_INS.items() for mark in marks})
