package io.cachetriage.realapps.play;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** An application's scenarios, and how to start it. */
public record Sweep<A extends Application>(String name, Starter<A> starter, List<Scenario<A>> scenarios) {
    public interface Starter<A> {
        A start(Cache cache, Database database, Random seeded) throws IOException, SQLException;
    }

    public List<String> scenarioNames() {
        return scenarios.stream().map(Scenario::name).toList();
    }

    /** Plays those of the chosen scenarios that it has, and returns whether every recording was kept. */
    public boolean play(List<String> chosen, Options options) throws IOException, SQLException, InterruptedException {
        if (scenarioNames().stream().noneMatch(chosen::contains)) {
            return true;
        }
        System.out.println("Starting " + name + " and warming its caches.");
        // Random's first draws are alike for neighbouring seeds, and SplittableRandom's are not.
        Random seeded = new Random(new SplittableRandom(options.seed()).nextLong());
        try (Cache cache = new Cache();
                Database database = new Database();
                A application = starter.start(cache, database, seeded)) {
            Player<A> player = new Player<>(application, cache, database, options);
            boolean kept = true;
            for (int i = 0; i < scenarios.size(); i++) {
                Scenario<A> scenario = scenarios.get(i);
                if (chosen.contains(scenario.name())) {
                    kept &= player.play(name + "-" + scenario.name(), scenario, (options.seed() + i) % 2 == 0);
                }
            }
            return kept;
        }
    }
}
