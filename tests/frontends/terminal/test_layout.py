import re

import pytest

from cardgolf.engine.games import ZoneView
from cardgolf.frontends.terminal.layout import NamePlate, TableLayout


@pytest.mark.parametrize("count", [7, 28])
def test_a_seats_face_up_pile_shows_its_top_card_and_how_many_it_holds(count):
    books = ZoneView("books", 0, ("9H",) * (count - 1) + ("KS",), "books/0", "pile", 0, "books")
    plates = [NamePlate("Ann", "0", True), NamePlate("Bob", "0", False)]
    picture = TableLayout([books], plates, 0, {}, {}).drawn(80, 20, colour=False)
    text = "\n".join(strip.text for strip in picture.strips(80, 20))
    assert set(re.findall(r"\d+|[♠♥]", text)) == {"0", str(count), "♠"}
