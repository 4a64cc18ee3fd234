package io.cachetriage.views.connect;

import io.cachetriage.core.failure.Failure;
import io.cachetriage.core.model.recipe.Writes;
import io.cachetriage.core.target.Address;
import io.cachetriage.core.target.AlertSettings;
import io.cachetriage.core.target.Profile;
import io.cachetriage.core.target.RemoteLog;
import io.cachetriage.core.target.Sensitivity;
import io.cachetriage.core.target.Server;
import io.cachetriage.core.target.SshAddress;
import io.cachetriage.core.target.Target;
import io.cachetriage.views.common.Texts;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** What is typed in the connect dialog, what is wrong with it, and the profile that it stands for. */
final class ConnectForm {
    private static final String LOCAL_REDIS = "127.0.0.1";

    private final Texts texts;
    private final Map<Field, StringProperty> fields = new EnumMap<>(Field.class);
    private final BooleanProperty keychain = new SimpleBooleanProperty();
    private final BooleanProperty keySampling = new SimpleBooleanProperty();
    private final ObjectProperty<Writes> writes = new SimpleObjectProperty<>(Writes.NEVER);
    private final ObjectProperty<Sensitivity> sensitivity = new SimpleObjectProperty<>(Sensitivity.NORMAL);
    private Profile base = blank();

    ConnectForm(Texts texts) {
        this.texts = texts;
        clear();
    }

    StringProperty text(Field field) {
        return fields.computeIfAbsent(field, unused -> new SimpleStringProperty(""));
    }

    BooleanProperty keychain() {
        return keychain;
    }

    BooleanProperty keySampling() {
        return keySampling;
    }

    ObjectProperty<Writes> writes() {
        return writes;
    }

    ObjectProperty<Sensitivity> sensitivity() {
        return sensitivity;
    }

    /** Takes every setting that has no field here, such as the recipes, from this profile. */
    void keepOtherSettingsOf(Profile profile) {
        base = profile;
    }

    String name() {
        return text(Field.NAME).get().strip();
    }

    void clear() {
        fill(blank());
        text(Field.NAME).set("");
    }

    void fill(Profile profile) {
        Target target = profile.target();
        AlertSettings alerts = profile.alerts();
        text(Field.NAME).set(profile.name());
        fill(Field.REDIS, Field.REDIS_PASSWORD, target.redis());
        fill(Field.MYSQL, Field.MYSQL_PASSWORD, target.mysql());
        text(Field.SLOW_LOG).set(Objects.toString(target.slowLogName(), ""));
        text(Field.SSH).set(Objects.toString(target.ssh(), ""));
        keychain.set(target.keychain());
        keySampling.set(profile.keySampling());
        base = profile;
        sensitivity.set(profile.sensitivity());
        writes.set(profile.fixes().writes());
        text(Field.CAPACITY).set(Objects.toString(profile.fixes().databaseCapacity(), ""));
        text(Field.HIT_RATE).set(Typed.percent(alerts.hitRateBelow()));
        text(Field.MEMORY).set(Typed.percent(alerts.memoryAbove()));
        text(Field.CONNECTIONS).set(Typed.percent(alerts.connectionsAbove()));
        text(Field.HOLD).set(Long.toString(alerts.hold().toSeconds()));
    }

    void copy(ConnectForm other) {
        other.fields.forEach((field, typed) -> text(field).set(typed.get()));
        keychain.set(other.keychain.get());
        keySampling.set(other.keySampling.get());
        writes.set(other.writes.get());
        sensitivity.set(other.sensitivity.get());
        base = other.base;
    }

    /** Moves a password that was written into an address to its masked field. */
    void hidePasswords() {
        hidePassword(Server.REDIS, Field.REDIS, Field.REDIS_PASSWORD);
        hidePassword(Server.MYSQL, Field.MYSQL, Field.MYSQL_PASSWORD);
    }

    /** A sentence on why the field cannot hold this text. */
    Optional<String> problem(Field field, String typed) {
        return switch (field) {
            case NAME, REDIS_PASSWORD, MYSQL_PASSWORD -> Optional.empty();
            case REDIS -> addressProblem(Server.REDIS, typed);
            case MYSQL ->
                typed.isBlank()
                        ? unless(
                                !text(Field.SLOW_LOG).get().strip().equals(new RemoteLog.Table().toString()),
                                "connect.table-needs-mysql")
                        : addressProblem(Server.MYSQL, typed);
            case SLOW_LOG ->
                refusal(() -> RemoteLog.parse(typed))
                        .or(() -> unless(
                                typed.isBlank()
                                        || RemoteLog.parse(typed) != null
                                        || Typed.path(typed).isPresent(),
                                "connect.bad-path"));
            case SSH -> typed.isBlank() ? Optional.empty() : refusal(() -> SshAddress.parse(typed));
            case HIT_RATE, MEMORY, CONNECTIONS -> unless(Typed.share(typed).isPresent(), "connect.bad-percent");
            case CAPACITY -> unless(typed.isBlank() || Typed.count(typed).isPresent(), "connect.bad-capacity");
            case HOLD -> unless(Typed.seconds(typed).isPresent(), "connect.bad-seconds");
        };
    }

    Optional<Field> firstInvalid() {
        return Arrays.stream(Field.values())
                .filter(field -> problem(field, text(field).get()).isPresent())
                .findFirst();
    }

    /** Only for a form with no invalid field. Without a name, it is named after its Redis. */
    Profile profile() {
        RemoteLog remote = RemoteLog.parse(text(Field.SLOW_LOG).get());
        String ssh = text(Field.SSH).get();
        Target target = new Target(
                address(Server.REDIS, Field.REDIS, Field.REDIS_PASSWORD),
                text(Field.MYSQL).get().isBlank() ? null : address(Server.MYSQL, Field.MYSQL, Field.MYSQL_PASSWORD),
                remote == null ? Typed.path(text(Field.SLOW_LOG).get()).orElse(null) : null,
                remote,
                ssh.isBlank() ? null : SshAddress.parse(ssh),
                keychain.get());
        AlertSettings alerts = new AlertSettings(
                share(Field.HIT_RATE),
                share(Field.MEMORY),
                share(Field.CONNECTIONS),
                Typed.seconds(text(Field.HOLD).get()).orElseThrow());
        return base.withName(name().isEmpty() ? Profile.of(target).name() : name())
                .withTarget(target)
                .withKeySampling(keySampling.get())
                .withAlerts(alerts)
                .withSensitivity(sensitivity.get())
                .withFixes(base.fixes()
                        .withWrites(writes.get())
                        .withDatabaseCapacity(
                                Typed.count(text(Field.CAPACITY).get()).orElse(null)));
    }

    private static Profile blank() {
        return Profile.of(new Target(Address.parse(Server.REDIS, LOCAL_REDIS), null, null));
    }

    private void fill(Field addressField, Field passwordField, @Nullable Address address) {
        text(addressField).set(Objects.toString(address, ""));
        text(passwordField).set(address == null ? "" : Objects.toString(address.password(), ""));
    }

    private void hidePassword(Server server, Field addressField, Field passwordField) {
        String typed = text(addressField).get();
        if (addressProblem(server, typed).isEmpty()
                && Address.parse(server, typed).password() != null) {
            fill(addressField, passwordField, Address.parse(server, typed));
        }
    }

    private Address address(Server server, Field addressField, Field passwordField) {
        Address address = Address.parse(server, text(addressField).get());
        String password = text(passwordField).get();
        return password.isEmpty() ? address : address.withPassword(password);
    }

    private double share(Field field) {
        return Typed.share(text(field).get()).orElseThrow();
    }

    private Optional<String> addressProblem(Server server, String typed) {
        return refusal(() -> Address.parse(server, typed));
    }

    private Optional<String> refusal(Runnable reading) {
        try {
            reading.run();
            return Optional.empty();
        } catch (Failure failure) {
            return Optional.of(texts.explain(failure));
        }
    }

    private Optional<String> unless(boolean fine, String key) {
        return fine ? Optional.empty() : Optional.of(texts.get(key));
    }
}
