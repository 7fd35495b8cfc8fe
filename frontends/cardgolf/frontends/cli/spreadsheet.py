"""`--csv`: rows that a spreadsheet opens rightly."""

import codecs
import csv
import sys
from collections.abc import Iterable, Sequence

import click

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")

csv_flag = click.option("--csv", "as_csv", is_flag=True, help="Report as CSV, for a spreadsheet.")


def check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv, not both.")


def show_csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Without a byte-order mark, Excel would read the UTF-8 as the system's own code page."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(sys.stdout.buffer))
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)
    sys.stdout.buffer.flush()


def _cell(value: object) -> object:
    if isinstance(value, str) and value.startswith(_STARTS_A_FORMULA):
        return f"'{value}"
    return int(value) if isinstance(value, bool) else value
