import pytest

from cardgolf.frontends.bots.arena import Contest, on_cores, play_contest


@pytest.mark.parametrize("variant", ["golf4", "golf6", "golf8", "scat"])
def test_it_plays_a_whole_game_under_each_house_rule(plugins, variant):
    length = {"lives" if variant == "scat" else "rounds": 1}
    for option in plugins.variant(variant).option_infos():
        changed = not option.default if option.type == "bool" else option.low
        with on_cores(1) as workers:
            contest = Contest(variant, ("thumb", "thumb"), "x", length | {option.name: changed})
            assert play_contest(contest, 2, workers).games == 2
