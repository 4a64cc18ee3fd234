package io.cachetriage.views.connect;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.failure.Problem;
import io.cachetriage.core.model.observation.Source;
import io.cachetriage.core.model.observation.SourceStatus;
import io.cachetriage.core.model.recipe.FixSettings;
import io.cachetriage.core.model.recipe.Switch;
import io.cachetriage.core.model.recipe.UrlRecipe;
import io.cachetriage.core.model.recipe.Writes;
import io.cachetriage.views.common.Errands;
import io.cachetriage.views.fakes.FakeConnections;
import io.cachetriage.views.fakes.Shop;
import io.cachetriage.views.ports.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConnectViewModelTest implements ConnectDialog.Listener {
    private final FakeConnections connections = new FakeConnections();
    private final List<Runnable> errands = new ArrayList<>();
    private final List<Session> connected = new ArrayList<>();
    private final List<RuntimeException> failures = new ArrayList<>();
    private final ConnectViewModel model =
            new ConnectViewModel(connections, Shop.TEXTS, new Errands(errands::add, Runnable::run), this);

    @Test
    void anUnnamedConnectionIsNotSaved() {
        connect();

        assertThat(connected).hasSize(1);
        assertThat(connections.saved).isEmpty();
    }

    @Test
    void missingDetailDoesNotStopAConnection() {
        answer(Shop.status(Source.DIGESTS, Problem.DENIED), Shop.status(Source.SLOW_LOG, Problem.OFF_ON_SERVER));
        model.choose(Shop.PROFILE);

        connect();

        assertThat(connected).hasSize(1);
        assertThat(connections.saved).containsExactly(Shop.PROFILE);
    }

    @Test
    void aSilentServerMayBeWatchedAnywayUntilTheFormChanges() {
        answer(Shop.status(Source.REDIS, Problem.TIMED_OUT));

        connect();

        assertThat(connected).isEmpty();
        assertThat(progress().phase()).isEqualTo(ConnectViewModel.Phase.OUTAGE);
        model.form().text(Field.REDIS).set("elsewhere");
        assertThat(progress().phase()).isEqualTo(ConnectViewModel.Phase.EDITING);
    }

    @Test
    void aRefusedLoginHasToBeMendedEvenDuringAnOutage() {
        answer(Shop.status(Source.REDIS, Problem.REFUSED), Shop.status(Source.MYSQL, Problem.LOGIN_REFUSED));

        connect();

        assertThat(progress().phase()).isEqualTo(ConnectViewModel.Phase.EDITING);
        assertThat(progress().focus()).contains(Field.MYSQL_PASSWORD);
    }

    @Test
    void aSessionThatOpensAfterACancelIsClosed() {
        model.connect();
        errands.remove(0).run();
        model.abandon();
        finish();

        assertThat(connected).isEmpty();
        assertThat(connections.opened.get(0).closed).isTrue();
    }

    @Test
    void anotherProfileIsNotOverwritten() {
        connections.save(Shop.PROFILE);
        model.loadProfiles();
        finish();
        model.form().text(Field.NAME).set(Shop.PROFILE.name());

        model.save();
        connect();

        assertThat(progress().focus()).contains(Field.NAME);
        assertThat(connections.saved).containsExactly(Shop.PROFILE);
    }

    @Test
    void savingKeepsRecipesAndSwitchesEvenIfTheyAreNewerThanTheForm() {
        FixSettings stored = FixSettings.DEFAULT
                .withRecipe(new UrlRecipe("top", "SELECT 1", "http://shop/{id}", Map.of(), null))
                .withSwitch(new Switch("level", "degrade", List.of("0", "1"), null, 1, null));
        connections.save(Shop.PROFILE.withFixes(stored));
        model.loadProfiles();
        finish();
        model.choose(Shop.PROFILE);
        model.form().writes().set(Writes.TYPED);
        model.form().text(Field.CAPACITY).set(" 2000 ");
        model.save();
        finish();

        assertThat(connections.saved)
                .containsExactly(
                        Shop.PROFILE.withFixes(stored.withWrites(Writes.TYPED).withDatabaseCapacity(2000)));
    }

    @Test
    void aProfileThatCannotBeSavedIsStillWatched() {
        connections.saveFailure = new Failure(Problem.FILE_UNWRITABLE, "profiles");
        model.choose(Shop.PROFILE);

        connect();

        assertThat(connected).hasSize(1);
        assertThat(failures).containsExactly(connections.saveFailure);
    }

    @Test
    void anUnexpectedErrorDoesNotShowItsMessage() {
        connections.answers = profile -> {
            throw new IllegalStateException("password=secret");
        };

        connect();

        assertThat(progress().notes().get(0).text())
                .contains("IllegalStateException")
                .doesNotContain("secret");
    }

    @Override
    public void connected(Session session) {
        connected.add(session);
    }

    @Override
    public void cancelled() {
        throw new AssertionError("Only the dialog cancels");
    }

    @Override
    public void failed(RuntimeException error) {
        failures.add(error);
    }

    private void answer(SourceStatus... statuses) {
        connections.answers = profile -> List.of(statuses);
    }

    private void connect() {
        model.connect();
        finish();
    }

    private void finish() {
        while (!errands.isEmpty()) {
            errands.remove(0).run();
        }
    }

    private ConnectViewModel.Progress progress() {
        return model.progress().get();
    }
}
