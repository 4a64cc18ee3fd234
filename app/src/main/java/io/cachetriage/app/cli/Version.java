package io.cachetriage.app.cli;

import picocli.CommandLine;

/** The version in the jar's manifest. */
final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
        return new String[] {"CacheTriage " + Version.class.getPackage().getImplementationVersion()};
    }
}
