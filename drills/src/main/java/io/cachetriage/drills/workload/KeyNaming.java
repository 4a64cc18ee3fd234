package io.cachetriage.drills.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** The ways applications name their keys. */
public enum KeyNaming {
    COLON("goods:", "", "goods:v2:", "goods:null:"),
    UNDERSCORE("post_", "", "article_", "post_none_"),
    DOUBLE_COLON("mall::item::", "", "mall::itemView::", "mall::noItem::"),
    ID_INSIDE("sku:", ":detail", "sku2:", "nosku:"),
    UUID("product:", "", "catalog:product:", "product-absent:"),
    CHINESE("商品:详情:", "", "商品:新版详情:", "商品:空值:"),
    /** What Spring's RedisTemplate writes unless told otherwise. */
    JDK_SERIALISED("shop:goods:", "", "shop:goodsDto:", "shop:empty:");

    private static final int STREAM_HEADER = 0xACED0005;
    private static final byte STRING_TAG = 0x74;

    private final String prefix;
    private final String suffix;
    private final String nextPrefix;
    private final String markerPrefix;

    KeyNaming(String prefix, String suffix, String nextPrefix, String markerPrefix) {
        this.prefix = prefix;
        this.suffix = suffix;
        this.nextPrefix = nextPrefix;
        this.markerPrefix = markerPrefix;
    }

    /** The text before the id. */
    public String prefix() {
        return prefix;
    }

    /** The text before the id after the next release. */
    public String nextPrefix() {
        return nextPrefix;
    }

    public String key(String id) {
        return prefix + id + suffix;
    }

    public String nextKey(String id) {
        return nextPrefix + id + suffix;
    }

    public String markerKey(String id) {
        return markerPrefix + id;
    }

    /** The name as Redis stores it. */
    public byte[] bytes(String name) {
        byte[] text = name.getBytes(UTF_8);
        if (this != JDK_SERIALISED) {
            return text;
        }
        return ByteBuffer.allocate(7 + text.length)
                .putInt(STREAM_HEADER)
                .put(STRING_TAG)
                .putShort((short) text.length)
                .put(text)
                .array();
    }
}
