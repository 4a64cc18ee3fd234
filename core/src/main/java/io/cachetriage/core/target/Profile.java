package io.cachetriage.core.target;

/**
 * A named target with its settings.
 *
 * @param keySampling whether keys are sampled with MONITOR
 */
public record Profile(String name, Target target, boolean keySampling, AlertSettings alerts) {
    /** For a target given by its addresses alone. */
    public static Profile of(Target target) {
        return new Profile(target.redis().hostAndPort(), target, true, AlertSettings.DEFAULT);
    }
}
