"""Check the review against many games: luck should average zero, and points lost rank the bots.

python scripts/luck.py VARIANT GAMES BOT BOT
"""

import sys
from statistics import pstdev

from cardgolf.engine.games import Host
from cardgolf.frontends.bots.intervals import Ratio
from cardgolf.frontends.review.review import PlayerReview, review


def main(variant: str, games: int, bots: list[str]) -> None:
    played: list[list[PlayerReview]] = [[] for _ in bots]
    with Host(":memory:") as host:
        length = "lives" if hasattr(host.plugins.rules(variant).options, "lives") else "rounds"
        for number in range(games):
            order = [(seat + number) % len(bots) for seat in range(len(bots))]
            seats = [f"bot:{bots[bot]}" for bot in order]
            game = host.play_bots(host.start(variant, seats, {length: 1}, f"luck/{number}").id)
            found = review(list(host.store.read(game.id)), host.plugins)
            for bot, player in zip(order, found.players, strict=True):
                played[bot].append(player)
    for name, players in zip(bots, played, strict=True):
        figures = [f"{part} {mean(players, part)}" for part in ("margin", "luck", "lost")]
        unexplained = pstdev(p.rest for p in players) / pstdev(p.margin for p in players)
        print(variant, name, *figures, f"variance explained {1 - unexplained**2:.0%}", sep="  ")


def mean(players: list[PlayerReview], part: str) -> str:
    ratio = Ratio()
    for player in players:
        ratio.add(getattr(player, part), 1)
    low, _ = ratio.interval() or (0, 0)
    return f"{ratio.mean:+.3f} ± {ratio.mean - low:.3f}"


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3:])
