package io.cachetriage.realapps.play;

import io.cachetriage.realapps.load.Load;
import java.util.Random;

/** What a scenario may act on besides its application. */
public record Controls(Load load, Cache cache, Random random) {}
