-- The user's rights to read, as JSON, when the checkpoint or answer was stored. A repeat gets it only while they hold.
ALTER TABLE idempotency ADD COLUMN rights text;
