package io.cachetriage.core.fix.guard;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.CacheReader;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeyGlob;
import io.cachetriage.core.model.key.KeySpelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the real keys behind patterns and decoded names. */
public final class KeyFinder {
    private static final int EXAMINED_AT_ONCE = 50;
    private static final int MOST_SCANNED_FOR_EXAMPLES = 200_000;

    private final CacheReader cache;
    private final int most;

    KeyFinder(CacheReader cache, int most) {
        this.cache = cache;
        this.most = most;
    }

    /** The names that a selection spells out; none if it has wildcards. */
    public static List<String> names(Selection selection) {
        if (selection instanceof Selection.Named named) {
            return named.names().stream().distinct().toList();
        }
        return new KeyGlob(selection.text()).name().stream().toList();
    }

    /** Visits each selected key once. A named key that does not exist is visited too. */
    public void forEach(Selection selection, Consumer<KeyState> visitor) {
        List<String> names = names(selection);
        requireWithinCap(names.size());
        if (selection instanceof Selection.Named || !names.isEmpty()) {
            Paging.forEach(names, page -> spellings(page, Depth.BRIEF).forEach(found -> found.forEach(visitor)));
        } else {
            List<Bytes> keys = selection instanceof Selection.Hottest hottest
                    ? hottest(hottest)
                    : matching(new KeyGlob(selection.text()));
            Paging.forEach(keys, page -> cache.inspect(page, Depth.BRIEF).forEach(visitor));
        }
    }

    /** One state for each name: that of the key which is shown under it, or of a missing one. */
    public List<KeyState> locate(List<String> names, Depth depth) {
        List<KeyState> states = new ArrayList<>();
        Paging.forEach(names, page -> spellings(page, depth).forEach(found -> states.add(found.get(0))));
        return states;
    }

    /** The same with a fifth of the work, where it is known how the application spells its keys. */
    public List<KeyState> locate(List<String> names, KeySpelling spelling) {
        return inspect(
                names.stream()
                        .map(name -> spelling.spell(name).orElseGet(() -> Bytes.utf8(name)))
                        .toList(),
                Depth.BRIEF);
    }

    public List<KeyState> inspect(List<Bytes> keys, Depth depth) {
        List<KeyState> states = new ArrayList<>();
        Paging.forEach(keys, page -> states.addAll(cache.inspect(page, depth)));
        return states;
    }

    /** Up to {@code wanted} keys that match and pass a test, which is given a page at a time. */
    public List<KeyState> examples(KeyGlob glob, Predicate<KeyState> test, int wanted) {
        List<KeyState> found = new ArrayList<>();
        Set<Bytes> page = new LinkedHashSet<>();
        Runnable examine = () -> {
            cache.inspect(List.copyOf(page), Depth.BRIEF).stream()
                    .filter(KeyState::exists)
                    .filter(test)
                    .forEach(found::add);
            page.clear();
        };
        AtomicInteger scanned = new AtomicInteger();
        cache.scan(glob.anchor(), key -> {
            if (glob.matches(key.text()) && page.add(key) && page.size() == EXAMINED_AT_ONCE) {
                examine.run();
            }
            return found.size() < wanted && scanned.incrementAndGet() < MOST_SCANNED_FOR_EXAMPLES;
        });
        examine.run();
        return found.stream().distinct().limit(wanted).toList();
    }

    public void requireWithinCap(int count) {
        if (count > most) {
            throw new Failure(Problem.TOO_MANY_KEYS, most);
        }
    }

    private List<Bytes> matching(KeyGlob glob) {
        Set<Bytes> keys = new LinkedHashSet<>();
        cache.scan(glob.anchor(), key -> {
            if (glob.matches(key.text())) {
                keys.add(key);
            }
            return keys.size() <= most;
        });
        requireWithinCap(keys.size());
        // In the order of the journal's index, so that a batch changes few of its pages.
        return keys.stream().sorted(Comparator.comparing(Bytes::latin1)).toList();
    }

    private List<Bytes> hottest(Selection.Hottest hottest) {
        KeyGlob glob = new KeyGlob(hottest.pattern());
        if (hottest.count() < 1 || hottest.count() > most) {
            throw new Failure(Problem.NUMBER_OUT_OF_RANGE, "hottest", 1, most);
        }
        Map<Bytes, Integer> reads = cache.sampleReads();
        if (reads == null) {
            throw new Failure(Problem.CANNOT_SAMPLE);
        }
        return reads.entrySet().stream()
                .filter(key -> glob.matches(key.getKey().text()))
                .sorted(Map.Entry.<Bytes, Integer>comparingByValue().reversed())
                .limit(hottest.count())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** For each name, every key that exists under it, or else the plain one. */
    private List<List<KeyState>> spellings(List<String> names, Depth depth) {
        List<List<Bytes>> candidates =
                names.stream().map(KeySpelling::candidates).toList();
        Iterator<KeyState> states = inspect(
                        candidates.stream().flatMap(List::stream).toList(), depth)
                .iterator();
        List<List<KeyState>> found = new ArrayList<>();
        for (List<Bytes> ofName : candidates) {
            List<KeyState> all =
                    Stream.generate(states::next).limit(ofName.size()).toList();
            List<KeyState> existing = all.stream().filter(KeyState::exists).toList();
            found.add(existing.isEmpty() ? all.subList(0, 1) : existing);
        }
        return found;
    }
}
