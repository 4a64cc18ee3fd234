package io.cachetriage.core.text;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Settings as people type them. Each reader throws {@link IllegalArgumentException} for text it cannot take. */
public final class Spellings {
    // Three digits after a comma could be a fraction or thousands.
    private static final Pattern QUANTITY =
            Pattern.compile("(\\d{1,9}(?:\\.\\d{1,30}|,\\d{1,2})?|\\.\\d{1,30}) *([a-z%]*)");

    private Spellings() {}

    public static boolean readSwitch(String text) {
        return switch (plain(text)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    /** {@code 70%}, {@code 0.7}, or {@code 70}, which can only be a percentage. */
    public static double readShare(String text) {
        Matcher quantity = quantity(plain(text).equals("off") ? "0" : text);
        BigDecimal number = number(quantity);
        boolean percent = quantity.group(2).equals("%");
        double share = (percent || number.doubleValue() > 1 ? number.movePointLeft(2) : number).doubleValue();
        if (share > 1 || (!percent && !quantity.group(2).isEmpty())) {
            throw new IllegalArgumentException();
        }
        return share;
    }

    public static String writeShare(double share) {
        return BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
    }

    /** A number of seconds, or of the unit that follows it. */
    public static Duration readDuration(String text) {
        Matcher quantity = quantity(text);
        Duration unit = switch (quantity.group(2)) {
            case "ms" -> Duration.ofMillis(1);
            case "", "s", "sec", "second", "seconds" -> Duration.ofSeconds(1);
            case "m", "min", "minute", "minutes" -> Duration.ofMinutes(1);
            case "h", "hour", "hours" -> Duration.ofHours(1);
            case "d", "day", "days" -> Duration.ofDays(1);
            default -> throw new IllegalArgumentException();
        };
        return Duration.ofMillis(Math.round(number(quantity).doubleValue() * unit.toMillis()));
    }

    public static String writeDuration(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString() + "s";
    }

    private static Matcher quantity(String text) {
        Matcher quantity = QUANTITY.matcher(plain(text));
        if (!quantity.matches()) {
            throw new IllegalArgumentException();
        }
        return quantity;
    }

    private static BigDecimal number(Matcher quantity) {
        return new BigDecimal(quantity.group(1).replace(',', '.'));
    }

    /** A Chinese input method types full-width digits and signs. */
    private static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }
}
