package io.cachetriage.core.diagnosis.rules;

import io.cachetriage.core.diagnosis.metrics.Thresholds;
import io.cachetriage.core.model.observation.ClientReads;
import io.cachetriage.core.model.observation.FamilySample;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One of the few clients that cause an incident.
 *
 * @param address its host, without a port
 * @param name its connection's name, or else its library's
 * @param share of the incident's misses
 */
public record Client(String address, @Nullable String name, double share) {
    private static final int FEW = 3;

    private record Caller(String address, @Nullable String name) {}

    /**
     * Those that have most of a cache's misses and far less of its hits. An application's servers have as much of the one as
     * of the other, and cause nothing.
     */
    static List<Client> fewThatCause(List<FamilySample> samples) {
        Map<Caller, List<ClientReads>> callers = samples.stream()
                .flatMap(sample -> sample.clients().stream())
                .collect(Collectors.groupingBy(
                        reads -> new Caller(reads.address(), reads.name()), LinkedHashMap::new, Collectors.toList()));
        List<ClientReads> all = callers.values().stream().flatMap(List::stream).toList();
        double misses = sum(all, ClientReads::misses);
        double hits = Math.max(1, sum(all, ClientReads::hits));
        if (misses < 2 * Thresholds.FEWEST_SAMPLES) {
            return List.of();
        }
        List<Client> few = callers.entrySet().stream()
                .filter(caller -> !caller.getKey().address().equals(ClientReads.OTHERS)
                        && sum(caller.getValue(), ClientReads::hits) / hits
                                < Thresholds.MOST * sum(caller.getValue(), ClientReads::misses) / misses)
                .map(caller -> new Client(
                        caller.getKey().address(),
                        caller.getKey().name(),
                        Math.round(100 * sum(caller.getValue(), ClientReads::misses) / misses) / 100.0))
                .filter(client -> client.share >= Thresholds.NEGLIGIBLE)
                .sorted(Comparator.comparingDouble(Client::share).reversed())
                .limit(FEW)
                .toList();
        return few.stream().mapToDouble(Client::share).sum() >= Thresholds.HABIT_SHARE ? few : List.of();
    }

    private static double sum(List<ClientReads> reads, ToLongFunction<ClientReads> figure) {
        return (double) reads.stream().mapToLong(figure).sum();
    }
}
