package io.propstore.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** The data folder, held by one process at a time. The system frees the lock however that process ends. */
public final class DataFolder implements Closeable {
    /** With less free space than this, the broker accepts no messages and the database is about to refuse writes. */
    public static final int RESERVE_BYTES = 64 << 20;

    private final Path root;
    private final FileChannel lock;

    private DataFolder(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    public static DataFolder lock(Path path) throws IOException {
        if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            throw new IOException("a data folder needs Linux or macOS. "
                    + "Set PROPSTORE_DB_URL, PROPSTORE_AMQP_URL and PROPSTORE_ADMIN_TOKEN to run without one");
        }
        Path root = ownerOnly(path).toRealPath();
        FileChannel lock = FileChannel.open(root.resolve("lock"), CREATE, WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new IOException("another Propstore process is using the data folder " + root
                    + ". Stop it, or set PROPSTORE_DATA_DIR to another folder");
        }
        return new DataFolder(root, lock);
    }

    public Path resolve(String name) {
        return root.resolve(name);
    }

    /** Whether the disk of an existing subfolder has less free space than the reserve. */
    public boolean isFull(String subfolder) {
        return resolve(subfolder).toFile().getUsableSpace() < RESERVE_BYTES;
    }

    /** A subfolder that only its owner can enter, even if the user made the data folder open to all. */
    Path subfolder(String name) throws IOException {
        return ownerOnly(resolve(name));
    }

    /** The secret in the named file, which is generated on first use and which only the owner reads. */
    public String secret(String name) throws IOException {
        Path file = resolve(name);
        if (Files.notExists(file)) {
            // A temporary file is born owner-only. It is made beside the file, since a subfolder may be another disk.
            Path draft = Files.createTempFile(file.resolveSibling("."), "secret", null);
            Durably.publish(Files.writeString(draft, Passwords.generate()), file);
        }
        return readSecret(file);
    }

    static String readSecret(Path file) throws IOException {
        String secret = Files.readString(file).replace("\uFEFF", "").strip();
        if (secret.isEmpty()) {
            throw new IOException(file + " is empty. Delete it to have a new secret generated");
        }
        return secret;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    static Path ownerOnly(Path folder) throws IOException {
        return Files.isDirectory(folder)
                ? folder
                : Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
}
