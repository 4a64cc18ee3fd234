package io.cachetriage.realapps.mediawiki;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the wiki's articles and templates as an XML dump. */
record WikiDump(int articles, int templates) {
    private static final int TOPICS = 12;

    String xml(Random seeded) {
        StringBuilder xml = new StringBuilder(
                "<mediawiki xmlns=\"http://www.mediawiki.org/xml/export-0.11/\" version=\"0.11\" xml:lang=\"en\">\n");
        xml.append(page("Template:Topics", topics()));
        for (int id = 1; id <= templates; id++) {
            xml.append(page("Template:Box " + id, "''Box " + id + "'': {{{1}}}"));
        }
        for (int id = 1; id <= articles; id++) {
            String text = IntStream.range(0, seeded.nextInt(2, 5))
                    .mapToObj(section -> section(section, seeded))
                    .collect(Collectors.joining());
            xml.append(page("Article " + id, text + "{{Topics}}[[Category:Topic " + (1 + id % TOPICS) + "]]"));
        }
        return xml.append("</mediawiki>\n").toString();
    }

    /** Each count is a query of its own. Without them, other caches absorb nearly all that a parse reads. */
    private static String topics() {
        return IntStream.rangeClosed(1, TOPICS)
                .mapToObj(id -> "* Topic %d ({{PAGESINCATEGORY:Topic %d}})\n".formatted(id, id))
                .collect(Collectors.joining());
    }

    private String section(int number, Random seeded) {
        return "== Part %d ==\n{{Box %d|%d}} See [[Article %d]] and [[Article %d]]. %s\n"
                .formatted(
                        number,
                        1 + seeded.nextInt(templates),
                        seeded.nextInt(1000),
                        1 + seeded.nextInt(articles),
                        1 + seeded.nextInt(articles),
                        "This sentence fills the page. ".repeat(seeded.nextInt(5, 20)));
    }

    /** The date is old because MediaWiki caches what changed lately only briefly. */
    private static String page(String title, String text) {
        return """
                <page><title>%s</title><revision><timestamp>2020-01-01T00:00:00Z</timestamp>
                <contributor><ip>127.0.0.1</ip></contributor><model>wikitext</model><format>text/x-wiki</format>
                <text>%s</text></revision></page>
                """.formatted(title, text);
    }
}
