package io.cachetriage.drills.servers;

/** A server program is not installed. */
public final class MissingProgramException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String program;
    private final String debianPackage;

    MissingProgramException(String program, String debianPackage) {
        super(program + " was not found. Install the package " + debianPackage + ".");
        this.program = program;
        this.debianPackage = debianPackage;
    }

    public String program() {
        return program;
    }

    public String debianPackage() {
        return debianPackage;
    }
}
