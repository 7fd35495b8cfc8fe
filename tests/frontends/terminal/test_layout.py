from cardgolf.engine.games import ZoneView
from cardgolf.frontends.terminal.layout import NamePlate, TableLayout


def test_a_seats_face_up_pile_shows_how_many_cards_it_holds():
    books = ZoneView("books", 0, ("KS",) * 28, "books/0", "pile", 0, "books")
    plates = [NamePlate("Ann", "0", True), NamePlate("Bob", "0", False)]
    picture = TableLayout([books], plates, 0, {}, {}).drawn(80, 20, colour=False)
    assert any("28" in strip.text for strip in picture.strips(80, 20))
