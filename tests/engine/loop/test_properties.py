"""Seeded random games, over every variant, player count and option."""

import hashlib
import hmac
import json
import re
from collections import Counter
from random import Random

import pytest
from toys import play_randomly, random_setup

from cardgolf.engine import Language, Refusal
from cardgolf.engine.games import Host, history, log, replay, to_json
from cardgolf.engine.testing.probes import state
from cardgolf.frontends.review.hints import advise

SEEDS = range(28)


@pytest.fixture
def host(plugins):
    return Host(":memory:", plugins)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_card_is_made_or_lost_and_the_log_rebuilds_the_live_game(host, seed):
    rng = Random(seed)
    start = host.start(*random_setup(host.plugins, rng), seed=str(seed))
    match, live = start.match(host.plugins), [start, *play_randomly(host, start, rng, limit=150)]
    for game, rebuilt in zip(live, history(host.store.read(start.id)), strict=True):
        if game.last_move:
            match.play(game.last_move, game.last_seat)
        assert state(rebuilt.table) == state(match.table)
        assert host.view(rebuilt, game.turn) == host.view(game, game.turn)
        cards = [card for zone in match.sight(0).zones for card in match.table.cards(zone) if card]
        assert Counter(cards) == Counter(match.rules.pack)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_listed_move_is_accepted_and_every_other_refused_with_nothing_stored(host, seed):
    rng = Random(seed)
    variant, seats, options = random_setup(host.plugins, rng)
    others = host.plugins.rules(variant, len(seats), options).possible_moves() or ["draw", "pass"]
    start, played = host.start(variant, seats, options, str(seed)), []
    for game in play_randomly(host, start, rng, limit=rng.randint(1, 30)):
        played.append((game.last_seat, game.last_move))
    if game.over:
        game = host.start(variant, seats, options, str(seed), moves=(played := played[:-1]))
    legal, stored = host.view(game, game.turn).moves, host.store.position()
    in_any_order = [sorted(move.split()) for move in legal]
    others = [*rng.sample(list(others), min(len(others), 300)), "", "swap 0"]
    wrong = [move for move in others if sorted(move.split()) not in in_any_order]
    tries = [(game.turn, move, "illegal_move") for move in wrong]
    idle = [seat for seat in range(len(seats)) if not host.view(game, seat).moves]
    tries += [(seat, move, "not_your_turn") for seat in idle[:1] for move in legal]
    for seat, move, code in tries:
        with pytest.raises(Refusal) as refused:
            host.move(game.id, seat, move)
        assert refused.value.code == code
    assert host.store.position() == stored
    for move in legal[:40]:
        assert (
            host.start(variant, seats, options, str(seed), moves=[*played, move]).last_move == move
        )


def told(host, game, seat):
    """All that a seat can be sent, less ids, times and hashes."""
    events = list(host.store.read(game.id))
    said = [host.view(game, seat), log(events, seat), list(replay(events, seat))]
    for mover in range(len(game.names)) if seat is None else [seat]:
        with pytest.raises(Refusal) as refused:
            host.move(game.id, mover, "discard 1Z")
        said.append(refused.value.code if seat is None else str(refused.value))
    if seat is not None and seat == game.turn:
        for bot in "random", "easy":
            chosen = host.plugins.bot(bot, game.variant)
            said.append(advise(host.sight(game, seat), chosen, Random(1), Language()))
    return re.sub(r"[0-9a-f]{16,}|\d{4}-\d\d-\d\dT[\d:]+Z", "", json.dumps(to_json(said)))


@pytest.mark.parametrize("seed", SEEDS)
def test_games_that_differ_only_in_cards_a_seat_has_not_seen_look_the_same_to_it(host, seed):
    rng = Random(seed)
    variant, seats, options = random_setup(host.plugins, rng)
    seat = rng.choice([None, *range(len(seats))])
    pack = list(host.plugins.rules(variant, len(seats), options).pack)
    for _ in range(100):  # until both games allow the same moves, and neither's round has ended
        rng.shuffle(pack)
        start = host.start(variant, seats, options, "one", pack)
        games = [start, *play_randomly(host, start, rng, limit=rng.randint(1, 14))]
        entries = log(host.store.read(start.id), seat)
        seen = set(re.findall(r'"(\w\w)"', json.dumps(to_json([e.effects for e in entries]))))
        unseen = [card for card in pack if card not in seen]
        rng.shuffle(unseen)
        other = [card if card in seen else unseen.pop() for card in pack]
        # A secret move is made with the card that lies in the same place of the other pack.
        instead = dict(zip(pack, other, strict=True))
        moves = [(g.last_seat, [instead.get(w, w) for w in g.last_move.split()]) for g in games[1:]]
        try:
            twin = host.start(
                variant, seats, options, "two", other, [(s, " ".join(m)) for s, m in moves]
            )
        except Refusal:
            continue
        # The rules themselves may tell of unseen cards, as "go fish" does.
        alike = [it.told for it in log(host.store.read(twin.id), seat)] == [
            it.told for it in entries
        ]
        if variant in ("go-fish", "cribbage") and not alike:
            continue
        if not (host.view(twin, seat).results or host.view(games[-1], seat).results):
            assert other != pack
            assert told(host, games[-1], seat) == told(host, twin, seat)
            return
    pytest.fail("no two such games were found")


def test_nothing_sent_to_a_seat_lets_it_confirm_a_guess_at_a_hidden_card(host):
    """A guess is confirmed by hashing the guessed event and finding a hash made from it."""
    game = host.start("golf4", ["A", "B"], moves=["ready", "ready", "draw"])
    events = list(host.store.read(game.id))
    views = [host.view(then, 1) for then in history(events)]
    sent = json.dumps(to_json([views, log(events, 1), list(replay(events, 1))]))
    digests = set(re.findall("[0-9a-f]{64}", sent))
    assert digests == {game.commitment, *(view.receipt[-64:] for view in views)}
    seed = json.loads(events[0].data)["seed"]
    assert not {seed, *(event.hash for event in events)} & digests
    # Even the right guess matches nothing, whichever digest is taken for the previous hash or key.
    guesses = {events[-1].digest(previous) for previous in digests} | {events[-1].hash}
    for guess in list(guesses):
        label = f"receipt:{guess}".encode()
        guesses |= {hmac.digest(bytes.fromhex(key), label, "sha256").hex() for key in digests}
        guesses.add(hashlib.sha256(guess.encode()).hexdigest())
    assert not guesses & digests
    proof = hmac.digest(bytes.fromhex(seed), f"receipt:{events[-1].hash}".encode(), "sha256")
    assert proof.hex() in digests
