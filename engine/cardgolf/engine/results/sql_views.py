"""The results as SQL views, in each store's dialect. docs/store.md describes their columns.

They read the rows that results.py keeps, which hold no card. `moves` alone reads the log, and
only for games that are over, since a move's text can be a secret while its game runs.
"""

_GAME_ROWS = "p.projection = 'results' AND p.kind = 'game'"


def _select(rest: str, **columns: str) -> str:
    """Each column is its type and its value. Without a type, `seat = '0'` would find nothing."""
    typed = ((name, *column.split(" ", 1)) for name, column in columns.items())
    listed = ", ".join(f"CAST({value} AS {type}) AS {name}" for name, type, value in typed)
    return f"SELECT {listed} {rest}"


_SQLITE = {
    "games": _select(
        f"FROM projections p WHERE {_GAME_ROWS}",
        game="TEXT p.key",
        variant="TEXT json_extract(data, '$.variant')",
        started="TEXT json_extract(data, '$.started')",
        last_played="TEXT json_extract(data, '$.time')",
        seats="INTEGER json_array_length(data, '$.seats')",
        rounds="INTEGER json_array_length(data, '$.scores')",
        finished="INTEGER json_extract(data, '$.over')",
        fork="INTEGER json_extract(data, '$.fork')",
        winners="""TEXT (SELECT group_concat(json_extract(data, '$.players[' || value || ']'), '; ')
            FROM json_each(data, '$.winners'))""",
    ),
    "seats": _select(
        f"FROM projections p, json_each(data, '$.players') seat WHERE {_GAME_ROWS}",
        game="TEXT p.key",
        variant="TEXT json_extract(data, '$.variant')",
        seat="INTEGER seat.key",
        player="TEXT seat.value",
        total="NUMERIC json_extract(data, '$.totals[' || seat.key || ']')",
        won="INTEGER seat.key IN (SELECT value FROM json_each(data, '$.winners'))",
        team="INTEGER json_extract(data, '$.teams[' || seat.key || ']')",
    ),
    "rounds": _select(
        f"""FROM projections p, json_each(data, '$.spans') span,
            json_each(span.value, '$.scores') score
        WHERE {_GAME_ROWS} AND score.value IS NOT NULL""",
        game="TEXT p.key",
        variant="TEXT json_extract(data, '$.variant')",
        round="INTEGER json_extract(span.value, '$.round')",
        seat="INTEGER score.key",
        player="TEXT json_extract(span.value, '$.players[' || score.key || ']')",
        score="NUMERIC score.value",
        fork="INTEGER json_extract(data, '$.fork')",
        team="INTEGER json_extract(data, '$.teams[' || score.key || ']')",
    ),
    "moves": _select(
        f"""FROM projections p CROSS JOIN json_each(p.data, '$.spans') span CROSS JOIN events e
        WHERE {_GAME_ROWS} AND json_extract(p.data, '$.over')
            AND e.stream = p.key AND e.type = 'played'
            AND e.version BETWEEN json_extract(span.value, '$.first')
                AND json_extract(span.value, '$.last')""",
        game="TEXT p.key",
        variant="TEXT json_extract(p.data, '$.variant')",
        round="INTEGER json_extract(span.value, '$.round')",
        version="INTEGER e.version",
        seat="INTEGER json_extract(e.data, '$.seat')",
        player="TEXT json_extract(span.value, '$.seats[' || json_extract(e.data, '$.seat') || ']')",
        move="TEXT json_extract(e.data, '$.move')",
        time="TEXT json_extract(e.data, '$.time')",
    ),
}

_GAMES = """projections p, json_to_record(p.data::json) AS g (variant text, started text, time text,
    seats text[], totals float8[], scores json, winners int[], "over" bool, fork bool,
    teams int[], players text[], spans json)"""
_SPANS = """json_to_recordset(g.spans)
    AS span (round int, first int, last int, seats text[], scores float8[], players text[])"""

_POSTGRES = {
    "games": f"""
        SELECT p.key AS game, variant, started, time AS last_played, cardinality(seats) AS seats,
            json_array_length(scores) AS rounds, g.over AS finished, fork,
            (SELECT string_agg(g.players[seat + 1], '; ') FROM unnest(winners) seat) AS winners
        FROM {_GAMES} WHERE {_GAME_ROWS}""",
    "seats": f"""
        SELECT p.key AS game, variant, n - 1 AS seat, players[n] AS player, totals[n] AS total,
            n - 1 = ANY (winners) AS won, teams[n] AS team
        FROM {_GAMES}, generate_subscripts(seats, 1) n WHERE {_GAME_ROWS}""",
    "rounds": f"""
        SELECT p.key AS game, variant, round, n - 1 AS seat, span.players[n] AS player,
            span.scores[n] AS score, fork, teams[n] AS team
        FROM {_GAMES}, {_SPANS}, generate_subscripts(span.scores, 1) n
        WHERE {_GAME_ROWS} AND span.scores[n] IS NOT NULL""",
    "moves": f"""
        SELECT p.key AS game, variant, round, e.version, m.seat, span.seats[m.seat + 1] AS player,
            m.move, m.time
        FROM {_GAMES}, {_SPANS}, events e,
            json_to_record(e.data::json) AS m (seat int, move text, time text)
        WHERE {_GAME_ROWS} AND g.over AND e.stream = p.key AND e.type = 'played'
            AND e.version BETWEEN span.first AND span.last""",
}

VIEWS = {"SQLite": _SQLITE, "PostgreSQL": _POSTGRES}
