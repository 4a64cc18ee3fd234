package io.cachetriage.core.sql;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a column's name says about the numbers in it. */
enum ColumnRole {
    ID,
    PLAIN,
    /** Personal or secret: its numbers are never kept. */
    PRIVATE;

    private static final List<String> PRIVATE_ANYWHERE = List.of(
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
    private static final Set<String> PRIVATE_WORDS = Set.of(
            "tel", "sms", "fax", "cell", "pass", "pw", "pin", "otp", "totp", "mfa", "ssn", "cvv", "cvc", "pan", "iban",
            "qq", "imei", "nonce");

    static ColumnRole of(String column) {
        String name = snakeCase(column);
        if (PRIVATE_ANYWHERE.stream().anyMatch(name::contains)
                || List.of(name.split("_", -1)).stream().anyMatch(PRIVATE_WORDS::contains)) {
            return PRIVATE;
        }
        return name.equals("id") || name.equals("uid") || name.endsWith("_id") ? ID : PLAIN;
    }

    private static String snakeCase(String column) {
        StringBuilder name = new StringBuilder();
        char previous = '_';
        for (int i = 0; i < column.length(); i++) {
            char c = column.charAt(i);
            if (Character.isUpperCase(c) && Character.isLowerCase(previous)) {
                name.append('_');
            }
            name.append(Character.isLetter(c) ? c : '_');
            previous = c;
        }
        return name.toString().toLowerCase(Locale.ROOT);
    }
}
