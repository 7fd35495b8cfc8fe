"""`--csv`: rows that a spreadsheet opens rightly."""

import codecs
import csv
import re
import sys
from collections.abc import Iterable, Sequence

import click

# Much of Europe's Excel starts a cell at each semicolon, in quotes or not.
_BEFORE_A_FORMULA = re.compile(r"""(?:^|[;\t\r\n])[\s"]*(?=[-=+@－＝＋＠])""")
_NUMBER = re.compile(r"[0-9]+(?:[eE][0-9]+)?")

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
    """A list is of numbers. Only the last column may have one, or more could be joined to it."""
    if isinstance(value, list):
        return re.sub("^-", "'-", "; ".join(map(str, value)))
    if isinstance(value, str):
        return f"'{value}" if _NUMBER.fullmatch(value) else _BEFORE_A_FORMULA.sub(r"\g<0>'", value)
    return int(value) if isinstance(value, bool) else value
