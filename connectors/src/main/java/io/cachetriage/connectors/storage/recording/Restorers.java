package io.cachetriage.connectors.storage.recording;

import io.cachetriage.core.diagnosis.Restorer;
import io.cachetriage.core.diagnosis.metrics.PooledSample;
import io.cachetriage.core.failure.Failure;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A second's key figures are pooled with those of the seconds before it, which may lie in earlier parts or in the lead-in. */
final class Restorers {
    private Restorers() {}

    /** One that has passed the seconds which matter to whatever follows these parts. */
    static Restorer after(Path file, FileChannel channel, @Nullable Member leadIn, List<Part> parts) {
        Restorer restorer = new Restorer();
        Instant from = parts.isEmpty()
                ? Instant.MIN
                : parts.get(parts.size() - 1).stretch().end().minus(PooledSample.LONGEST);
        if (leadIn != null && (parts.isEmpty() || parts.get(0).stretch().start().isAfter(from))) {
            pass(restorer, Entries.between(file, channel, leadIn.offset(), leadIn.end()));
        }
        parts.stream()
                .filter(part -> part.stretch().end().isAfter(from))
                .forEach(part -> pass(restorer, Entries.between(file, channel, part.offset(), part.end())));
        return restorer;
    }

    private static void pass(Restorer restorer, Entries entries) {
        try (entries) {
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                StoredSecond second = entry.second();
                Entry.LeadIn earlier = entry.leadIn();
                if (second != null) {
                    entries.restored(() -> restorer.pass(second.restore().observation()));
                } else if (earlier != null) {
                    entries.restored(() -> restorer.pass(earlier.restore().observation()));
                }
            }
        } catch (Failure damaged) {
            // Damage in an earlier part must not keep a later one from being shown.
        }
    }
}
