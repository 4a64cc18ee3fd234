package io.cachetriage.core;

import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyAttributes;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** For {@code scripts/fuzz}: runs each property with a fresh seed and many times its tries. A failure prints its seed. */
public final class Fuzzing implements AroundPropertyHook {
    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property)
            throws Throwable {
        String times = System.getenv("CACHETRIAGE_FUZZ_TIMES");
        if (times != null) {
            PropertyAttributes attributes = context.attributes();
            attributes.setTries(attributes.tries().orElse(1000) * Integer.parseInt(times));
            attributes.setSeed(System.getenv().getOrDefault("CACHETRIAGE_FUZZ_SEED", Long.toString(System.nanoTime())));
        }
        return property.execute();
    }

    @Override
    public PropagationMode propagateTo() {
        return PropagationMode.ALL_DESCENDANTS;
    }
}
