package io.cachetriage.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.cachetriage");

    @Test
    void modulesFollowTheArrows() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("app")
                .definedBy("io.cachetriage.app..")
                .layer("views")
                .definedBy("io.cachetriage.views..")
                .layer("themes")
                .definedBy("io.cachetriage.themes..")
                .layer("connectors")
                .definedBy("io.cachetriage.connectors..")
                .layer("drills")
                .definedBy("io.cachetriage.drills..")
                .layer("core")
                .definedBy("io.cachetriage.core..")
                .whereLayer("views")
                .mayOnlyAccessLayers("core", "themes")
                .whereLayer("connectors")
                .mayOnlyAccessLayers("core")
                .whereLayer("themes")
                .mayNotAccessAnyLayer()
                .whereLayer("drills")
                .mayNotAccessAnyLayer()
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .because("the window does no I/O, and a drill's label must have no way to the diagnosis")
                .check(PRODUCT);
    }

    @Test
    void coreNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("io.cachetriage.core..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("io.cachetriage.core..", "java..", "javax.crypto..", "org.jspecify..", "")
                .because("diagnosis and guards must run without a window or a server")
                .check(PRODUCT);
    }

    @Test
    void onlyConnectorsAndDrillsTalkToServers() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.cachetriage.connectors..", "io.cachetriage.drills..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.lettuce..", "java.sql..", "org.mariadb..")
                .because("what the console sends to a server has to be reviewable in one module")
                .check(PRODUCT);
    }

    @Test
    void theDiagnosisReadsNoClockAndThrowsNoDice() {
        noClasses()
                .that()
                .resideInAnyPackage("..core.diagnosis..", "..core.alert..")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Random.class, UUID.class, Clock.class)
                .because("a replay must give exactly the live run's incidents")
                .check(PRODUCT);
    }

    @Test
    void noStaticHoldsState() {
        fields().that()
                .areStatic()
                .should()
                .beFinal()
                .because("each target has a watch of its own, and two must not share anything")
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
                .isNotEmpty()
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class), "is @NullMarked");
    }
}
