package io.propstore.expression;

import com.fasterxml.jackson.databind.JsonNode;
import io.propstore.concurrent.Pages;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import io.propstore.property.Actor;
import io.propstore.property.Property;
import io.propstore.property.Scan;
import io.propstore.property.Scans;
import io.smallrye.mutiny.Uni;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names that an expression can use, and for whom and within what budget it is evaluated. It is immutable. */
public final class Scope {
    /** The one name that no field of the data can hide, so that data cannot pose as the pipeline's own variables. */
    private static final String VARS = "vars";

    private record Name(
            String name, Binding binding, @Nullable Name outer) {}

    /** The item that a selection or projection has come to, or the record whose fields are in scope. */
    private record Item(JsonNode value, @Nullable Item outer) {}

    private final Actor actor;
    private final Budget budget;
    private final Scans scans;
    private final @Nullable Name names;
    private final @Nullable Item item;

    Scope(Actor actor, Budget budget, Scans scans) {
        this(actor, budget, scans, null, null);
    }

    private Scope(Actor actor, Budget budget, Scans scans, @Nullable Name names, @Nullable Item item) {
        this.actor = actor;
        this.budget = budget;
        this.scans = scans;
        this.names = names;
        this.item = item;
    }

    /** With a name that hides any earlier one of the same spelling. */
    public Scope with(String name, JsonNode value) {
        return with(name, scope -> value);
    }

    /** With a name whose meaning is asked for at each use. */
    public Scope with(String name, Binding binding) {
        return new Scope(actor, budget, scans, new Name(name, binding, names), item);
    }

    /** With a record as {@code #this}. Its fields hide every name but {@code vars}; a field that it lacks is null. */
    public Scope withFields(JsonNode record) {
        return new Scope(actor, budget, scans, names, new Item(record, item));
    }

    public Actor actor() {
        return actor;
    }

    /** The actor as grants see it during a command, for a function that does what that command does. */
    public Actor actorUsing(String command) {
        return actor.as(actor.caller().using(command));
    }

    public Budget budget() {
        return budget;
    }

    /** Waits for the store. It never gives up, since that would leave a statement running in the run's transaction. */
    public <T> T await(Uni<T> answer) {
        budget.checkTime();
        return answer.await().indefinitely();
    }

    /** Goes through properties a page at a time, for as long as the visitor answers true. */
    public void scan(Scan scan, Predicate<Property> visitor) {
        Pages<Property> pages = scans.pages(actor.store(), scan);
        Pages.Slice<Property> slice;
        do {
            slice = await(pages.next());
        } while (slice.items().stream().allMatch(visitor) && slice.more());
    }

    Optional<JsonNode> item() {
        return item == null ? Optional.empty() : Optional.of(item.value());
    }

    /** The scope as {@code #root} sees it. */
    Scope withoutItems() {
        return new Scope(actor, budget, scans, names, null);
    }

    Optional<Binding> binding(String name) {
        for (Name each = names; each != null; each = each.outer()) {
            if (each.name().equals(name)) {
                return Optional.of(each.binding());
            }
        }
        return Optional.empty();
    }

    /** What a bare name means here: a field of the item, else a name in scope, else a field that the item lacks. */
    Binding resolve(String name) {
        Optional<Binding> named = binding(name);
        if (item == null) {
            return named.orElseThrow(() -> unknown("name", name));
        }
        JsonNode current = item.value();
        boolean hidden = current.has(name) && !name.equals(VARS);
        return named.filter(binding -> !hidden).orElse(scope -> Navigation.field(current, name));
    }

    Problem unknown(String kind, String name) {
        Set<String> known = new TreeSet<>();
        for (Name each = names; each != null; each = each.outer()) {
            known.add(each.name());
        }
        return Values.failure("There is no " + kind + " " + Problem.quote(name) + "." + Spelling.suggestion(name, known)
                + " In scope: " + String.join(", ", known) + ".");
    }
}
