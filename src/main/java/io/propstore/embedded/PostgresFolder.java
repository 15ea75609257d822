package io.propstore.embedded;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/**
 * The folder {@code postgres} of a data folder. It provides a cluster of the current major version, which it creates or
 * converts if need be. Either may be interrupted at any point, because a cluster is built under another name and then
 * renamed.
 *
 * <p>A conversion ends with three renames: the checked draft to {@code converted}, the old cluster to {@code replaced},
 * and {@code converted} to {@code cluster}. The second one decides. Before it, the next start begins again, since the
 * previous release may have written to the old cluster meanwhile. After it, the next start finishes the job.
 */
final class PostgresFolder {
    private static final String DRAFT = "creating";

    private final Path home;
    private final Path cache;
    private final String password;
    private final PostgresPrograms programs;
    private final Path cluster;
    private final Path converted;
    private final Path replaced;

    PostgresFolder(Path home, Path cache, String password) throws IOException {
        this.home = home;
        this.cache = cache;
        this.password = password;
        this.programs = new PostgresPrograms(PostgresArchive.CURRENT.unpack(cache));
        this.cluster = home.resolve("cluster");
        this.converted = home.resolve("converted");
        this.replaced = home.resolve("replaced");
    }

    PostgresCluster open() throws IOException {
        settle();
        if (Files.notExists(cluster)) {
            PostgresCluster draft = draft();
            draft.initialize(password);
            Durably.publish(draft.path(), cluster);
        }
        String version = Files.readString(cluster.resolve("PG_VERSION")).strip();
        if (version.equals(PostgresArchive.PREVIOUS.version())) {
            convert();
        } else if (!version.equals(PostgresArchive.CURRENT.version())) {
            throw new IOException("%s is of PostgreSQL %s, and this release opens only %s and %s"
                    .formatted(
                            cluster, version, PostgresArchive.PREVIOUS.version(), PostgresArchive.CURRENT.version()));
        }
        return new PostgresCluster(programs, cluster);
    }

    @SuppressWarnings("SystemOut") // It may take minutes, and logging is not configured yet.
    private void convert() throws IOException {
        String what = "the database from PostgreSQL %s to %s"
                .formatted(PostgresArchive.PREVIOUS.version(), PostgresArchive.CURRENT.version());
        System.err.println("Propstore is converting " + what);
        try {
            var old = new PostgresCluster(new PostgresPrograms(PostgresArchive.PREVIOUS.unpack(cache)), cluster);
            PostgresCluster draft = draft();
            new Conversion(old, draft, password).run();
            Durably.publish(draft.path(), converted);
        } catch (IOException e) {
            settle();
            throw new IOException(
                    "converting %s failed, and the old database is kept. It needs room for a copy, and %s are free. The cause: %s"
                            .formatted(
                                    what,
                                    FileUtils.byteCountToDisplaySize(
                                            home.toFile().getUsableSpace()),
                                    e.getMessage()),
                    e);
        }
        Durably.publish(cluster, replaced);
        settle();
    }

    /** Finishes a conversion that is past its deciding rename, and removes what any other attempt has left. */
    private void settle() throws IOException {
        if (Files.exists(converted) && Files.exists(replaced)) {
            if (Files.exists(cluster)) {
                throw new IOException("the data is in " + converted + ", but " + cluster
                        + " was made after an interrupted " + "conversion. Move that out of the way");
            }
            Durably.publish(converted, cluster);
        }
        try (DirectoryStream<Path> abandoned = Files.newDirectoryStream(home, "{" + DRAFT + "*,converted,replaced}")) {
            for (Path path : abandoned) {
                new PostgresCluster(programs, path).stop();
                FileUtils.deleteQuietly(path.toFile());
            }
        }
    }

    /** Its name is new each time, since the initdb of a killed start may still be writing to the last one. */
    private PostgresCluster draft() throws IOException {
        return new PostgresCluster(programs, Files.createTempDirectory(home, DRAFT));
    }
}
