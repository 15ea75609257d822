-- The paths that a listener's author could read when this version was saved, as JSON. Null in older versions.
ALTER TABLE listener ADD author_reads text;

-- The paths that a listener or job has had. They lead to its runs from before a move.
CREATE TABLE listener_path (
    namespace text COLLATE "C" NOT NULL,
    uuid      uuid NOT NULL,
    path      text COLLATE "C" NOT NULL,
    PRIMARY KEY (namespace, uuid, path)
);

INSERT INTO listener_path SELECT namespace, uuid, path FROM listener UNION SELECT namespace, listener_uuid, pipeline FROM run;

-- A queued run waits for a free call slot, or for its listener to be enabled. It has no due time and no lease, so nothing
-- touches its row until then.
ALTER TABLE run_queue
    ADD event_key text,
    ADD denied    boolean NOT NULL DEFAULT false, -- its author may not read its event
    ADD queued    boolean NOT NULL DEFAULT false,
    ADD forced    boolean NOT NULL DEFAULT false, -- it goes on although its listener is disabled or deleted
    ADD committed boolean NOT NULL DEFAULT false, -- it has changed something, or has got past an outside call
    ADD worked    bigint  NOT NULL DEFAULT 0;     -- nanoseconds in its steps and calls

CREATE INDEX run_queue_queued ON run_queue (namespace, listener_uuid, forced DESC, id) WHERE queued;

ALTER TABLE run
    ADD event_key text,
    ADD denied    boolean NOT NULL DEFAULT false,
    ADD cancelled boolean NOT NULL DEFAULT false,
    ADD committed boolean NOT NULL DEFAULT false,
    ADD worked    bigint;

-- Existing runs go on as they would have: from their checkpoints, and whatever has become of their listeners so far.
UPDATE run SET committed = true WHERE failed AND checkpoint IS NOT NULL;
UPDATE run_queue q SET committed = checkpoint IS NOT NULL, forced = NOT EXISTS (
    SELECT FROM property_live p
    WHERE p.namespace = q.namespace AND p.uuid = q.listener_uuid AND p.enabled AND (p.expires IS NULL OR p.expires > now_ms()));
