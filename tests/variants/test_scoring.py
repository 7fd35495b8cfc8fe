import csv
from pathlib import Path

import pytest

with Path(__file__).with_name("scoring-cases.tsv").open() as file:
    CASES = [row[:4] for row in csv.reader(file, delimiter="\t")][1:]
CASES += [
    ["golf4", "jokers=4 joker_pair=-4", "JK JK JK JK", "-6"],
    ["golf4", "court=12 two=-2", "JS 2H 3D QC", "25"],
    ["golf6", "joker_pair=-4", "JK 3H 4D JK 3C 5C", "5"],
    ["golf6", "preset=classic", "AS KH 3D JC 2C 3C", "9"],
    ["golf6", "court=15 preset=classic", "AS KH 3D JC 2C 3C", "14"],
    ["golf9", "", "4S 4H 4D 5H 6C 7D AD AS KD", "32"],
    ["golf9", "rows=true", "4S 4H 4D 5H 6C 7D AD AS KD", "20"],
    ["golf9", "rows=true", "4S 4H 4D 4C 6C 7D 4S AS JK", "12"],
    ["cambio", "", "5S 5H QD AC", "21"],
    ["schwimmen", "", "7S 7H 7D", "30.5"],
]


@pytest.mark.parametrize(("variant", "options", "cards", "value"), CASES)
def test_a_hand_has_its_value(cli, variant, options, cards, value):
    flags = [word for option in options.split() for word in ("--option", option)]
    assert cli("score", variant, *cards.split(), *flags).stdout.splitlines()[0] == value
