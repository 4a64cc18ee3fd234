package io.cachetriage.drills.workload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Duration;
import java.util.HexFormat;

/** How the application serialises a cached value, and the lack of one. Each character of a result is one byte. */
public enum ValueFormat {
    /** The body as it is, and the word NULL. */
    TEXT,
    JSON,
    PHP,
    PICKLE,
    /** Java's serialisation, with Spring's NullValue. */
    SPRING,
    /** Java's serialisation in JetCache's holder, whose times make every marker differ. */
    JETCACHE;

    private static final String JAVA_STREAM = bytes("aced0005");
    private static final String SPRING_NULL = JAVA_STREAM
            + bytes("7372002b")
            + "org.springframework.cache.support.NullValue"
            + bytes("00000000000000010200007870");
    private static final String HOLDER = bytes(
            "4a953a80aced000573720023636f6d2e616c6963702e6a657463616368652e436163686556616c7565486f6c64657291234410552170010200034a000a61636365737354696d654a000a65787069726554696d654c000576616c75657400124c6a6176612f6c616e672f4f626a6563743b7870");
    private static final long HOLDER_MILLIS = Duration.ofDays(1).toMillis();

    public String value(String body) {
        return switch (this) {
            case TEXT, JSON -> body;
            case PHP -> "s:" + body.length() + ":\"" + body + "\";";
            case PICKLE -> bytes("800558%08x".formatted(Integer.reverseBytes(body.length()))) + body + ".";
            case SPRING -> JAVA_STREAM + javaString(body);
            case JETCACHE -> holder() + javaString(body);
        };
    }

    public String nullMarker() {
        return switch (this) {
            case TEXT -> "NULL";
            case JSON -> "null";
            case PHP -> "N;";
            case PICKLE -> bytes("8005") + "N.";
            case SPRING -> SPRING_NULL;
            case JETCACHE -> holder() + "p";
        };
    }

    private static String holder() {
        long now = System.currentTimeMillis();
        return HOLDER + bytes(HexFormat.of().toHexDigits(now) + HexFormat.of().toHexDigits(now + HOLDER_MILLIS));
    }

    private static String javaString(String text) {
        return "t" + bytes(HexFormat.of().toHexDigits((short) text.length())) + text;
    }

    private static String bytes(String hex) {
        return new String(HexFormat.of().parseHex(hex), ISO_8859_1);
    }
}
