package io.cachetriage.core.sql;

/** A cursor over a statement's tokens. It passes over white space, comments and semicolons. */
final class Tokens {
    private byte[] sql = new byte[0];
    private int at;
    private int to;
    private boolean inVersionedComment;
    private boolean afterIs;

    private Token kind = Token.NONE;
    private Keyword keyword = Keyword.NAME;
    private Token previousKind = Token.NONE;
    private Keyword previousKeyword = Keyword.NAME;
    private int start;
    private int end;
    private long wordHash;

    static long hashOfWord(byte[] word) {
        return hash(word, 0, word.length, 0x20);
    }

    void start(byte[] sql, int from, int to) {
        this.sql = sql;
        this.at = from;
        this.to = to;
        inVersionedComment = false;
        afterIs = false;
        kind = Token.NONE;
        keyword = Keyword.NAME;
    }

    /** Moves to the next token; false at the end. */
    boolean advance() {
        previousKind = kind;
        previousKeyword = keyword;
        afterIs = keyword == Keyword.IS || (afterIs && keyword == Keyword.NOT);
        do {
            skipBlanks();
            if (at >= to) {
                return false;
            }
            read();
        } while (keyword == Keyword.INTRODUCER);
        return true;
    }

    /** From a value in a list, passes over the whole numbers that follow it. */
    void skipListedNumbers() {
        at = Scan.listedNumbers(sql, at, to);
    }

    private void skipBlanks() {
        while (at < to) {
            byte b = sql[at];
            if ((b >= 0 && b <= ' ') || b == ';') {
                at++;
            } else if (b == '#' || (b == '-' && peek(1) == '-' && peek(2) >= 0 && peek(2) <= ' ')) {
                at = Scan.line(sql, at, to);
            } else if (b == '/' && peek(1) == '*') {
                // The server runs what a versioned comment holds, and its digest shows it.
                int mark = peek(2) == 'M' ? 3 : 2;
                inVersionedComment |= peek(mark) == '!';
                at = peek(mark) == '!' ? Scan.digits(sql, at + mark + 1, to) : Scan.comment(sql, at + 2, to);
            } else if (b == '*' && inVersionedComment && peek(1) == '/') {
                inVersionedComment = false;
                at += 2;
            } else {
                return;
            }
        }
    }

    private void read() {
        start = at;
        keyword = Keyword.NAME;
        byte b = sql[at];
        if (Scan.isWordByte(b)) {
            readWordOrNumber(b);
            return;
        }
        switch (b) {
            case '\'', '"' -> take(Token.VALUE, Scan.quoted(sql, at, to));
            case '`' -> readQuotedName();
            case '?' -> take(Token.VALUE, at + 1);
            case '(' -> readOpen();
            case ')' -> take(Token.CLOSE, at + 1);
            case ',' -> take(Token.COMMA, at + 1);
            case '=' -> take(Token.EQUALS, at + 1);
            case '@' -> readVariable();
            case '.' -> readDot();
            case '-', '+' -> readSign();
            default -> take(Token.OPERATOR, Scan.operator(sql, at, to));
        }
    }

    private void readWordOrNumber(byte first) {
        int wordEnd = Scan.word(sql, at, to);
        if (Scan.isDigit(first) && previousKind != Token.DOT && Scan.number(sql, at, to) >= wordEnd) {
            take(Token.VALUE, Scan.number(sql, at, to));
        } else if (wordEnd == at + 1 && peek(1) == '\'' && "xbn".indexOf(Scan.lower(first)) >= 0) {
            take(Token.VALUE, Scan.quoted(sql, wordEnd, to));
        } else {
            take(Token.WORD, wordEnd);
            keyword = previousKind == Token.DOT ? Keyword.NAME : Keyword.of(wordHash);
            if (keyword == Keyword.NULL && !afterIs) {
                kind = Token.VALUE;
            }
        }
    }

    private void readQuotedName() {
        int after = Scan.quoted(sql, at, to);
        start = at + 1;
        take(Token.WORD, after > start && sql[after - 1] == '`' ? after - 1 : after);
        at = after;
        if (Keyword.of(wordHash) == Keyword.SYSTEM_SCHEMA) {
            keyword = Keyword.SYSTEM_SCHEMA;
        }
    }

    /** A digest hides a user variable's name, and shows a system variable's as a word of its own. */
    private void readVariable() {
        byte next = peek(1);
        if (next == '@' || next == '?') {
            take(Token.VARIABLE, at + 2);
        } else if (next == '\'' || next == '"' || next == '`') {
            take(Token.VARIABLE, Scan.quoted(sql, at + 1, to));
        } else {
            take(Token.VARIABLE, Scan.word(sql, at + 1, to));
        }
    }

    private void readOpen() {
        int after = Scan.standIn(sql, at, to);
        take(after > at ? Token.VALUE : Token.OPEN, Math.max(at + 1, after));
    }

    private void readDot() {
        if (peek(1) == '.' && peek(2) == '.') {
            take(Token.ELLIPSIS, at + 3);
        } else if (Scan.isDigit(peek(1)) && (operandExpected() || sql[at - 1] == ' ')) {
            take(Token.VALUE, Scan.number(sql, at, to));
        } else {
            take(Token.DOT, at + 1);
        }
    }

    private void readSign() {
        int operand = peek(1) == ' ' ? 2 : 1;
        byte first = peek(operand);
        if (operandExpected() && first == '?') {
            take(Token.VALUE, at + operand + 1);
        } else if (operandExpected() && (Scan.isDigit(first) || (first == '.' && Scan.isDigit(peek(operand + 1))))) {
            take(Token.VALUE, Scan.number(sql, at + operand, to));
        } else {
            take(Token.OPERATOR, Scan.operator(sql, at, to));
        }
    }

    private boolean operandExpected() {
        return switch (previousKind) {
            case WORD -> previousKeyword.leadsOperand();
            case VALUE, VARIABLE, CLOSE -> false;
            default -> true;
        };
    }

    private void take(Token found, int after) {
        kind = found;
        end = after;
        at = after;
        if (found == Token.WORD) {
            wordHash = hash(sql, start, end, 0x20);
        }
    }

    /** FNV-1a; setting the case bit makes it blind to case. */
    private static long hash(byte[] bytes, int from, int to, int caseBit) {
        long hash = 0xCBF29CE484222325L;
        for (int i = from; i < to; i++) {
            hash = (hash ^ (bytes[i] < 0 ? bytes[i] : bytes[i] | caseBit)) * 0x100000001B3L;
        }
        return hash;
    }

    private byte peek(int ahead) {
        return at + ahead < to ? sql[at + ahead] : 0;
    }

    Token kind() {
        return kind;
    }

    /** {@link Keyword#NAME} for all but keywords. */
    Keyword keyword() {
        return keyword;
    }

    Token previousKind() {
        return previousKind;
    }

    Keyword previousKeyword() {
        return previousKeyword;
    }

    byte[] bytes() {
        return sql;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    long hash() {
        return kind == Token.WORD ? wordHash : hash(sql, start, end, kind == Token.VALUE ? 0 : 0x20);
    }
}
