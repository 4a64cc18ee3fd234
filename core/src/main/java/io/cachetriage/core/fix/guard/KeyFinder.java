package io.cachetriage.core.fix.guard;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.fix.access.CacheReader;
import io.cachetriage.core.fix.access.Depth;
import io.cachetriage.core.fix.access.KeyState;
import io.cachetriage.core.fix.access.SlowLink;
import io.cachetriage.core.fix.plan.Selection;
import io.cachetriage.core.model.key.Bytes;
import io.cachetriage.core.model.key.KeyGlob;
import io.cachetriage.core.model.key.KeySpelling;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the real keys behind patterns and decoded names. */
public final class KeyFinder {
    private static final int PAGE = 500;
    private static final long MOST_BYTES_OF_NAMES = 48 << 20;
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

    /** Visits each selected key once, read as far as that changes nothing. A named key that does not exist is visited too. */
    public void forEach(Selection selection, Consumer<KeyState> visitor, Consumer<Bytes> onOverlongName) {
        List<String> names = names(selection);
        requireWithinCap(names.size());
        if (selection instanceof Selection.Named || !names.isEmpty()) {
            Paging.forEach(
                    names, page(), page -> spellings(page, harmlessDepth()).forEach(found -> found.forEach(visitor)));
        } else {
            List<Bytes> keys = selection instanceof Selection.Hottest hottest
                    ? hottest(hottest)
                    : matching(new KeyGlob(selection.text()), onOverlongName);
            Paging.forEach(
                    keys, page(), page -> cache.inspect(page, harmlessDepth()).forEach(visitor));
        }
    }

    /** As far as any number of keys may be read without changing which of them Redis evicts. */
    public Depth harmlessDepth() {
        return cache.readingRefreshesKeys() ? Depth.NONE : Depth.SMALL;
    }

    /** One state for each name: that of the key which is shown under it, or of a missing one. */
    public List<KeyState> locate(List<String> names, Depth depth) {
        List<KeyState> states = new ArrayList<>();
        Paging.forEach(names, page(), page -> spellings(page, depth).forEach(found -> states.add(found.get(0))));
        return states;
    }

    /** The same with a fifth of the work, where it is known how the application spells its keys. */
    public List<KeyState> locate(List<String> names, KeySpelling spelling, Depth depth) {
        return inspect(
                names.stream()
                        .map(name -> spelling.spell(name).orElseGet(() -> Bytes.utf8(name)))
                        .toList(),
                depth);
    }

    public List<KeyState> inspect(List<Bytes> keys, Depth depth) {
        List<KeyState> states = new ArrayList<>();
        Paging.forEach(keys, page(), page -> states.addAll(cache.inspect(page, depth)));
        return states;
    }

    /** Up to {@code wanted} keys that match and pass both tests, in the random order of a scan. */
    public List<KeyState> examples(KeyGlob glob, Predicate<String> byName, Predicate<KeyState> byValue, int wanted) {
        return search(glob, byName, byValue, wanted, MOST_SCANNED_FOR_EXAMPLES);
    }

    /** The same, however far it has to look. */
    public List<KeyState> search(KeyGlob glob, Predicate<String> byName, Predicate<KeyState> byValue, int wanted) {
        return search(glob, byName, byValue, wanted, Integer.MAX_VALUE);
    }

    private List<KeyState> search(
            KeyGlob glob, Predicate<String> byName, Predicate<KeyState> byValue, int wanted, int mostScanned) {
        ExampleSearch search = new ExampleSearch(cache, byValue, wanted);
        AtomicInteger scanned = new AtomicInteger();
        cache.scan(glob.anchor(), key -> {
            if (key.length() <= CacheReader.LONGEST_NAME && glob.matches(key.text()) && byName.test(key.text())) {
                search.offer(key);
            }
            return !search.isComplete() && scanned.incrementAndGet() < mostScanned;
        });
        return search.finish();
    }

    public void requireWithinCap(int count) {
        if (count > most) {
            throw new Failure(Problem.TOO_MANY_KEYS, most);
        }
    }

    private int page() {
        return PAGE * SlowLink.scale(cache.roundTrip());
    }

    private List<Bytes> matching(KeyGlob glob, Consumer<Bytes> onOverlongName) {
        Set<Bytes> keys = new LinkedHashSet<>();
        AtomicLong bytes = new AtomicLong();
        cache.scan(glob.anchor(), key -> {
            if (glob.matches(key.text())) {
                if (key.length() > CacheReader.LONGEST_NAME) {
                    onOverlongName.accept(key);
                } else if (keys.add(key) && bytes.addAndGet(key.length()) > MOST_BYTES_OF_NAMES) {
                    throw new Failure(Problem.TOO_MANY_KEYS, keys.size());
                }
            }
            return keys.size() <= most;
        });
        requireWithinCap(keys.size());
        return List.copyOf(keys);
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
