package io.cachetriage.realapps.play;

/** The scenarios that are played alike on every application. */
public final class CommonScenarios {
    private CommonScenarios() {}

    public static <A extends Application> Scenario<A> steady() {
        return Scenario.harmless("steady", (application, controls) -> {});
    }

    public static <A extends Application> Scenario<A> tripleTraffic() {
        return Scenario.harmless(
                "triple-traffic",
                (application, controls) ->
                        application.traffic().forEach(visits -> controls.load().add(visits.times(2))));
    }

    public static <A extends Application> Scenario<A> flush() {
        return Scenario.fault(
                "flush",
                Truth.avalanche("cold-start", Truth.EVERY_CACHE),
                (application, controls) -> controls.cache().flush());
    }

    public static <A extends Application> Scenario<A> redisDown() {
        return Scenario.fault(
                "redis-down",
                Truth.avalanche("cache-down", Truth.EVERY_CACHE),
                (application, controls) -> controls.cache().stop());
    }
}
