package io.cachetriage.connectors.storage.recording;

import io.cachetriage.core.diagnosis.Judgement;
import io.cachetriage.core.diagnosis.incident.Incident;
import io.cachetriage.core.fix.journal.FixEntry;
import io.cachetriage.core.model.observation.Observation;
import java.util.List;

/** What a recording holds of one second. */
record RecordedSecond(Observation observation, Judgement judgement, List<Incident> incidents, List<FixEntry> fixes) {}
