package io.cachetriage.core.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryTest {
    private static final Registry TEAM = new Registry(List.of(
            entry("post", "posts", Role.CACHE),
            entry("post:detail", "detail", Role.CACHE),
            entry("user:*:profile", "people", null),
            entry("ticket:*", "sales", Role.CACHE),
            entry("shop:1", "first", null),
            entry("商品", "goods", null),
            entry("spring:session", "platform", Role.LOGIN),
            entry("door", "security", Role.LOGIN),
            entry("busy", "jobs", Role.LOCK)));

    @ParameterizedTest
    @CsvSource({
        "post,posts",
        "post:7,posts",
        "post_7,posts",
        "post7,posts",
        "post:*,posts",
        "poster:7,",
        "post:detail:7,detail",
        "post:detail:*,detail",
        "post:details:7,posts",
        "user:7:profile,people",
        "user:*:profile,people",
        "user:7:profiles:profile:2,people",
        "user:7:cart,",
        "ticket:7,sales",
        "ticket,",
        "shop:1:a,first",
        "shop:12:a,",
        "商品详情:7,goods",
        "*token*,"
    })
    void aNameBelongsToItsLongestPrefixInWholeWords(String name, String owner) {
        assertThat(TEAM.owner(name)).isEqualTo(owner);
    }

    @ParameterizedTest
    @CsvSource({
        "ticket:7,CACHE",
        "ticket:7:lock,LOCK",
        "post:7:views,COUNTER",
        "busy:7,LOCK",
        "stock:7,COUNTER",
        "user:7:profile:lock,LOCK",
        "other:7,CACHE"
    })
    void aDeclaredRoleSpeaksOnlyForTheWordsOfItsPrefix(String name, Role role) {
        assertThat(TEAM.role(name)).isEqualTo(role);
    }

    @Test
    void aDeclaredLoginShowsOnlyItsPrefix() {
        assertThat(TEAM.secretPattern("door:a1b2")).contains("door*");
        assertThat(TEAM.secretPattern("post:7")).isEmpty();
    }

    private static Registration entry(String prefix, String owner, Role role) {
        return new Registration(prefix, owner, role, null, null, null, false);
    }
}
