"""The results as SQL views, in each store's dialect. docs/store.md describes their columns.

They read the rows that results.py keeps, which hold no card. `moves` alone reads the log, and
only for games that are over, since a move's text can be a secret while its game runs.
"""

_GAME_ROWS = "p.projection = 'results' AND p.kind = 'game'"

_SQLITE = {
    "games": f"""
        SELECT p.key AS game, json_extract(data, '$.variant') AS variant,
            json_extract(data, '$.started') AS started, json_extract(data, '$.time') AS last_played,
            json_array_length(data, '$.seats') AS seats,
            json_array_length(data, '$.scores') AS rounds,
            json_extract(data, '$.over') AS finished, json_extract(data, '$.fork') AS fork,
            (SELECT group_concat(json_extract(data, '$.players[' || value || ']'), '; ')
                FROM json_each(data, '$.winners')) AS winners
        FROM projections p WHERE {_GAME_ROWS}""",
    "seats": f"""
        SELECT p.key AS game, json_extract(data, '$.variant') AS variant,
            seat.key AS seat, seat.value AS player,
            json_extract(data, '$.totals[' || seat.key || ']') AS total,
            seat.key IN (SELECT value FROM json_each(data, '$.winners')) AS won,
            json_extract(data, '$.teams[' || seat.key || ']') AS team
        FROM projections p, json_each(data, '$.players') seat WHERE {_GAME_ROWS}""",
    "rounds": f"""
        SELECT p.key AS game, json_extract(data, '$.variant') AS variant,
            json_extract(span.value, '$.round') AS round, score.key AS seat,
            json_extract(span.value, '$.players[' || score.key || ']') AS player,
            score.value AS score, json_extract(data, '$.fork') AS fork,
            json_extract(data, '$.teams[' || score.key || ']') AS team
        FROM projections p, json_each(data, '$.spans') span, json_each(span.value, '$.scores') score
        WHERE {_GAME_ROWS} AND score.value IS NOT NULL""",
    "moves": f"""
        SELECT p.key AS game, json_extract(p.data, '$.variant') AS variant,
            json_extract(span.value, '$.round') AS round, e.version,
            json_extract(e.data, '$.seat') AS seat,
            json_extract(span.value, '$.seats[' || json_extract(e.data, '$.seat') || ']') AS player,
            json_extract(e.data, '$.move') AS move, json_extract(e.data, '$.time') AS time
        FROM projections p CROSS JOIN json_each(p.data, '$.spans') span CROSS JOIN events e
        WHERE {_GAME_ROWS} AND json_extract(p.data, '$.over')
            AND e.stream = p.key AND e.type = 'played'
            AND e.version BETWEEN json_extract(span.value, '$.first')
                AND json_extract(span.value, '$.last')""",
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
