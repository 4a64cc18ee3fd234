package io.cachetriage.core.survey;

import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.sampling.Flow;
import io.cachetriage.core.model.sampling.NodeTraffic;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What all nodes have lately been asked, in a survey's patterns. Rates are a second. */
final class Traffic {
    /** A smaller share of the reads may go unseen without changing what is said. */
    private static final double NEGLIGIBLE = 0.02;

    private static final double IDLE_READS = 0.5;

    private final Map<String, NodeTraffic> nodes;
    private final Map<String, Flow> flows = new HashMap<>();

    Traffic(Map<String, NodeTraffic> nodes, Grouping grouping) {
        this.nodes = nodes;
        nodes.values()
                .forEach(node -> node.flows()
                        .forEach((example, flow) -> flows.merge(grouping.pattern(example), flow, Flow::plus)));
    }

    Map<String, NodeTraffic> nodes() {
        return nodes;
    }

    Flow of(String pattern) {
        return flows.getOrDefault(pattern, Flow.NONE);
    }

    double reads() {
        return sum(NodeTraffic::reads);
    }

    double usualReads() {
        return flows.values().stream().mapToDouble(Flow::usualReads).sum();
    }

    double sampledReads() {
        return sum(NodeTraffic::sampledReads);
    }

    /** Of the node that was sampled longest. */
    double sampledSeconds() {
        return nodes.values().stream()
                .mapToDouble(NodeTraffic::sampledSeconds)
                .max()
                .orElse(0);
    }

    /** The reads that could be of any key. */
    double unseenReads() {
        double unseen = sum(node -> node.unseen() == null ? 0 : node.reads());
        return unseen > NEGLIGIBLE * reads() ? unseen : 0;
    }

    double mostReads(String pattern) {
        return Math.min(reads(), of(pattern).reads() + unseenReads());
    }

    double mostWrites(String pattern) {
        return of(pattern).writes() + sum(node -> node.unseen() == null ? 0 : node.writes());
    }

    /** Null if the keys of some node are seen. */
    @Nullable
    Problem problem() {
        return nodes.values().stream().anyMatch(node -> node.unseen() == null)
                ? null
                : nodes.values().stream()
                        .map(NodeTraffic::unseen)
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(Problem.NOTHING_SEEN);
    }

    /** Whether a pattern without sampled reads really has next to none. */
    boolean seesAll() {
        return problem() == null && unseenReads() == 0;
    }

    boolean followsEveryPattern() {
        return nodes.values().stream().allMatch(node -> node.unseen() != null || node.everyPattern());
    }

    Stream<Gap> gaps() {
        if (reads() < IDLE_READS) {
            return Stream.of(Gap.IDLE);
        }
        return problem() == null && !seesAll() ? Stream.of(Gap.SOME_READS_UNSEEN) : Stream.of();
    }

    private double sum(ToDoubleFunction<NodeTraffic> figure) {
        return nodes.values().stream().mapToDouble(figure).sum();
    }
}
