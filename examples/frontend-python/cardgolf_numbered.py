"""A whole frontend, and a command plugin: `cardgolf numbered scat` plays any game by number."""

import click

from cardgolf.engine import hookimpl


@click.command()
@click.argument("variant")
def numbered(variant: str) -> None:
    """Play against bots, picking each move from a numbered list."""
    from cardgolf.engine.games import Host  # every command loads this module: keep that quick

    with Host() as host:  # the store that --db or CARDGOLF_DB names
        bots = ["bot:medium"] * (host.plugins.variant(variant).players[0] - 1)
        game, rounds = host.start(variant, ["Player", *bots]), 0
        while True:
            view = host.view(game, seat=0)
            click.echo(" ".join(view.last.told))
            for result in view.results[rounds:]:
                for player, reason in zip(view.players, result.reasons, strict=True):
                    click.echo(f"  {player.label}: {reason}")
            rounds = len(view.results)
            if view.over:
                break
            if game.bot_to_move:
                game = host.play_bots(game.id, limit=1)
                continue
            for zone in view.zones:
                owner = "" if zone.seat is None else f"{view.players[zone.seat].label}'s "
                if cards := zone.cards[-1:] if zone.kind == "pile" else zone.cards:
                    click.echo(f"  {owner}{zone.label}: {' '.join(c or '??' for c in cards)}")
            for number, offer in enumerate(view.offers, 1):
                click.echo(f"{number:>3}. {offer.label}")
            prompt = f"{view.status} {view.prompt}".strip()
            picked = click.prompt(prompt, type=click.IntRange(1, len(view.offers)))
            game = host.move(game.id, 0, view.offers[picked - 1].move, view.version)
        click.echo(f"Receipt: {view.receipt}")


@hookimpl
def commands() -> list[click.Command]:
    return [numbered]
