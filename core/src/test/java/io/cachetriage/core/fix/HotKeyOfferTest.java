package io.cachetriage.core.fix;

import static org.assertj.core.api.Assertions.assertThat;

import io.cachetriage.core.fix.plan.FixRequest;
import io.cachetriage.core.fix.plan.Selection;
import java.util.List;
import org.junit.jupiter.api.Test;

class HotKeyOfferTest {
    @Test
    void aPlainNameIsTakenExactly() {
        assertThat(keysFor("goods:[7]*")).isEqualTo(new Selection.Named(List.of("goods:[7]*")));
    }

    @Test
    void aMaskedNameLeadsToTheHottestOfItsPrefix() {
        assertThat(keysFor("user:phone#0a1b2c:cart")).isEqualTo(new Selection.Hottest("user:*", 10));
    }

    private static Selection keysFor(String shown) {
        return ((FixRequest.Renew) Offers.forHotKey(shown)).keys();
    }
}
