package io.propstore.command.store;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.base.Strings;
import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.Tags;
import io.propstore.concurrent.Pages;
import io.propstore.concurrent.Unis;
import io.propstore.database.Sql;
import io.propstore.json.Json;
import io.propstore.path.PathPattern;
import io.propstore.problem.ErrorCode;
import io.propstore.property.PropertyRepository;
import io.propstore.property.PropertyRepository.Position;
import io.propstore.property.Scan;
import io.propstore.property.Scans;
import io.propstore.property.query.JsonField;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.search",
        summary =
                "Answers the envelopes whose value and type contain the given texts in any letter case, in byte order of their paths.",
        parameters = Search.Parameters.class,
        effect = Declare.Effect.READS,
        needs = Declare.Need.READ,
        example =
                "- property.search: {pathFilter: example/**, valueFilter: hello, tags: \"team:blue\", maxResults: 20}")
class Search implements Command<Search.Parameters> {
    private static final int LONGEST_TEXT = 1000;

    @RegisterForReflection
    record Parameters(
            @Param(value = "Where to search; without it, everywhere.", aliases = "keyFilter") @Nullable
            PathPattern pathFilter,

            @Param("Text that the value contains.") @Nullable
            String valueFilter,

            @Param("Text that the type contains.") @Nullable String typeFilter,

            @Param("Tags that it has, with these values.") @Nullable
            Tags tags,

            @Param("How many matches to pass over.") @Nullable
            Long offset,

            @Param(value = "At most so many; without it, all.", min = 1) @Nullable
            Long maxResults) {}

    private final PropertyRepository properties;
    private final Scans scans;
    private final Listings listings;

    Search(PropertyRepository properties, Scans scans, Listings listings) {
        this.properties = properties;
        this.scans = scans;
        this.listings = listings;
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        Scan scan = scan(given, call);
        long offset = requireNonNullElse(given.offset(), 0L);
        Uni<Optional<Position>> start = offset == 0
                ? Unis.of(Optional.of(Position.START))
                : call.store().read(scan.namespace(), () -> properties.afterFirst(scan, offset));
        return start.chain(position -> listings.withRevision(
                scan.namespace(),
                call,
                position.map(found -> scans.pages(
                                call.store(), scan, found, requireNonNullElse(given.maxResults(), Long.MAX_VALUE)))
                        .orElse(Pages.of(List.of()))));
    }

    private static Scan scan(Parameters given, Call call) {
        Scan scan = Scan.of(call.caller()
                .readable(requireNonNullElse(given.pathFilter(), PathPattern.everything(call.namespace()))));
        if (!Strings.isNullOrEmpty(given.valueFilter())) {
            scan = scan.where(valueContains(given.valueFilter()));
        }
        if (!Strings.isNullOrEmpty(given.typeFilter())) {
            String type = regex(limited(given.typeFilter()));
            scan = scan.where(sql -> "type ~ " + sql.bind(type));
        }
        if (given.tags() == null || given.tags().values().isEmpty()) {
            return scan;
        }
        String tags = Json.write(given.tags().values());
        return scan.where(sql -> "CAST(tags AS jsonb) @> CAST(CAST(" + sql.bind(tags) + " AS text) AS jsonb)");
    }

    /** A JSON value also contains what its escapes stand for. */
    private static Function<Sql, String> valueContains(String text) {
        String plain = regex(limited(text));
        String escaped = new String(JsonStringEncoder.getInstance().quoteAsString(text));
        String inJson = escaped.equals(text) ? plain : plain + "|" + regex(escaped);
        return sql ->
                "(value ~ " + sql.bind(plain) + " OR " + JsonField.unescapedValue(sql) + " ~ " + sql.bind(inJson) + ")";
    }

    private static String limited(String text) {
        if (text.length() > LONGEST_TEXT) {
            throw ErrorCode.INVALID_PARAMETER.problem("A text to search for may have " + LONGEST_TEXT + " characters.");
        }
        return text;
    }

    /** Spells out the cases of each letter, since the database's own folding depends on its locale. */
    private static String regex(String text) {
        return text.codePoints().mapToObj(Search::anyCase).collect(Collectors.joining());
    }

    private static String anyCase(int letter) {
        int upper = Character.toUpperCase(letter);
        return IntStream.of(letter, upper, Character.toLowerCase(upper), Character.toTitleCase(letter))
                .distinct()
                .mapToObj("\\U%08X"::formatted)
                .collect(Collectors.joining("", "[", "]"));
    }
}
