package io.cachetriage.core.diagnosis.incident;

/** A change worth telling: an incident opened, closed, or its cause, confidence, culprits or circumstances changed. */
public record IncidentEvent(Phase phase, Incident incident) {
    /** Which change it was. */
    public enum Phase {
        OPENED,
        UPDATED,
        CLOSED
    }
}
