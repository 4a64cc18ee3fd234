package io.cachetriage.core.fix.kinds.warm;

import io.cachetriage.core.fix.access.ValueStructure;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where the values of a warmup are built unlike the cached ones, at any depth. What is optional on either side passes:
 * a field that only some have, a null, an empty array.
 */
final class StructureDifferences {
    private final Set<String> paths = new TreeSet<>();

    private StructureDifferences() {}

    static Set<String> between(List<ValueStructure> ours, List<ValueStructure> theirs) {
        StructureDifferences differences = new StructureDifferences();
        differences.compareFields("", ours, theirs);
        return differences.paths;
    }

    private void compareFields(String path, List<ValueStructure> ours, List<ValueStructure> theirs) {
        Set<String> names = new TreeSet<>();
        Stream.concat(ours.stream(), theirs.stream())
                .forEach(one -> names.addAll(one.fields().keySet()));
        for (String name : names) {
            String below = name.equals(ValueStructure.ELEMENTS) || path.isEmpty() ? path + name : path + "." + name;
            List<ValueStructure> our = field(ours, name);
            List<ValueStructure> their = field(theirs, name);
            if (!our.isEmpty() && !their.isEmpty()) {
                compareValues(below, our, their);
            } else if (!name.equals(ValueStructure.ELEMENTS)
                    && (our.isEmpty() ? theirs : ours)
                            .stream().allMatch(one -> one.fields().containsKey(name))
                    && (path.isEmpty() || our.isEmpty() || !isMap(theirs))) {
                paths.add(below);
            }
        }
    }

    private void compareValues(String path, List<ValueStructure> ours, List<ValueStructure> theirs) {
        Set<String> ourKinds = kinds(ours);
        Set<String> theirKinds = kinds(theirs);
        if (!ourKinds.isEmpty()
                && !theirKinds.isEmpty()
                && ourKinds.stream().noneMatch(our -> theirKinds.stream().anyMatch(their -> alike(our, their)))) {
            paths.add(path);
        }
        ourKinds.stream()
                .filter(theirKinds::contains)
                .forEach(kind -> compareFields(path, ofKind(ours, kind), ofKind(theirs, kind)));
    }

    /** Two variants of a kind differ, and the plain kind takes either. */
    private static boolean alike(String our, String their) {
        return our.equals(their)
                || our.startsWith(their + ValueStructure.VARIANT)
                || their.startsWith(our + ValueStructure.VARIANT);
    }

    /** Objects that share no name hold data under their keys, so a key that none of them has says nothing. */
    private static boolean isMap(List<ValueStructure> objects) {
        return objects.get(0).fields().keySet().stream()
                .noneMatch(name -> objects.stream().allMatch(one -> one.fields().containsKey(name)));
    }

    private static List<ValueStructure> field(List<ValueStructure> parents, String name) {
        return parents.stream()
                .flatMap(parent -> parent.fields().getOrDefault(name, List.of()).stream())
                .toList();
    }

    private static Set<String> kinds(List<ValueStructure> values) {
        return values.stream()
                .map(ValueStructure::kind)
                .filter(kind -> !kind.isEmpty())
                .collect(Collectors.toSet());
    }

    private static List<ValueStructure> ofKind(List<ValueStructure> values, String kind) {
        return values.stream().filter(value -> value.kind().equals(kind)).toList();
    }
}
