package javafx.util;

import java.util.AbstractMap;

/** The site lets a solution use JavaFX's pair, which most JDKs lack. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    public Pair(K key, V value) {
        super(key, value);
    }
}
