package io.cachetriage.realapps.load;

import java.util.Random;
import java.util.function.Consumer;

/** One kind of visit, and how often it is made. */
public record Visits(double perSecond, Consumer<Random> visit) {
    public Visits times(double factor) {
        return new Visits(perSecond * factor, visit);
    }
}
