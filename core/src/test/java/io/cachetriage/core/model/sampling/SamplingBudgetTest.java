package io.cachetriage.core.model.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.failure.Problem;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplingBudgetTest {
    private final SamplingBudget budget = new SamplingBudget();

    @Test
    void startsShortThenSamplesAQuietNodeAllTheTime() {
        NodeLoad quiet = new NodeLoad(1000, 50_000, 0.02, 0, null);

        assertThat(budget.nextBurst(quiet)).isEqualTo(Duration.ofMillis(20));
        assertThat(budget.nextBurst(quiet)).isEqualTo(SamplingBudget.CYCLE);
    }

    @ParameterizedTest
    @CsvSource({"20000, 40", "150000, 40", "1000, 5000"})
    void staysWithinTheBudgetOnAverage(double commandsPerSecond, double bytesPerCommand) {
        NodeLoad load = new NodeLoad(commandsPerSecond, commandsPerSecond * bytesPerCommand, 0.3, 0, null);
        double commands = 0;
        for (int cycle = 0; cycle < Duration.ofSeconds(100).dividedBy(SamplingBudget.cycle(load)); cycle++) {
            double sampled = commandsPerSecond * budget.nextBurst(load).toMillis() / 1e3;
            budget.charge((long) sampled, (long) (sampled * bytesPerCommand));
            commands += sampled;
        }

        assertThat(commands / 100).isPositive().isLessThanOrEqualTo(3_500);
        assertThat(commands * bytesPerCommand / 100).isLessThanOrEqualTo(500_000);
    }

    @Test
    void restsToPayBackABurstThatMetASurge() {
        NodeLoad quiet = new NodeLoad(1000, 50_000, 0.02, 0, null);
        budget.nextBurst(quiet);
        budget.charge(20_000, 0);

        assertThat(budget.nextBurst(quiet)).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "50000, 0.9, 0, , SERVER_BUSY",
        "50000, 0.1, 1000000, , LARGE_WRITES",
        "90000000, 0.1, 0, , LARGE_WRITES",
        "50000, 0.1, 0, 1000000, LOW_MEMORY",
        "50000, 0.1, 0, 50000000, "
    })
    void leavesANodeInTroubleAlone(double inputBytes, double cpu, long largestInput, Long free, Problem objection) {
        assertThat(SamplingBudget.objection(new NodeLoad(1000, inputBytes, cpu, largestInput, free)))
                .isEqualTo(objection);
    }
}
