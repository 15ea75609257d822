-- Queries fold letter case by this collation, because paths have the collation C and the database may have it too, and C
-- knows only ASCII. It copies the first of these that the server has. No index depends on it.
DO $$
DECLARE
    model text;
BEGIN
    FOREACH model IN ARRAY ARRAY['pg_c_utf8', 'C.utf8', 'C.UTF-8', 'en_US.utf8', 'en_US.UTF-8', 'und-x-icu', 'C'] LOOP
        BEGIN
            EXECUTE format('CREATE COLLATION unicode_case FROM pg_catalog.%I', model);
            RETURN;
        EXCEPTION WHEN undefined_object OR invalid_parameter_value OR feature_not_supported THEN
            NULL; -- The server was built or installed without it.
        END;
    END LOOP;
END $$;
