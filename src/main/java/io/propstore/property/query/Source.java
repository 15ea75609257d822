package io.propstore.property.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.propstore.path.PathPattern;
import io.propstore.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One entry of {@code from}: the properties of a pattern as a table, whose columns are the envelope's fields. */
record Source(PathPattern pattern, String alias) {
    private static final int MOST = 8;
    private static final String UNNAMED = "property";
    private static final String ROOT = "'/pipeforce/' || namespace || '/' || ";

    /** A pattern, in double quotes if it holds a comma, and perhaps its alias. */
    private static final Pattern ENTRY =
            Pattern.compile("(?is)\\s*(?:\"((?:[^\"]|\"\")+)\"|([^,]*?))(?:\\s+as\\s+([a-z_]\\w{0,40}))?\\s*(,|$)");

    /** What is far more likely SQL than part of a path: a space after a wildcard or a quote, or a join. */
    private static final Pattern STRAY_SQL = Pattern.compile(
            "(?is)\\*[^/\\s]*\\s|^\".*\"\\s|\\s(?:cross|natural|inner|left|right|full|outer|as\\s+\\w+)\\s+join\\s|\\sjoin\\s.*\\son\\s.*=");

    /** The SQL for each field, over the table {@code property}. */
    static final Map<String, String> FIELDS = ImmutableMap.<String, String>builder()
            .put("path", ROOT + "path")
            .put("key", ROOT + "path")
            .put("uuid", "uuid::text")
            .put("value", "value")
            .put("defaultValue", "default_value")
            .put("type", "type")
            .put("created", "created")
            .put("updated", "updated")
            .put("timeToLive", "time_to_live::text::numeric")
            .put("locked", "lock IS NOT NULL AND (lock_until IS NULL OR lock_until > now_ms())")
            .put("trashed", "false")
            .put("revision", "revision")
            .put("tags", "coalesce(tags, '{}')::jsonb")
            .put("schema", ROOT + "schema")
            .put("enabled", "CASE WHEN author IS NOT NULL AND type ~* '^[^;]*yaml[[:space:]]*;' THEN enabled END")
            .put("author", "author")
            .buildOrThrow();

    static List<Source> parse(String from, String namespace) {
        List<Source> sources = new ArrayList<>();
        Matcher entry = ENTRY.matcher(from);
        do {
            if (sources.size() == MOST || !entry.find()) {
                throw Query.invalid("'from' may name up to " + MOST + " patterns.");
            }
            String pattern = entry.group(1) == null
                    ? unquoted(requireNonNull(entry.group(2)))
                    : entry.group(1).replace("\"\"", "\"");
            String alias = Ascii.toLowerCase(requireNonNullElse(entry.group(3), UNNAMED));
            if (sources.stream().anyMatch(source -> source.alias.equals(alias))) {
                throw Query.invalid(
                        "Each pattern in 'from' needs a name of its own, as in: shop/order/* as o, shop/customer/* as c.");
            }
            sources.add(new Source(PathPattern.parse(pattern, namespace), alias));
        } while (!requireNonNull(entry.group(4)).isEmpty());
        if (sources.stream()
                        .map(source -> source.pattern.namespace())
                        .distinct()
                        .count()
                > 1) {
            throw Query.invalid("The patterns in 'from' must be in one namespace.");
        }
        return sources;
    }

    private static String unquoted(String pattern) {
        if (STRAY_SQL.matcher(pattern).find()) {
            throw Query.invalid(
                    "In 'from', " + Problem.quote(pattern) + " is not one pattern. Name each pattern with"
                            + " 'as' and separate them by commas, as in: shop/order/* as o, shop/customer/* as c. A join's"
                            + " condition goes into 'where'. If the paths do have these spaces, put the pattern in double quotes.");
        }
        return pattern;
    }

    /** The field that a name stands for, in any letter case. */
    static Optional<String> field(String name) {
        return FIELDS.keySet().stream()
                .filter(field -> Ascii.equalsIgnoreCase(field, name))
                .findFirst();
    }

    String column(String field) {
        return name() + ".\"" + field + "\"";
    }

    /**
     * The table of the rows that meet a condition. {@code OFFSET 0} keeps the planner from moving the user's conditions
     * inside, where they could fail on, and so tell of, a row that the user may not read.
     */
    String table(String condition) {
        String columns = FIELDS.entrySet().stream()
                .map(field -> field.getValue() + " AS \"" + field.getKey() + "\"")
                .collect(joining(", "));
        return "LATERAL (SELECT " + columns + " FROM property_live AS \"#\" WHERE " + condition
                + " ORDER BY \"#\".path OFFSET 0) AS " + name();
    }

    private String name() {
        return "\"" + alias + "\"";
    }
}
