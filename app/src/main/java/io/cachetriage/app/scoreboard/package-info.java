/** Runs drills past the diagnosis and scores its verdicts. The label meets the verdict only here, afterwards. */
@NullMarked
package io.cachetriage.app.scoreboard;

import org.jspecify.annotations.NullMarked;
