package io.cachetriage.connectors.storage.journal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Tells whether a fix's process still runs it. Each holds a lock on a file, which the system frees however it dies. */
final class Heartbeats {
    private final Path folder;
    private final Map<String, FileChannel> held = new HashMap<>();
    private final String process = ProcessHandle.current().pid() + "@"
            + ProcessHandle.current().info().startInstant().orElse(Instant.EPOCH);

    Heartbeats(Path dataFolder) {
        folder = dataFolder.resolve("running");
    }

    String process() {
        return process;
    }

    synchronized void start(String id) throws IOException {
        FileChannel channel = FileChannel.open(
                Files.createDirectories(folder).resolve(id), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        held.put(id, channel);
        channel.lock();
    }

    /** Needs no room on the disk. */
    synchronized void stop(String id) {
        try (FileChannel unused = held.remove(id)) {
            Files.deleteIfExists(folder.resolve(id));
        } catch (IOException stays) {
            // Its lock is gone all the same.
        }
    }

    synchronized boolean beats(String id, String owner) {
        // Closing any channel to a file frees all of this process's locks on it, so its own files are not opened.
        if (owner.equals(process)) {
            return Files.exists(folder.resolve(id));
        }
        try (FileChannel channel = FileChannel.open(folder.resolve(id), StandardOpenOption.READ);
                FileLock lock = channel.tryLock(0, Long.MAX_VALUE, true)) {
            return lock == null;
        } catch (NoSuchFileException ended) {
            return false;
        } catch (IOException | OverlappingFileLockException unknown) {
            return true;
        }
    }
}
