from screens import opened, piloted

from cardgolf.frontends.terminal.app import ReplayApp
from cardgolf.frontends.terminal.cards import SYMBOLS
from cardgolf.frontends.terminal.replaying import ReplayScreen

STACK = ["2S", "3S", "KH", "KD", "6S", "7S", "8D", "9D", "QC", "JD"]
BLUNDER = ["ready", "ready", "take 3", "knock", "draw", "discard"]  # a queen for a paired king


def replaying(host, game, seat=None, face_up=False, at=None):
    events = list(host.store.read(game.id))
    return opened(ReplayApp(ReplayScreen(events, host.plugins, SYMBOLS, seat, face_up, at)))


@piloted
async def test_the_arrows_step_through_a_game_with_the_reviews_marks(host):
    game = host.start("golf4", ["Ann", "Bob"], {"rounds": 1}, "1", STACK, BLUNDER)
    async with replaying(host, game, face_up=True) as person:
        await person.sees("6♠")
        await person.press("left", "right")
        await person.sees("Ann is ready")
        await person.until(lambda: person.app.replay.review)
        await person.press("n")
        await person.sees("! Next: Ann plays take 3")
        await person.press("end", "right")
        await person.sees(host.view(game, None).prompt)
        await person.press("r")
        await person.choose("Round 1: Ann plays take 3")
        await person.sees("Version 3")
        await person.press("home", "v")
        await person.sees("Ann · Version 1")
        assert "K♥" in person.screen and "6♠" not in person.screen
    assert host.load(game.id).version == game.version


@piloted
async def test_a_mistake_is_tried_again_as_its_seat_saw_it_before_the_answer_is_shown(host):
    game = host.start("golf4", ["Ann", "Bob"], {"rounds": 1}, "1", STACK, BLUNDER)
    async with replaying(host, game, face_up=True) as person:
        await person.sees("Press t")
        await person.press("t")
        await person.sees("Mistake 1 of")
        assert "K♥" in person.screen and "6♠" not in person.screen and "★" not in person.screen
        await person.press("4")
        await person.sees("Your try: Take the discard for slot 4. It cost")
        await person.sees("In the game: Take the discard for slot 3.")
        best = person.app.screen.answer.best
        await person.press("enter")
        await person.sees("Mistake 2 of")
        assert "8♦" in person.screen and "K♦" not in person.screen
        await person.press("less_than_sign", {"draw": "s", "knock": "k"}[best])
        await person.sees("★ Right!")
        await person.press("escape")
        await person.sees("Version 1")
    assert host.load(game.id).version == game.version


@piloted
async def test_a_running_round_is_replayed_only_as_it_can_be_seen_now(host):
    game = host.start("golf4", ["Ann", "Bob"], stack=STACK, moves=[*BLUNDER[:2], "draw", "swap 1"])
    async with replaying(host, game, seat=0) as person:
        for version in range(1, game.version + 1):
            await person.sees(f"Version {version}")
            assert not [card for card in ("K♥", "K♦", "J♦", "8♦") if card in person.screen]
            await person.press("v", "right")
        await person.sees("nothing to review")
