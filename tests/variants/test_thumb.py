import pytest

from cardgolf.engine.testing import Stacked
from cardgolf.frontends.bots.arena import Contest, on_cores, play_contest


@pytest.mark.parametrize(
    ("hand", "discard", "move"),
    [("AS KS 5S", "2D", "knock"), ("AS KS 2H", "9S", "take"), ("AS KS 2H", "3D", "draw")],
)
def test_in_scat_it_knocks_at_25_and_takes_only_what_gains_3(plugins, hand, discard, move):
    game = Stacked("scat", f"{hand} 2C 3C 4H {discard}", plugins=plugins)
    assert game.sight(0).ask(plugins.bot("thumb", "scat"), None) == move


@pytest.mark.parametrize("variant", ["golf4", "golf6", "golf8", "scat"])
def test_it_makes_only_legal_moves_under_each_house_rule(plugins, variant):
    length = {"lives" if variant == "scat" else "rounds": 1}
    for option in plugins.variant(variant).option_infos():
        changed = not option.default if option.type == "bool" else option.low
        with on_cores(1) as workers:
            contest = Contest(variant, ("thumb", "thumb"), "x", length | {option.name: changed})
            assert sum(bot.wins for bot in play_contest(contest, 2, workers).bots) == 2
