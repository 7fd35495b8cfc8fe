"""The rules of the classics that no referee plays."""

from cardgolf.engine import HAND, Match, kit


def laid(plugins, variant, players=None, **zones):
    """A deal in which the zones, named as `hand_0`, hold these cards. All others are put away."""
    match = Match(plugins.rules(variant, players), "rules")
    table = match.table
    for zone in table.layout.zones:
        for card in table.cards(zone) if zone != "stock" else ():
            table.move(zone, "stock", card)
    for name, cards in zones.items():
        table.move("stock", name.replace("_", "/"), cards.split(), face_up="hand" not in name)
    return Match.at(match.rules, table, table.shuffler)


def test_in_president_only_as_many_of_a_higher_rank_follow_and_passes_return_the_lead(plugins):
    hands = {"hand_0": "5S 5C 3D", "hand_1": "4S 4C 9D 2S 2H", "hand_2": "KD", "hand_3": "6D 7D"}
    match = laid(plugins, "president", **hands)
    match.play("play 5S 5C")
    assert match.moves == ["play 2S 2H", "pass"]
    for _ in range(3):
        match.play("pass")
    assert (match.table.turn, match.moves) == (0, ["play 3D"])
    match.play("play 3D")
    assert match.table.totals == (2, 0, 0, 0)


def test_in_go_fish_a_rank_is_handed_over_whole_and_four_of_it_score(plugins):
    match = laid(plugins, "go-fish", hand_0="7S 7H 2C", hand_1="7D 7C 9C")
    assert sorted(match.moves) == ["ask 1 2", "ask 1 7"]
    match.play("ask 1 7")
    assert (match.table.turn, match.table.totals, match.table.cards(HAND[0])) == (0, (1, 0), ["2C"])


def test_in_scopa_a_single_card_must_be_taken_before_a_sum_and_a_sweep_scores(plugins):
    match = laid(plugins, "scopa", hand_0="7S 5S 2S", hand_1="KS 3S", table="7H 3C 4C AD")
    takes = [sorted(move.split()[1:]) for move in match.moves]
    assert sorted(takes) == [["2S"], ["4C", "5S", "AD"], ["7H", "7S"]]
    match = laid(plugins, "scopa", hand_0="7S 5S", hand_1="KS 3S", table="3C 4C")
    match.play("take 7S 4C 3C")
    assert match.table.totals == (1, 0)


def test_in_klondike_columns_build_down_in_other_colours_and_only_a_king_fills_a_space(plugins):
    columns = {
        "col1": "9H 8S",
        "col2": "TS",
        "col3": "TD",
        "col4": "KD",
        "col5": "AC",
        "col6": "5C",
    }
    match = laid(plugins, "klondike", **columns)
    assert set(match.moves) == {"move 9H col2", "move KD col7", "home AC", "turn", "stop"}
    match.play("move 9H col2")
    assert match.table.cards("col2") == ["TS", "9H", "8S"]
    match.play("stop")
    assert (match.moves, match.winners) == ((), ())


def test_a_card_of_no_suit_may_always_be_played_and_wins_nothing(plugins):
    order = kit.ranking(ranks=[*"23456789TJQK"])  # so that the aces have none
    match = laid(plugins, "spades", hand_0="2H 4D", hand_1="AS 3H 9C")
    assert kit.play_to_trick(match.table, "2H", order) is None
    match.table.mover = 1
    assert set(kit.follow_suit(match.table, order)) == {"AS", "3H"}
    assert kit.play_to_trick(match.table, "AS", order) == 0
