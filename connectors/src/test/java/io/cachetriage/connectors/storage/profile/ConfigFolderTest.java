package io.cachetriage.connectors.storage.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigFolderTest {
    @ParameterizedTest
    @CsvSource({
        "Linux, CACHETRIAGE_HOME, /srv/ct, /srv/ct",
        "Linux, CACHETRIAGE_HOME, '', /account/.config/cachetriage",
        "Linux, HOME, /other, /other/.config/cachetriage",
        "Linux, XDG_CONFIG_HOME, /xdg, /xdg/cachetriage",
        "Linux, XDG_CONFIG_HOME, relative, /account/.config/cachetriage",
        "Mac OS X, HOME, /other, /other/Library/Application Support/CacheTriage",
        "Windows 11, APPDATA, /roaming, /roaming/CacheTriage"
    })
    void followsThePlatform(String system, String variable, String value, Path folder) {
        assertThat(ConfigFolder.resolve(Map.of(variable, value), system, Path.of("/account")))
                .isEqualTo(folder);
    }
}
