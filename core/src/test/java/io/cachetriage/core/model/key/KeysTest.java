package io.cachetriage.core.model.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
    private final KeyPatterns patterns = new KeyPatterns(new Redactor());

    @ParameterizedTest
    @CsvSource(textBlock = """
            goods:42,                                    goods:*,        42
            goods:-42,                                   goods:*,        -42
            post_42,                                     post_*,         42
            post-42,                                     post-*,         42
            a::b::42,                                    a::b::*,        42
            goods:v2:42:detail,                          goods:v2:*:detail, 42
            user42,                                      user*,          42
            商品:详情:7,                                  商品:详情:*,     7
            商品7,                                        商品*,          7
            l2:item:{9},                                 l2:item:{*},    9
            item:123e4567-e89b-12d3-a456-426614174000,   item:*,
            page:9e107d9d372bb6826bd81d3542a419d6,       page:*,
            page:9e13812345678b826bd81d3542a419d6,       page:*,
            item:f1381234-5678-4dad-ad98-426614174000,   item:*,
            sku:A7K2M9Q,                                 sku:*,
            goods:99999999999999999999999,               goods:*,
            page/green-tea-2/html,                       page/*/html,
            home:banner,                                 home:banner,
            """)
    void groupsKeysIntoPatterns(String key, String pattern, Long id) {
        assertThat(patterns.shape(key)).isEqualTo(new KeyShape(pattern, KeyRole.CACHE, id));
        assertThat(shown(key)).isEqualTo(key);
    }

    @Test
    void aPlaceWithManyWordsBecomesVariable() {
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            patterns.shape("user:" + Character.toString('g' + random.nextInt(20)) + Character.toString('g' + i % 20)
                    + "x:card");
        }

        assertThat(patterns.shape("user:alice:card").pattern()).isEqualTo("user:*:card");
        assertThat(patterns.shape("goods:hot").pattern()).isEqualTo("goods:hot");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            session:opensesame,                               opensesame
            spring:session:sessions:opensesame,               opensesame
            accessToken:opensesame,                           opensesame
            PHPREDIS_SESSION:opensesame,                      opensesame
            sessionopensesame9x,                              opensesame
            app:login:user:20240001,                          20240001
            opensesame:token,                                 opensesame
            app:sid-opensesame-7,                             opensesame
            u:eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.opensesame, opensesame
            user:13812345678:cart,                            13812345678
            user:+14155550123,                                4155550123
            user:415-555-0123,                                555-0123
            sms:4155550123,                                   4155550123
            user:ann.lee+shop@example.com:cart,               ann.lee
            user:ann%40example.com,                           example.com
            """)
    void privatePartsNeverLeave(String key, String secret) {
        KeyShape shape = patterns.shape(key);

        assertThat(List.of(shown(key), shape.pattern())).noneMatch(text -> text.contains(secret));
        assertThat(shape.id()).isNull();
    }

    @Test
    void masksAreTheSameWithinARunAndDifferBetweenRuns() {
        String key = "user:13812345678";

        assertThat(shown(key)).isEqualTo(shown(key)).isNotEqualTo(shown("user:13812345679"));
        assertThat(new Redactor().mask(key)).isNotEqualTo(shown(key));
        assertThat(patterns.shape(key).pattern()).isEqualTo("user:*");
    }

    @Test
    void aPhoneNumberJoinedToAWordIsOneVariablePart() {
        assertThat(IntStream.range(0, 200).mapToObj(i -> patterns.shape("user" + (13812345000L + i) + ":cart")))
                .containsOnly(new KeyShape("user*:cart", KeyRole.CACHE, null));
    }

    @Test
    void readsSerialisedNames() throws IOException {
        assertThat(KeyText.decode(serialised("", "商品:7"))).isEqualTo("商品:7");
        assertThat(KeyText.decode(serialised("goods::", 42L))).isEqualTo("goods::42");
        assertThat(KeyText.decode(serialised("goods::", -7))).isEqualTo("goods::-7");
    }

    @Test
    void controlCharactersAreEscaped() {
        assertThat(KeyText.decode("a\n\u001b[2J".getBytes(StandardCharsets.UTF_8)))
                .isEqualTo("a\\x0a\\x1b[2J");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "__NULL__",
                "\"null\"",
                "{}",
                "*",
                "-1",
                "NOT_FOUND",
                "<nil>",
                "{\"empty\":true}",
                "NULL_VALUE",
                "\0"
            })
    void knowsNullMarkers(String value) throws IOException {
        assertThat(NullMarkers.isMarker(value.getBytes(StandardCharsets.UTF_8))).isTrue();
        assertThat(NullMarkers.isMarker(serialised("", value))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "0", "42", "{\"id\":7,\"promo\":null}", "x", "value", "true", "[1]", "商品"})
    void realValuesAreNoMarkers(String value) {
        assertThat(NullMarkers.isMarker(value.getBytes(StandardCharsets.UTF_8))).isFalse();
    }

    private String shown(String key) {
        return patterns.safeName(key, patterns.shape(key));
    }

    private static byte[] serialised(String prefix, Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(prefix.getBytes(StandardCharsets.UTF_8));
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return bytes.toByteArray();
    }
}
