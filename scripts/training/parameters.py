"""What the training commands share: their arguments, and how they print a result."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean, stdev

import click

from cardgolf.engine import Plugins, Refusal, Rules

from .tables import blank

THUMB_PLAYS = ("golf4", "golf6", "scat")
WEIGHTS = click.Path(exists=True, dir_okay=False, path_type=Path)
SEED = click.IntRange(0, 2**32 - 1)


def rules_of(variant: str, players: int, options: Mapping[str, str]) -> Rules:
    """Rules under which a network can play."""
    try:
        rules = Plugins().rules(variant, players, options)
        blank(rules)
    except (Refusal, ValueError) as error:
        raise click.UsageError(str(error)) from error
    return rules


def interval(samples: Sequence[float], style: str = ".3f") -> str:
    """The mean, with its 95% interval."""
    return f"{fmean(samples):{style}} ± {1.96 * stdev(samples) / len(samples) ** 0.5:{style}}"
