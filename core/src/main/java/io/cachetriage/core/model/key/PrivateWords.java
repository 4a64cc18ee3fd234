package io.cachetriage.core.model.key;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The words, in a column's or a key's name, after which even a short number is personal or secret. */
public final class PrivateWords {
    private static final List<String> ANYWHERE = List.of(
            "phone",
            "mobile",
            "msisdn",
            "passw",
            "passport",
            "pwd",
            "token",
            "secret",
            "code",
            "card",
            "captcha",
            "verif",
            "session",
            "identity",
            "licen",
            "birth",
            "salary",
            "idno",
            "id_no",
            "idnum",
            "id_num",
            "account_n",
            "accountn",
            "national",
            "手机",
            "电话",
            "密码",
            "证",
            "卡");
    /** Too short to look for inside other words: "pin" is in "shipping". */
    private static final Set<String> WHOLE = Set.of(
            "tel", "sms", "fax", "cell", "pass", "pw", "pin", "otp", "totp", "mfa", "ssn", "cvv", "cvc", "pan", "iban",
            "qq", "imei", "nonce", "yzm", "bank", "invite");

    private PrivateWords() {}

    public static boolean occurIn(String name) {
        String words = snakeCase(name);
        return ANYWHERE.stream().anyMatch(words::contains)
                || List.of(words.split("_", -1)).stream().anyMatch(WHOLE::contains);
    }

    public static String snakeCase(String text) {
        StringBuilder name = new StringBuilder();
        char previous = '_';
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isUpperCase(c) && Character.isLowerCase(previous)) {
                name.append('_');
            }
            name.append(Character.isLetter(c) ? c : '_');
            previous = c;
        }
        return name.toString().toLowerCase(Locale.ROOT);
    }
}
