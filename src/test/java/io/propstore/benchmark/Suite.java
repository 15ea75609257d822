package io.propstore.benchmark;

import java.util.List;
import java.util.Set;

/** Rows that belong together. Making a suite or its rows starts nothing. */
interface Suite {
    String name();

    List<Row> rows();

    default String nameOf(Row row) {
        return name() + "/" + row.name();
    }

    default Set<Program> programs() {
        return Set.of(Program.WRK);
    }

    default void report(Report report, List<Result> results) {
        report.add(results);
    }

    /** Markdown to follow the suite's tables. */
    default String appendix() {
        return "";
    }

    /** Stops the servers that no other suite uses. */
    default void finish() {}
}
