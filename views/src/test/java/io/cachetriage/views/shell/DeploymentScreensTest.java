package io.cachetriage.views.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.diagnosis.Diagnoser;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.login.Question;
import io.cachetriage.core.model.observation.Lifetime;
import io.cachetriage.core.model.observation.Observation;
import io.cachetriage.core.model.observation.RedisReading;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.AlertSettings;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.RemoteLog;
import io.cachetriage.core.target.Server;
import io.cachetriage.core.target.SshAddress;
import io.cachetriage.core.target.Target;
import io.cachetriage.views.connect.SecretPrompt;
import io.cachetriage.views.fakes.Shop;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DeploymentScreensTest extends WindowFixture {
    @Test
    void aTunnelARemoteLogAndTheKeychainSurviveTheDialog() {
        Target target = new Target(
                Address.parse(Server.REDIS, "rediss://watcher@s1,s2/2?master=shop&ca=/etc/ca.pem"),
                Shop.PROFILE.target().mysql(),
                null,
                RemoteLog.parse("ssh://db/var/log/slow.log"),
                SshAddress.parse("ops@bastion"),
                true);
        interact(() -> window.showConnect(Shop.PROFILE.withName("tunnelled").withTarget(target)));

        click("#connect-save");

        eventually(() ->
                assertThat(connections.profiles()).extracting(Profile::target).contains(target));
    }

    @Test
    void theDoctorShowsWhatIsLackingAndTheLinesThatGrantIt() {
        interact(() -> window.showConnect(Shop.PROFILE));

        click("#connect-doctor");

        expect("#doctor-findings", "Redis denies MONITOR", "Redis denies scan");
        expect("#doctor-script", "ACL SETUSER", "GRANT PROCESS");
        click("#doctor-back");
        eventually(() -> assertThat(isShown("#connect-redis")).isTrue());
    }

    @Test
    void aOneTimeCodeIsAskedForOverTheWindow() {
        interact(() -> window.showConnect());
        CompletableFuture<String> answer = CompletableFuture.supplyAsync(() -> new SecretPrompt(() -> Locale.ENGLISH)
                .ask(new Question(Question.Type.CHALLENGE, "ops@bastion:22", "Verification code: ")));

        click("#secret");
        expect("#secret-question", "ops@bastion:22 asks: Verification code:");
        interact(() -> lookup("#secret").queryTextInputControl().setText("314159"));
        click("OK");

        assertThat(answer).succeedsWithin(Duration.ofSeconds(20)).isEqualTo("314159");
    }

    @Test
    void severalNodesGetAScreenOnWhichADeadOneShows() {
        watch();
        assertThat(isShown("#go-nodes")).isFalse();
        Diagnoser diagnoser = new Diagnoser(AlertSettings.DEFAULT);
        Map<String, RedisReading> readings = Map.of(
                "10.0.0.1:6379",
                node(RedisReading.Role.PRIMARY, 9_000),
                "10.0.0.4:6379",
                node(RedisReading.Role.REPLICA, 1_000));
        List<SourceStatus> sources = List.of(
                new SourceStatus(Source.REDIS, "10.0.0.1:6379", null),
                new SourceStatus(Source.REDIS, "10.0.0.2:6379", Problem.TIMED_OUT),
                new SourceStatus(Source.REDIS, "10.0.0.4:6379", null));
        interact(() -> session.publish(
                diagnoser.next(new Observation(Instant.now(), readings, Map.of(), null, sources, List.of()))));

        click("#go-nodes");

        expect("#nodes", "10.0.0.2:6379", "timed out", "Redis replica", "90%");
        expect("#chip-redis", "2 of 3 nodes");
        expect("#verdict", "Some nodes cannot be seen", "only some of the Redis nodes");
    }

    private static RedisReading node(RedisReading.Role role, long reads) {
        return new RedisReading(
                role,
                "run",
                false,
                Duration.ofSeconds(1),
                reads - 20,
                20,
                20,
                0,
                0,
                50_000,
                90 << 20,
                0,
                12,
                null,
                new Lifetime(reads, 20, 0, 0, 0),
                null,
                null,
                null,
                null);
    }
}
