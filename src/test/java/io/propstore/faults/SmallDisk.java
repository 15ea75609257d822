package io.propstore.faults;

import static io.propstore.testing.Scratch.unchecked;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.propstore.testing.Programs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small file system in memory, mounted on a folder of the test. Where that is not allowed, the test is skipped. */
final class SmallDisk implements AutoCloseable {
    private static final int BLOCK = 4096;

    private final Path folder;
    private final Path filler;

    SmallDisk(Path folder, int mebibytes) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.filler = folder.resolve("filler");
        String outcome = Programs.run(
                "sh",
                "-c",
                "mount -t tmpfs -o size=$1m,mode=700 tmpfs \"$0\" || echo refused",
                folder.toString(),
                Integer.toString(mebibytes));
        assumeTrue(outcome.isEmpty(), "no tmpfs can be mounted: " + outcome);
    }

    /** Takes all the free space but for so much. */
    void fillLeaving(int mebibytes) throws IOException {
        free();
        byte[] block = new byte[BLOCK];
        try (OutputStream out = Files.newOutputStream(filler)) {
            while (folder.toFile().getUsableSpace() > ((long) mebibytes << 20)) {
                out.write(block);
            }
        } catch (IOException e) {
            // A server may have taken the last block first.
            if (folder.toFile().getUsableSpace() > 1 << 20) {
                throw e;
            }
        }
    }

    void free() {
        unchecked(() -> Files.deleteIfExists(filler));
    }

    @Override
    public void close() {
        Programs.run("umount", "--lazy", folder.toString());
    }
}
