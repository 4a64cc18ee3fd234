package io.cachetriage.drills.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxTest {
    @ParameterizedTest(name = "kill -9: {0}")
    @ValueSource(booleans = {false, true})
    void processAndFolderGoWithTheirOwner(boolean forcibly) throws IOException {
        Process owner = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Owner.class.getName())
                .redirectError(Redirect.INHERIT)
                .start();
        ProcessHandle child =
                ProcessHandle.of(Long.parseLong(owner.inputReader().readLine())).orElseThrow();
        Path folder = Path.of(owner.inputReader().readLine());
        assertThat(folder).exists();

        if (forcibly) {
            owner.toHandle().destroyForcibly();
        } else {
            owner.toHandle().destroy();
        }

        // An orphan that nobody has reaped yet still counts as alive, but has no command.
        await().until(() -> child.info().command().isEmpty() && Files.notExists(folder));
    }

    static final class Owner {
        private Owner() {}

        public static void main(String[] arguments) throws IOException {
            Sandbox sandbox = Sandbox.create("test");
            System.out.println(sandbox.launch(List.of("sleep", "60"), Map.of()).pid());
            System.out.println(sandbox.folder());
            System.in.read();
        }
    }
}
