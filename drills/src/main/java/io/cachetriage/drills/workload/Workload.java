package io.cachetriage.drills.workload;

import java.io.Serializable;

/** Everything that makes one application differ from another while nothing is wrong. */
public record Workload(Traffic traffic, Goods goods, Caching caching, Database database) implements Serializable {
    public String description() {
        return String.join(
                "; ", traffic.description(), goods.description(), caching.description(), database.description());
    }
}
