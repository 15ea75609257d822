package io.propstore.command.transfer;

import static java.util.Objects.requireNonNull;

import io.propstore.command.Call;
import io.propstore.command.Command;
import io.propstore.command.Declare;
import io.propstore.command.Param;
import io.propstore.command.Result;
import io.propstore.command.Streams;
import io.propstore.concurrent.Pages;
import io.propstore.concurrent.Quota;
import io.propstore.concurrent.Spools;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.property.StoreLimits;
import io.propstore.property.attachment.Lease;
import io.propstore.property.attachment.Sweeper;
import io.propstore.property.attachment.Uploads;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Declare(
        name = "property.import",
        summary =
                "Stores an export, or a JSON array of envelopes, in the caller's namespace. Answers `{created, updated, skipped}`.",
        parameters = Import.Parameters.class,
        effect = Declare.Effect.WRITES,
        needs = Declare.Need.MANAGE,
        needsInput = true,
        example = """
                - property.import:
                    strategy: update
                    input: [{path: example/greeting, value: Hello}]
                """)
class Import implements Command<Import.Parameters> {
    enum Strategy {
        SKIP,
        UPDATE,
        ROLLBACK
    }

    @RegisterForReflection
    record Parameters(
            @Param("What to do where a path is occupied; `skip` by default. `rollback` refuses the whole import.")
            @Nullable
            Strategy strategy,

            @Param(
                    "Whether pipelines listen and fire as they did. By default they arrive disabled, unless they replace an enabled one.")
            @Nullable
            Boolean activate) {}

    private final Streams streams;
    private final Spools spools;
    private final Sweeper sweeper;
    private final Uploads uploads;
    private final StoreLimits limits;
    private final Quota turns;

    Import(
            Streams streams,
            Spools spools,
            Sweeper sweeper,
            Uploads uploads,
            StoreLimits limits,
            TransferLimits transfers) {
        this.streams = streams;
        this.spools = spools;
        this.sweeper = sweeper;
        this.uploads = uploads;
        this.limits = limits;
        this.turns = streams.turns("imports", transfers.imports());
    }

    @Override
    public Uni<Result> run(Parameters given, Call call) {
        if (call.isMultipart()) {
            throw ErrorCode.INVALID_VALUE.problem("Send the file as the body itself, not as a part of a form.");
        }
        return Streams.inTurn(
                        turns,
                        call,
                        () -> sweeper.leased(
                                call.namespace(),
                                lease -> spools.with(spool -> streams.receive(call.input(), body -> {
                                    ObjectReader objects = new ObjectReader(
                                            body, limits.value().asLongValue());
                                    EntryReader entries = new EntryReader(
                                            objects,
                                            call.caller(),
                                            limits.transaction(),
                                            () -> uploads.stageAsCut(call.store(), lease));
                                    return store(entries, new Backlog(spool), given, call, lease);
                                }))))
                .map(Result::of);
    }

    /** A file that fits one batch is one transaction, whatever the strategy. */
    private Uni<Tally> store(EntryReader reader, Backlog backlog, Parameters given, Call call, Lease lease) {
        return reader.next()
                .chain(first -> first.more() && given.strategy() != Strategy.ROLLBACK && Streams.overHttp(call)
                        ? inBatches(reader.after(first), reader::stop, backlog, given, call, lease)
                        : atOnce(reader.after(first), backlog, given, call));
    }

    /** The transaction begins only when the client has sent everything. */
    private Uni<Tally> atOnce(Pages<Entry> entries, Backlog backlog, Parameters given, Call call) {
        return entries.forEach(batch -> {
                    if (backlog.count() + batch.size() > limits.transaction()) {
                        throw tooLarge("holds up to " + limits.transaction() + " properties");
                    }
                    return backlog.add(batch);
                })
                .chain(() -> call.actor().transact(call.namespace(), edits -> {
                    long deadline = System.nanoTime() + limits.bulkTime().toNanos();
                    Arrivals arrivals = new Arrivals(edits, uploads, given);
                    return backlog.forEach(batch -> {
                                if (System.nanoTime() - deadline > 0) {
                                    throw tooLarge(
                                            "may take " + limits.bulkTime().toSeconds() + " s");
                                }
                                return arrivals.store(batch);
                            })
                            .map(done -> arrivals.tally())
                            .call(tally -> call.receipt().record(Result.of(tally), edits.transaction()));
                }));
    }

    private Uni<Tally> inBatches(
            Pages<Entry> entries, Runnable stopReading, Backlog backlog, Parameters given, Call call, Lease lease) {
        AtomicReference<Tally> total = new AtomicReference<>(Tally.NONE);
        Function<List<Entry>, Uni<?>> commit = batch -> call.actor()
                .transact(call.namespace(), edits -> {
                    Arrivals arrivals = new Arrivals(edits, uploads, given);
                    return arrivals.store(batch).map(done -> arrivals.tally());
                })
                .invoke(tally -> {
                    total.accumulateAndGet(tally, Tally::plus);
                    batch.forEach(entry -> entry.attachments().forEach(lease::release));
                });
        return entries.forEachReadingAhead(batch -> {
                    List<Entry> now = new ArrayList<>();
                    List<Entry> later = new ArrayList<>();
                    batch.forEach(entry -> (backlog.mustWait(entry) ? later : now).add(entry));
                    return backlog.add(later)
                            .chain(() -> commit.apply(now))
                            .onFailure()
                            .invoke(stopReading);
                })
                .chain(() -> backlog.forEach(commit))
                .map(done -> total.get())
                .onFailure()
                .transform(failure -> requireNonNull(total.get()).reportedIn(failure));
    }

    private static Problem tooLarge(String limit) {
        return ErrorCode.TOO_LARGE.problem("An import in one transaction " + limit + ", so nothing was imported."
                + " Over HTTP, the strategies skip and update have no limit.");
    }
}
