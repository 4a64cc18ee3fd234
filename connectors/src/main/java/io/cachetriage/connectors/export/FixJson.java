package io.cachetriage.connectors.export;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.fix.plan.Cost;
import io.cachetriage.core.fix.plan.Expiries;
import io.cachetriage.core.fix.plan.KeyGroup;
import io.cachetriage.core.fix.plan.Load;
import io.cachetriage.core.fix.plan.Plan;
import io.cachetriage.core.fix.plan.Tally;
import io.cachetriage.core.text.FixText;
import io.cachetriage.core.text.PlanText;
import io.cachetriage.core.text.Slug;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What {@code fix --json} prints. */
public final class FixJson {
    private FixJson() {}

    /** A preview, or with its entry an applied fix. */
    public static String of(Plan plan, @Nullable FixEntry entry, FixText text) {
        ObjectNode fix = object().put("id", plan.id()).put("applied", entry != null);
        if (entry == null) {
            counts(fix, plan.tally());
            fix.put("kind", Slug.of(plan.kind())).put("subject", plan.subject()).put("target", plan.target());
        } else {
            fix.setAll(entry(entry, text));
        }
        return fix.set("plan", plan(plan, text.plans())).toString();
    }

    /** A fix that did not start, and so has no id. */
    public static String refusal(Failure refusal, String sentence) {
        return object().putNull("id")
                .put("applied", false)
                .putNull("planned")
                .put("done", 0)
                .putNull("skipped")
                .put("failed", 0)
                .put("problem", Slug.of(refusal.reason()))
                .put("outcome", sentence)
                .toString();
    }

    public static String journal(List<FixEntry> entries, FixText text) {
        ObjectNode journal = object();
        ArrayNode fixes = journal.putArray("fixes");
        entries.forEach(entry -> fixes.add(entry(entry, text)));
        return journal.toString();
    }

    /** A plan without any key or value, as the journal keeps it. */
    public static String outline(Plan plan) {
        return plan(plan, null).toString();
    }

    private static ObjectNode entry(FixEntry entry, FixText text) {
        ObjectNode fix = object().put("id", entry.id());
        counts(fix, entry.tally());
        Instant end = entry.endedAt();
        Failure failure = entry.failure();
        fix.put("kind", Slug.of(entry.kind()))
                .put("subject", entry.subject())
                .put("target", entry.target())
                .put("who", entry.who())
                .put("state", Slug.of(entry.state()))
                .put("undoable", entry.undoable())
                .put("startedAt", entry.startedAt().toString())
                .put("seconds", end == null ? null : seconds(Duration.between(entry.startedAt(), end)))
                .put("problem", failure == null ? null : Slug.of(failure.problem()))
                .put("outcome", text.outcome(entry));
        return fix.set("before", load(entry.before())).set("after", load(entry.after()));
    }

    private static void counts(ObjectNode fix, Tally tally) {
        fix.put("planned", tally.planned())
                .put("done", tally.done())
                .put("skipped", tally.skipped())
                .put("failed", tally.failed())
                .put("unknown", tally.unknown());
        ObjectNode reasons = fix.putObject("reasons");
        tally.reasons().forEach((reason, count) -> reasons.put(Slug.of(reason), count));
    }

    private static ObjectNode plan(Plan plan, @Nullable PlanText text) {
        Cost cost = plan.cost();
        ObjectNode json = object().put("undoable", plan.kind().undoable())
                .put("dbQueries", cost.dbQueries())
                .put("spareDbReadsPerSecond", IncidentJson.rounded(cost.spareDbReads()))
                .put("memoryBytes", cost.memory())
                .put("evictedShare", IncidentJson.rounded(cost.evictedShare()))
                .put("seconds", seconds(cost.time()))
                .put("stalenessSeconds", seconds(cost.staleness()))
                .put("keysPerSecond", IncidentJson.rounded(cost.pace().start()))
                .put("floorKeysPerSecond", IncidentJson.rounded(cost.pace().floor()))
                .put("endsAt", plan.endsAt() == null ? null : plan.endsAt().toString())
                .set("now", load(plan.now()));
        ArrayNode cautions = json.putArray("cautions");
        plan.cautions().forEach(caution -> cautions.add(Slug.of(caution)));
        ArrayNode groups = json.putArray("groups");
        for (KeyGroup group : plan.groups()) {
            ObjectNode one = groups.addObject()
                    .put("pattern", group.pattern())
                    .put("count", group.count())
                    .put("skipped", group.skipped() == null ? null : Slug.of(group.skipped()))
                    .put("evidence", group.evidence() == null ? null : Slug.of(group.evidence()));
            if (text != null) {
                ArrayNode examples = one.putArray("examples");
                group.examples()
                        .forEach(example -> examples.addObject()
                                .put("key", example.key())
                                .set("before", state(example.before()))
                                .set("after", state(example.after())));
            }
        }
        json.set("expiries", plan.expiries() == null ? null : expiries(plan.expiries()));
        if (text != null && plan.defence() != null) {
            json.putObject("defence")
                    .put("gatewayRule", text.gatewayRule())
                    .put("bloomFilter", text.bloomCommand(plan.defence()));
        }
        return json;
    }

    private static ObjectNode expiries(Expiries expiries) {
        ObjectNode json = object().put("start", expiries.start().toString())
                .put("bucketSeconds", expiries.bucket().toSeconds())
                .put("peakDbReadsBefore", IncidentJson.rounded(expiries.peakDbReadsBefore()))
                .put("peakDbReadsAfter", IncidentJson.rounded(expiries.peakDbReadsAfter()));
        expiries.before().forEach(json.putArray("before")::add);
        expiries.after().forEach(json.putArray("after")::add);
        return json;
    }

    private static ObjectNode state(KeyGroup.State state) {
        return object().put("exists", state.exists())
                .put("ttlSeconds", state.ttl() == null ? null : seconds(state.ttl()))
                .put("value", state.value());
    }

    private static ObjectNode load(Load load) {
        return object().put("hitRate", IncidentJson.rounded(load.hitRate()))
                .put("cacheReadsPerSecond", IncidentJson.rounded(load.cacheReadsPerSecond()))
                .put("dbReadsPerSecond", IncidentJson.rounded(load.dbReadsPerSecond()));
    }

    private static Double seconds(Duration time) {
        return time.toMillis() / 1e3;
    }

    private static ObjectNode object() {
        return JsonMapper.shared().createObjectNode();
    }
}
