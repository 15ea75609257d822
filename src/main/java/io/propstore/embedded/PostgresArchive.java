package io.propstore.embedded;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** A PostgreSQL build for this platform on the class path, which is unpacked once. */
enum PostgresArchive {
    CURRENT("18", "/"),

    /** Only for reading a cluster while it is converted. */
    PREVIOUS("17", "/embedded/postgres-17/");

    static final boolean MACOS = System.getProperty("os.name").startsWith("Mac");

    private final String version;
    private final String location;

    PostgresArchive(String version, String location) {
        this.version = version;
        this.location = location;
    }

    /** The major version, as a cluster's file PG_VERSION has it. */
    String version() {
        return version;
    }

    /** Returns the folder of the programs. Several processes may share the cache. */
    Path unpack(Path cache) throws IOException {
        ByteSource archive = find();
        Path home = cache.toAbsolutePath().resolve("postgres-" + archive.hash(Hashing.crc32()));
        if (Files.notExists(home)) {
            Path draft = Files.createTempDirectory(Files.createDirectories(cache), "unpacking");
            try {
                extract(archive, draft);
                Durably.publish(draft, home);
            } catch (IOException e) {
                MoreFiles.deleteRecursively(draft, RecursiveDeleteOption.ALLOW_INSECURE);
                if (Files.notExists(home)) {
                    throw e;
                }
            }
        }
        return home.resolve("bin");
    }

    private ByteSource find() throws IOException {
        String arch = System.getProperty("os.arch");
        String platform = MACOS
                ? "darwin-arm_64"
                : "linux-" + arch.replace("amd64", "x86_64").replace("aarch", "arm_");
        URL url = PostgresArchive.class.getResource(location + "postgres-" + platform + ".txz");
        if (url == null) {
            throw new IOException("this build holds no PostgreSQL for " + System.getProperty("os.name") + " on " + arch
                    + ". Set PROPSTORE_DB_URL to use one of your own");
        }
        return Resources.asByteSource(url);
    }

    private static void extract(ByteSource archive, Path folder) throws IOException {
        try (var tar = new TarArchiveInputStream(new XZInputStream(archive.openBufferedStream()))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path target = entry.resolveIn(folder);
                Files.createDirectories(target.getParent());
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(target, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    Files.copy(tar, target);
                    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-xr-x"));
                    Durably.flush(target);
                }
            }
        }
    }
}
