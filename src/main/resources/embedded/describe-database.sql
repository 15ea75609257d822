-- Returns the statements that rebuild this database's collations, functions, sequences, tables, indexes and triggers.
-- The steps below 10 come before the rows are copied. Each partition is filled and indexed as a table of its own and
-- then attached, which keeps the names of its indexes.
WITH relation AS (
    SELECT * FROM pg_class WHERE relnamespace = 'public'::regnamespace
), tables AS (
    SELECT * FROM relation WHERE relkind IN ('r', 'p')
), columns AS (
    SELECT * FROM pg_attribute WHERE attrelid IN (SELECT oid FROM tables) AND attnum > 0 AND NOT attisdropped
), statements (step, object, text) AS (
    SELECT 0, oid, format('CREATE COLLATION %s (PROVIDER = %s, LOCALE = %L, DETERMINISTIC = %s)', oid::regcollation,
        CASE collprovider WHEN 'b' THEN 'builtin' WHEN 'i' THEN 'icu' ELSE 'libc' END,
        coalesce(colllocale, collcollate), collisdeterministic::text)
    FROM pg_collation WHERE collnamespace = 'public'::regnamespace
UNION ALL
    SELECT 1, oid, pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND prokind = 'f'
UNION ALL
    SELECT 2, seqrelid, format('CREATE SEQUENCE %s AS %s INCREMENT %s MINVALUE %s MAXVALUE %s START %s CACHE %s %s',
        seqrelid::regclass, seqtypid::regtype, seqincrement, seqmin, seqmax, seqstart, seqcache,
        CASE WHEN seqcycle THEN 'CYCLE' END)
    FROM pg_sequence JOIN relation ON oid = seqrelid
    WHERE NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = seqrelid AND deptype = 'i')
UNION ALL
    SELECT 3, t.oid, format('CREATE TABLE %s (%s) %s %s', t.oid::regclass,
        (SELECT string_agg(concat_ws(' ', quote_ident(attname), format_type(atttypid, atttypmod),
            'STORAGE ' || CASE attstorage WHEN 'p' THEN 'PLAIN' WHEN 'e' THEN 'EXTERNAL' WHEN 'm' THEN 'MAIN' ELSE 'EXTENDED' END,
            'COLLATE ' || nullif(attcollation, 0)::regcollation,
            CASE WHEN attnotnull THEN 'NOT NULL' END,
            'DEFAULT ' || pg_get_expr(adbin, adrelid),
            'GENERATED ' || CASE attidentity WHEN 'a' THEN 'ALWAYS' WHEN 'd' THEN 'BY DEFAULT' END
                || ' AS IDENTITY (SEQUENCE NAME ' || pg_get_serial_sequence(t.oid::regclass::text, attname) || ')'),
            ', ' ORDER BY attnum)
         FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
         WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped),
        'PARTITION BY ' || pg_get_partkeydef(t.oid),
        'WITH (' || array_to_string(reloptions, ', ') || ')')
    FROM tables t
UNION ALL
    SELECT 4, attrelid, format('ALTER TABLE %s ALTER %I SET STATISTICS %s', attrelid::regclass, attname, attstattarget)
    FROM columns WHERE attstattarget >= 0
UNION ALL
    SELECT CASE contype WHEN 'f' THEN 15 ELSE 11 END, oid,
        format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint
    WHERE conrelid IN (SELECT oid FROM tables) AND (contype IN ('p', 'u', 'c') OR (contype = 'f' AND conparentid = 0))
UNION ALL
    -- An invalid index is what an interrupted build has left, and the next build starts afresh.
    SELECT 12, indexrelid, pg_get_indexdef(indexrelid) FROM pg_index
    WHERE indrelid IN (SELECT oid FROM tables) AND indisvalid
        AND indexrelid NOT IN (SELECT conindid FROM pg_constraint WHERE contype IN ('p', 'u'))
UNION ALL
    -- A default partition comes last, since attaching any other would scan it again.
    SELECT CASE bound WHEN 'DEFAULT' THEN 14 ELSE 13 END, oid,
        format('ALTER TABLE %s ATTACH PARTITION %s %s', inhparent::regclass, oid::regclass, bound)
    FROM tables JOIN pg_inherits ON inhrelid = oid, pg_get_expr(relpartbound, oid) AS bound
UNION ALL
    SELECT 16, oid, pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal AND tgparentid = 0
UNION ALL
    SELECT 17, 0, format('SELECT setval(%L, %s)', format('%I.%I', schemaname, sequencename), last_value)
    FROM pg_sequences WHERE schemaname = 'public' AND last_value IS NOT NULL
UNION ALL
    -- FROM CURRENT takes a value as PostgreSQL stores it, so a list needs no other quoting than a number.
    SELECT 18, 0, format('DO %L', format('BEGIN PERFORM set_config(%L, %L, true); ALTER %s SET %s FROM CURRENT; END',
        split_part(setting, '=', 1), substr(setting, strpos(setting, '=') + 1),
        CASE WHEN setrole = 0 THEN 'DATABASE propstore' WHEN setdatabase = 0 THEN 'ROLE propstore'
            ELSE 'ROLE propstore IN DATABASE propstore' END,
        split_part(setting, '=', 1)))
    FROM pg_db_role_setting, unnest(setconfig) AS setting WHERE setrole IN (0, 'propstore'::regrole)
)
SELECT step < 10, text FROM statements ORDER BY step, object, text
