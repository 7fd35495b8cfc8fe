"""Verify Cardgolf records with the standard library alone, following docs/record.md.

    python verify.py RECORD [RECEIPT]...

It checks the hashes, the fields, the seed, every shuffle, where every card came from, and the
receipts. It knows no game, so the rules are for `cardgolf audit` to check. Exit status: 0 no fault,
1 a fault, 2 a file or a receipt that cannot be read.
"""

import hashlib
import hmac
import json
import re
import sys
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import Any


def require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def canonical(value: Any) -> str:
    """RFC 8785, for the numbers that a record may hold."""
    if isinstance(value, dict):
        keys = sorted(value, key=lambda key: key.encode("utf-16-be"))
        return "{" + ",".join(f"{canonical(key)}:{canonical(value[key])}" for key in keys) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(canonical, value)) + "]"
    if isinstance(value, float):
        return format(Decimal(repr(value)), "f" if abs(value) >= 1e-6 else "e")
    require(not isinstance(value, str) or "\0" not in value, "text holds NUL")
    return json.dumps(value, ensure_ascii=False)


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def mac(key: bytes, text: str) -> bytes:
    return hmac.digest(key, text.encode(), "sha256")


def shuffle(key: bytes, cards: list[str], round: int, number: int, stack: list[str]) -> list[str]:
    def words() -> Iterator[int]:
        for block in count():
            digest = mac(key, f"{round}:{number}:{block}")
            yield from (int.from_bytes(digest[at : at + 2], "big") for at in range(0, 32, 2))

    require(len(cards) <= 65536, "too many cards to shuffle")
    pile, stream = sorted(cards), words()
    for card in stack:
        pile.remove(card)
    for last in range(len(pile) - 1, 0, -1):
        pick = next(word for word in stream if word < 65536 - 65536 % (last + 1)) % (last + 1)
        pile[last], pile[pick] = pile[pick], pile[last]
    return pile + stack[::-1]


def check_fields(kind: str, data: dict[str, Any], seats: int) -> None:
    """What a reader of the record will take for granted."""

    def are_seats(numbers: list[Any]) -> bool:
        return all(type(number) is int and 0 <= number < seats for number in numbers)

    shaped = re.fullmatch(r"\d{4}-\d\d-\d\dT([01]\d|2[0-3]):\d\d:\d\dZ", data["time"], re.ASCII)
    require(shaped and datetime.fromisoformat(data["time"]), "the time is not a time")
    text, text_or_null = (str,), (str, type(None))
    types: dict[str, tuple[type, ...]] = {"effects": (list,)}
    if kind == "started":
        types |= {"variant": text, "title": text, "rules": (int,), "seeded": (bool,)}
        types |= {"options": (dict,), "seats": (list,), "stack": (list,)}
        require(data["goal"] in ("low", "high"), "an unknown goal")
        require(all(type(name) in text_or_null for name in data["seats"]), "a name is not text")
        teams = data.get("teams", [0] * seats)
        require(len(teams) == seats and are_seats(teams), "the teams are not one for each seat")
        require(type(data.get("starting_total", 0)) in (int, float), "a total is not a number")
        if (fork := data["fork"]) is not None:
            sound = type(fork["version"]) is int and fork["version"] > 0
            require(sound and re.fullmatch("[0-9a-f]{16}", fork["game"]), "the fork names no game")
    else:
        require(are_seats([data["seat"]]), "there is no such seat")
        types |= {"move": text} if kind == "played" else {}
        if kind == "seated":
            leaves = data["entropy"] is None and not data["effects"]
            types |= {"name": text_or_null if leaves else text, "entropy": text_or_null}
    for field, allowed in types.items():
        require(type(data[field]) in allowed, f"`{field}` is of the wrong type")
    for effect in data["effects"]:
        if effect["kind"] == "scored":
            numbers = [type(score) in (int, float) for score in effect["scores"]]
            require(numbers == [True] * seats, "the scores are not a number for each seat")
        if effect["kind"] == "awarded":
            require(type(effect["points"]) in (int, float), "an award is not a number")
            require(effect["seats"] and are_seats(effect["seats"]), "an award is not for seats")
        if effect["kind"] in ("ended", "won"):
            winners = effect["winners"] if effect["kind"] == "ended" else [effect["seat"]]
            require(type(winners) is list and are_seats(winners), "the winners are not seats")


class Table:
    """Where the cards lie."""

    def __init__(self, start: dict[str, Any]) -> None:
        require(
            start["format"] in (1, 2, 3) and start["shuffle"] == 1, "an unknown format or shuffle"
        )
        require(re.fullmatch("[0-9a-f]{64}", start["seed"]), "the seed is not 64 hex digits")
        self.start, self.seed, self.label = start, bytes.fromhex(start["seed"]), "shuffle"
        require(mac(self.seed, "commitment").hex() == start["commitment"], "the wrong seed")
        seats = [f"/{seat}" for seat in range(len(start["seats"]))]
        self.kinds = {
            zone["name"] + seat: zone["kind"]
            for zone in start["zones"]
            for seat in (seats if zone["each_seat"] else [""])
        }
        self.gapped = {z["name"] for z in start["zones"] if z.get("gaps") and start["format"] > 1}
        held = [z for z in start["zones"] if z["each_seat"] and z["kind"] in ("grid", "hand")]
        self.scored = [zone["name"] + seat for zone in held[:1] for seat in seats]
        self.zones: dict[str, list[str]] = {}
        self.round = self.reshuffles = self.showdowns = 0
        self.over = self.closed = False
        self.awarded: list[float] = []

    def find(self, zone: str, slot: int | None, face: str) -> int:
        cards = self.zones[zone]
        index = (len(cards) if slot is None else slot) - 1
        if self.kinds[zone] == "hand" and face in cards:
            index = cards.index(face)
        there = face and index >= 0 and cards[index : index + 1] == [face]
        require(there, f"{face} is not there in {zone}")
        return index

    def move(self, face: str, effect: dict[str, Any]) -> None:
        source, target = self.zones[effect["source"]], self.zones[effect["target"]]
        left = self.find(effect["source"], effect.get("source_slot"), face)
        source[left : left + 1] = [""] if effect["source"].split("/")[0] in self.gapped else []
        entered = effect.get("target_slot", len(target) + 1) - 1
        if effect["target"].split("/")[0] in self.gapped and entered < len(target):
            require(target.pop(entered) == "", "a card is put where one lies")
        target.insert(entered, face)

    def mix(self, zone: str, cards: list[str], recorded: list[str]) -> None:
        stack = self.start["stack"] if (self.round, self.reshuffles) == (1, 0) else []
        pile = shuffle(mac(self.seed, self.label), cards, self.round, self.reshuffles, stack)
        require(pile == recorded, "a shuffle is not the seed's")
        self.zones[zone] = pile

    def score(self, effect: dict[str, Any]) -> None:
        self.showdowns += 1
        require(effect["round"] == self.round == self.showdowns, "a showdown out of turn")
        require(not self.closed or effect["scores"] == self.awarded, "the awards do not add up")
        for seat, zone in enumerate(self.scored):
            shown, held = effect["cards"][seat], self.zones[zone]
            if self.kinds[zone] == "hand":
                shown, held = sorted(shown), sorted(held)
            stays_hidden = self.closed and not shown
            require(stays_hidden or shown == held, f"other cards are scored than lie in {zone}")

    def apply(self, effect: dict[str, Any], format: int) -> None:
        is_new = (
            effect["kind"] in ("awarded", "closed", "told", "won") or effect.get("winners") == []
        )
        require(format > 2 or not is_new, f"format {format} has no such effect")
        match effect["kind"]:
            case "dealt":
                require(effect["round"] - 1 == self.round == self.showdowns, "a deal out of turn")
                self.round, self.reshuffles = self.round + 1, 0
                self.zones = {zone: [] for zone in self.kinds}
                self.closed, self.awarded = False, [0] * len(self.start["seats"])
                self.mix("stock", self.start["pack"], effect["cards"])
            case "shuffled":
                self.reshuffles += 1
                self.mix(effect["zone"], self.zones[effect["zone"]], effect["cards"])
            case "moved":
                for face in effect["cards"]:
                    self.move(face, effect)
            case "exchanged":
                halves = effect["there"], effect["back"]
                places = [self.find(h["source"], h.get("source_slot"), *h["cards"]) for h in halves]
                for leaving, index, arriving in zip(halves, places, halves[::-1], strict=True):
                    require(arriving["target"] == leaving["source"], "an exchange does not meet")
                    self.zones[leaving["source"]][index] = arriving["cards"][0]
            case "shown":
                for n, face in enumerate(effect["cards"]):
                    self.find(effect["zone"], effect["slots"][n] if effect["slots"] else None, face)
            case "scored":
                self.score(effect)
            case "awarded":
                require(self.round > self.showdowns, "an award outside a round")
                for seat in effect["seats"]:
                    self.awarded[seat] += effect["points"]
            case "closed":
                self.closed = True
            case "ended":
                self.over = True
            case kind:
                require(kind in ("hidden", "turned", "noted", "told", "won"), "an unknown effect")


def verify(game: str, events: list[dict[str, Any]], receipts: list[str]) -> tuple[bool, str]:
    """Whether one game holds, and a line that says what was found."""
    version, previous, unmatched = 1, "", set(receipts)
    try:
        require(events, "the game is missing")
        table = Table(events[0]["data"])
        for version, event in enumerate(events, 1):
            hashed = {key: event[key] for key in ("data", "stream", "type", "version")}
            previous, data = sha256(canonical(hashed | {"previous": previous})), event["data"]
            require(event["version"] == version and event["hash"] == previous, "the chain breaks")
            types = ("started",) if version == 1 else ("seated", "played", "resigned")
            require(event["type"] in types and not table.over, "no such event can stand here")
            check_fields(event["type"], data, len(table.start["seats"]))
            if event["type"] == "seated" and data["entropy"] is not None:
                require(not table.round, "entropy after the deal")
                table.label += ":" + sha256(data["entropy"])
            if event["type"] == "seated" and data["name"] is None:
                require(not table.round, "a seat opens after the deal")
            format = data.get("format", table.start["format"])
            require(type(format) is int and 1 <= format <= 3, "an unknown format")
            for effect in data["effects"]:
                table.apply(effect, format)
            unmatched.discard(f"{game}:{version}:{mac(table.seed, f'receipt:{previous}').hex()}")
        if unmatched:
            version = min(int(receipt.split(":")[1]) for receipt in unmatched)
            raise ValueError("a receipt vouches for another record")
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        cause = error if type(error) is ValueError else f"a malformed event ({error!r})"
        return False, f"FAULT at version {version}: {cause}"
    doubts = [key for key in ("seeded", "stack", "fork") if table.start.get(key)]
    doubts += ["unfinished"] * (not table.over) + ["no receipt"] * (not receipts)
    found = f"no fault in {version} events; commitment {table.start['commitment']}"
    return True, found + "".join(f"; {doubt}" for doubt in doubts)


def read(path: str) -> dict[str, list[dict[str, Any]]]:
    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        require(len(dict(pairs)) == len(pairs), "a key stands twice")
        return dict(pairs)

    def number(text: str) -> float:
        require(abs(value := float(text)) < 2**53, f"{text[:20]} is not a number of a record")
        return int(value) if value.is_integer() else value

    decoder = json.JSONDecoder(
        object_pairs_hook=fields, parse_int=number, parse_float=number, parse_constant=number
    )
    raw = Path(path).read_bytes()
    games: dict[str, list[dict[str, Any]]] = {}
    for at, line in enumerate(re.split("\r\n?|\n", raw.decode(json.detect_encoding(raw))), 1):
        try:
            if text := line.strip("\ufeff \t"):
                require(text[0] != "[", "it is a JSON array, and a record has one event a line")
                event = decoder.decode(text)
                require(re.fullmatch("[0-9a-f]{16}", event["stream"]), "not a game's id")
                games.setdefault(event["stream"], []).append(event)
        except (LookupError, RecursionError, TypeError, ValueError) as error:
            raise ValueError(f"line {at} is not an event ({error})") from error
    require(games, "it holds no record")
    return games


def main(path: str, *receipts: str) -> int:
    try:
        games = read(path)
        for receipt in receipts:
            shape = "[0-9a-f]{16}:[1-9][0-9]*:[0-9a-f]{64}"
            require(re.fullmatch(shape, receipt), f"{receipt!r} is not a receipt")
            games.setdefault(receipt[:16], [])
    except (OSError, ValueError) as error:
        print(f"{path}: {error}", file=sys.stderr)
        return 2
    status = 0
    for game, events in games.items():
        holds, found = verify(game, events, [r for r in receipts if r.startswith(game)])
        print(f"{game}: {ascii(found)[1:-1]}")  # a record's text must not reach a terminal raw
        status |= not holds
    return status


if __name__ == "__main__":
    if len(sys.argv) < 2:
        print(__doc__, file=sys.stderr)
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else 2)
