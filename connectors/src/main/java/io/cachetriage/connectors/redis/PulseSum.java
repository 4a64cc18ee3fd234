package io.cachetriage.connectors.redis;

import io.cachetriage.core.access.CachePulse;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes one pulse of several nodes' pulses. Traffic adds up; memory, processor and delay are the worst node's. */
final class PulseSum {
    private List<CachePulse> previous = List.of();
    private double cpuSeconds;

    /** The nodes are the same each time. */
    CachePulse of(List<CachePulse> nodes) {
        if (nodes.size() == 1) {
            return nodes.get(0);
        }
        cpuSeconds += IntStream.range(0, previous.size())
                .mapToDouble(i -> nodes.get(i).cpuSeconds() - previous.get(i).cpuSeconds())
                .max()
                .orElse(0);
        previous = nodes;
        // Hash tags can send every key of a fix to one node.
        CachePulse fullest = Collections.min(
                nodes,
                Comparator.comparingLong(
                        node -> node.maxMemory() == 0 ? Long.MAX_VALUE : node.maxMemory() - node.usedMemory()));
        return new CachePulse(
                nodes.stream().map(CachePulse::server).sorted().collect(Collectors.joining(",")),
                nodes.stream().allMatch(CachePulse::primary),
                nodes.stream().mapToLong(CachePulse::hits).sum(),
                nodes.stream().mapToLong(CachePulse::misses).sum(),
                nodes.stream().mapToLong(CachePulse::keys).sum(),
                fullest.usedMemory(),
                fullest.maxMemory(),
                cpuSeconds,
                nodes.stream()
                        .map(CachePulse::roundTrip)
                        .max(Comparator.naturalOrder())
                        .orElseThrow());
    }
}
