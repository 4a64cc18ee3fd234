package io.cachetriage.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.cachetriage.app.desktop.LiveConnections;
import io.cachetriage.connectors.fixes.LiveFixes;
import io.cachetriage.connectors.slowlog.SlowLogFiles;
import io.cachetriage.connectors.storage.profile.ProfileStore;
import io.cachetriage.core.guard.Timing;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.Server;
import io.cachetriage.core.text.Wording;
import io.cachetriage.drills.Demo;
import io.cachetriage.drills.Fault;
import io.cachetriage.drills.servers.PrivateRedis;
import io.cachetriage.views.shell.ConsoleWindow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.robot.Motion;
import org.testfx.util.WaitForAsyncUtils;

/** The real window on real servers, from the connect dialog on. */
class ConsoleJourneyTest extends FxRobot {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    Path home;

    private Stage stage;

    @BeforeEach
    void openWindow() throws Exception {
        FxToolkit.registerPrimaryStage();
        interact(() -> {
            stage = new Stage();
            new ConsoleWindow(
                            stage,
                            new LiveConnections(
                                    new ProfileStore(home),
                                    new LiveFixes(Map.of("CACHETRIAGE_HOME", home.toString()), Timing.USUAL)),
                            SlowLogFiles::read,
                            new Wording(Locale.ENGLISH),
                            Locale.ENGLISH)
                    .showConnect();
        });
    }

    @AfterEach
    void closeWindow() throws Throwable {
        interact(stage::close);
        WaitForAsyncUtils.checkException();
    }

    @Test
    void goesFromAWrongPasswordToTheVerdictAndItsEvidence() throws IOException {
        try (Demo demo = Demo.start(300)) {
            Address mysql = Address.parse(Server.MYSQL, demo.mysqlUri());
            enter("#connect-name", "shop");
            enter("#connect-redis", demo.redisUri());
            enter("#connect-mysql", mysql.toString());
            enter("#connect-mysql-password", "not-the-password");
            click("#connect-connect");
            expect("#connect-results", "refused the login");

            enter("#connect-mysql-password", mysql.password());
            click("#connect-connect");
            expect("#verdict-headline", "Healthy");
            assertThat(new ProfileStore(home).load("shop").target().mysql()).isEqualTo(mysql.withPassword(null));
            assertThat(savedText()).contains(mysql.hostAndPort()).doesNotContain(mysql.password(), "not-the-password");

            demo.start(Fault.PENETRATION);
            expect("#verdict", "Penetration for", "goods:");
            click("#verdict-evidence");

            expect("#incident-headline", "Penetration");
            expect("#incident-culprits", "goods:*");
            expect("#incident-evidence", "Hit rate", "Normal", "At peak", "Now");
            expect("#incident-reasons", "Not breakdown", "Not avalanche");
            expect("#incident-runbook", "Validate ids at the gateway.");

            click("#go-queries");
            expect("#query-report", "from goods_page where id = ?");
            enter("#queries-path", demo.slowLog().toString());
            click("#queries-read");
            expect("#queries-notes", demo.slowLog().toString());
        }
    }

    @Test
    void staysLiveWhileRedisIsDownAndReconnects() {
        try (PrivateRedis redis = PrivateRedis.start()) {
            enter("#connect-redis", redis.uri());
            click("#connect-connect");
            readUntilCharted(redis);

            redis.stop();
            expect("#verdict-headline", "Cannot see Redis");
            expect("#tile-hit-rate-note", " s ago");
            assertThat(chartedHitRate()).isEqualTo("Hit rate –");
            click("#chip-redis");
            expect("#pop-over-notes", "Redis at 127.0.0.1:" + redis.port());
            String during = onFxThread(() -> text("#status-bar"));
            await().atMost(PATIENCE)
                    .until(() -> !onFxThread(() -> text("#status-bar")).equals(during));

            redis.restart();
            expect("#chip-redis", "Redis: ok");
            readUntilCharted(redis);
        }
    }

    private void readUntilCharted(PrivateRedis redis) {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(20)).until(() -> {
            redis.commands().get("absent");
            return chartedHitRate().equals("Hit rate 0%");
        });
    }

    private String chartedHitRate() {
        return onFxThread(() -> lookup("#chart-hit-rate")
                .tryQuery()
                .map(Node::getAccessibleText)
                .orElse(""));
    }

    private String savedText() throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(home)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }

    private void enter(String field, String typed) {
        click(field);
        interact(() -> lookup(field).queryTextInputControl().clear());
        write(typed, 0);
    }

    private void click(String query) {
        await().atMost(PATIENCE)
                .until(() -> onFxThread(() -> lookup(query)
                        .tryQuery()
                        .filter(ConsoleJourneyTest::isVisible)
                        .isPresent()));
        clickOn(query, Motion.DIRECT);
    }

    private void expect(String query, String... parts) {
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(onFxThread(() -> text(query))).contains(parts));
    }

    private String text(String query) {
        return lookup(query).queryAll().stream()
                .flatMap(node -> node.lookupAll(".text").stream())
                .filter(node -> node instanceof Text && isVisible(node))
                .map(node -> ((Text) node).getText())
                .collect(Collectors.joining("\n"));
    }

    private <T> T onFxThread(Supplier<T> read) {
        return CompletableFuture.supplyAsync(
                        () -> {
                            stage.getScene().getRoot().applyCss();
                            stage.getScene().getRoot().layout();
                            return read.get();
                        },
                        Platform::runLater)
                .join();
    }

    private static boolean isVisible(Node node) {
        return node == null || (node.isVisible() && isVisible(node.getParent()));
    }
}
