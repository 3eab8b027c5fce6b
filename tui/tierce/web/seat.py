"""What runs behind one page: the guest's screen that an SSH invitation gives, drawn through Textual's web driver."""

import sys
from contextlib import closing, suppress
from pathlib import Path

from tierce.app import TierceApp
from tierce.opening import seat_screen
from tierce_table.clients.socket import SCREEN_PATIENCE, SocketClient
from tierce_table.hosting.folders import Ticket
from tierce_table.hosting.wire import TableError

if __name__ == "__main__":
    with (
        suppress(TableError),
        closing(SocketClient(Ticket.read(Path(sys.argv[1])), patience=SCREEN_PATIENCE)) as client,
    ):
        TierceApp(lambda app: seat_screen(app, client), guest=True).run()
