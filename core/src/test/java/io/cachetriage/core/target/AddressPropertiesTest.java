package io.cachetriage.core.target;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.failure.Failure;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class AddressPropertiesTest {
    private static final String SECRET = "Xk29";

    @Provide
    Arbitrary<String> fragments() {
        return Arbitraries.of(
                        "redis://",
                        "mysql://",
                        "jdbc:",
                        "cache",
                        "ops",
                        ":",
                        "@",
                        "/",
                        "?",
                        "#",
                        "%",
                        "%40",
                        "%zz",
                        "%ff",
                        ",",
                        " ",
                        "[",
                        "]",
                        "::1",
                        "6379",
                        "0",
                        "tls=",
                        "true",
                        "master=",
                        "ca=",
                        "&",
                        "+",
                        "茶",
                        "\\",
                        "\0")
                .list()
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "6", tries = 1000)
    void anyTextIsRefusedByNameOrReadsBackFromHowItIsShown(@ForAll Server server, @ForAll("fragments") String text) {
        Address address;
        try {
            address = Address.parse(server, text);
        } catch (Failure named) {
            return;
        }

        assertThat(Address.parse(server, address.toString())).isEqualTo(address.withPassword(null));
    }

    @Property(seed = "7", tries = 500)
    void anyEncodedLoginComesBackWhole(
            @ForAll Server server, @ForAll("fragments") String user, @ForAll("fragments") String password) {
        Address address = Address.parse(server, encoded("u" + user) + ":" + encoded("p" + password) + "@cache:1");

        assertThat(address)
                .returns("u" + user, Address::user)
                .returns("p" + password, Address::password)
                .returns("cache:1", Address::hostAndPort);
    }

    @Property(seed = "8", tries = 1000)
    void aPasswordAsTypedIsNeverShownOrQuoted(
            @ForAll Server server, @ForAll("fragments") String before, @ForAll("fragments") String after) {
        try {
            assertThat(Address.parse(server, server.scheme() + "://ops:" + before + SECRET + after + "@cache")
                            .toString())
                    .doesNotContain(SECRET);
        } catch (Failure refused) {
            assertThat(refused.facts().toString()).doesNotContain(SECRET);
        }
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
