"""Looking up the dice that were typed earlier in a round."""

from tests.engine.effects.fights import duel
from tierce_saves.save import journal as journals


def test_a_long_round_is_not_read_again_for_every_command(monkeypatch):
    monkeypatch.setattr(journals, "_ENTRY_BYTES_KEPT", 0)
    fight, read = duel("start", *["note more"] * 30), []
    original = journals.read_entry
    monkeypatch.setattr(journals, "read_entry", lambda block: read.append(block) or original(block))
    fight.type("note last")
    assert len(read) < 5
