package io.propstore.testing;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.propstore.embedded.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** Folders and ports that no other test, or other build on this machine, is using. */
public final class Scratch {
    /** PostgreSQL's programs are unpacked once for all tests. */
    public static final Path CACHE = Path.of("target", "test-cache").toAbsolutePath();

    private static final int FIRST_PORT = 20_000;
    private static final int PORTS = 12_000;
    private static final AtomicInteger NEXT_PORT = new AtomicInteger(new Random().nextInt(PORTS));

    private Scratch() {}

    public static Path folder() {
        return unchecked(() -> Files.createTempDirectory("propstore-test-").toRealPath());
    }

    /** From below the range that the system gives out, where another socket could get the port before the test uses it. */
    public static int port() {
        while (true) {
            try {
                return Ports.available(Ports.LOOPBACK, FIRST_PORT + NEXT_PORT.getAndIncrement() % PORTS);
            } catch (BindException _) {
                // It is in use, so the next one is tried.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public static void remove(Path folder) {
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> T unchecked(Callable<T> action) {
        try {
            return action.call();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
