-- Names are compared bytewise, as in SQLite, whatever the database's locale.
CREATE TABLE events (
    position bigint PRIMARY KEY,
    stream text COLLATE "C" NOT NULL,
    version bigint NOT NULL,
    type text NOT NULL,
    data text NOT NULL,  -- not jsonb, which would rewrite the text that was hashed
    hash text NOT NULL,
    UNIQUE (stream, version)
);

-- A sequence's values commit out of order, so a follower could pass an event for good. Instead,
-- writers take turns from here until their commit, and each takes the next position.
CREATE FUNCTION events_order() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(1667329636, 0);  -- "card" in ASCII
    NEW.position := (SELECT coalesce(max(position), 0) + 1 FROM events);
    NOTIFY cardgolf;
    RETURN NEW;
END $$;
CREATE TRIGGER events_order BEFORE INSERT ON events
    FOR EACH ROW EXECUTE FUNCTION events_order();

CREATE FUNCTION events_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE 'events are append-only';
END $$;
CREATE TRIGGER events_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION events_refuse();

CREATE TABLE projections (
    projection text COLLATE "C",
    kind text COLLATE "C",
    key text COLLATE "C",
    position bigint,
    data text,
    PRIMARY KEY (projection, kind, key)
);
CREATE INDEX ON projections (projection, kind, position, key);

CREATE TABLE checkpoints (projection text PRIMARY KEY, version bigint, position bigint);

CREATE TABLE eventstore (format integer);
