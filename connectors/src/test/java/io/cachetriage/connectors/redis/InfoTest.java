package io.cachetriage.connectors.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.connectors.redis.commands.Commands;
import org.junit.jupiter.api.Test;

class InfoTest {
    @Test
    void readsFieldsByNameWhateverSurroundsThem() {
        Info info = new Info("""
                # Server\r
                executable:C:\\users\\redis.exe\r
                keyspace_hits:99999999999999999999\r
                maxclients:unlimited\r
                cmdstat_set:usec=5,calls=3\r
                db0:expires=1,keys=5,subexpiry=0\r
                db0_distrib_strings_sizes:keys=100\r
                db12:keys=2\r
                """);

        assertThat(info.text("executable")).isEqualTo("C:\\users\\redis.exe");
        assertThat(info.whole("keyspace_hits")).isEqualTo(Long.MAX_VALUE);
        assertThat(info.has("maxclients")).isFalse();
        assertThat(info.calls(Commands.STORES)).isEqualTo(3);
        assertThat(info.keys()).isEqualTo(7);
    }
}
