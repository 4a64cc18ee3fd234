package io.cachetriage.core.model.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class NullMarkersTest {
    @ParameterizedTest(name = "{1}")
    @CsvFileSource(resources = "serialised-values.csv")
    void tellsNothingFromSomethingInEachSerialisation(boolean marker, String writer, String hex) {
        assertThat(NullMarkers.isMarker(HexFormat.of().parseHex(hex)))
                .as(writer)
                .isEqualTo(marker);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "__NULL__",
                "\"null\"",
                "{}",
                "[]",
                "*",
                "-1",
                "NOT_FOUND",
                "<nil>",
                "{\"empty\":true}",
                "NULL_VALUE",
                "\0"
            })
    void knowsWordsPlainOrSerialised(String value) throws IOException {
        assertThat(NullMarkers.isMarker(value.getBytes(StandardCharsets.UTF_8))).isTrue();
        assertThat(NullMarkers.isMarker(serialised(value))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"@class\":\"org.springframework.cache.support.NullValue\"}",
                "[\"org.springframework.cache.support.NullValue\",{}]",
                "[\"java.util.ArrayList\",[]]",
                "{\"@class\":\"java.util.LinkedHashMap\"}",
                "{\"data\":null,\"expireTime\":1798734072732}"
            })
    void knowsJsonWithAClassOrATime(String value) {
        assertThat(NullMarkers.isMarker(value.getBytes(StandardCharsets.UTF_8))).isTrue();
    }

    @Test
    void knowsTheJdksNullAndEmptyCollections() throws IOException {
        for (Object nothing : new Object[] {null, new ArrayList<>(), List.of(), Map.of()}) {
            assertThat(NullMarkers.isMarker(serialised(nothing))).isTrue();
        }
        assertThat(NullMarkers.isMarker(serialised(List.of(1)))).isFalse();
        assertThat(NullMarkers.isMarker(serialised(0L))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1",
                "0",
                "42",
                "{\"id\":7,\"promo\":null}",
                "x",
                "value",
                "true",
                "[1]",
                "商品",
                "{\"nullValue\":false,\"id\":7}",
                "{\"data\":7,\"expireTime\":1798734072732}"
            })
    void realValuesAreNoMarkers(String value) {
        assertThat(NullMarkers.isMarker(value.getBytes(StandardCharsets.UTF_8))).isFalse();
    }

    private static byte[] serialised(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return bytes.toByteArray();
    }
}
