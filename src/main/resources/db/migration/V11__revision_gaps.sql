-- A restored database lacks the commits after its backup, and clients still hold their revisions as ETags and cursors.
-- So a restore moves every head past them, which leaves a gap in the log. Each gap is two elements: the last revision
-- before it, and the head after it. No event has a revision above the first and up to the second.
ALTER TABLE namespace ADD gaps bigint[] NOT NULL DEFAULT '{}';

-- The new head is the time in microseconds. No namespace commits a million events a second, so this is past every
-- revision given out, also after an earlier restore of the same backup. It stays exact in JavaScript until 2255.
CREATE FUNCTION skip_lost_revisions() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    resume bigint;
BEGIN
    -- A replica that outlived the restore must still find the heads as they were restored.
    PERFORM note_server_start();
    LOCK TABLE namespace IN EXCLUSIVE MODE;
    SELECT greatest((extract(epoch FROM clock_timestamp()) * 1000000)::bigint, max(greatest(revision, log_capacity)) + 1000000)
    INTO resume FROM namespace;
    UPDATE namespace SET gaps = gaps || ARRAY[revision, resume], revision = resume, log_capacity = resume;
    UPDATE access_version SET version = greatest(version + 1, resume);
    PERFORM setval('run_id', greatest(nextval('run_id'), resume));
END $$;

-- The lost commits may have created a namespace of the same name, so a new one also starts after the last gap.
CREATE FUNCTION start_after_lost_revisions() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    resume bigint := (SELECT gaps[cardinality(gaps)] FROM namespace WHERE name = 'main');
BEGIN
    IF resume IS NOT NULL THEN
        NEW.gaps := ARRAY[0, resume];
        NEW.revision := resume;
        NEW.log_capacity := resume;
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER start_after_lost_revisions BEFORE INSERT ON namespace
    FOR EACH ROW EXECUTE FUNCTION start_after_lost_revisions();

-- The number of events after one revision and up to a head.
CREATE FUNCTION events_after(after bigint, revision bigint, gaps bigint[]) RETURNS bigint LANGUAGE sql IMMUTABLE
    RETURN revision - after - (
        SELECT coalesce(sum(greatest(gaps[i + 1] - greatest(gaps[i], after), 0)), 0)
        FROM generate_series(1, cardinality(gaps), 2) AS i);

-- This table is how a restore is noted in a database that does not have the function yet.
DO $$
BEGIN
    IF to_regclass('pending_restore') IS NOT NULL THEN
        PERFORM skip_lost_revisions();
        DROP TABLE pending_restore;
    END IF;
END $$;
