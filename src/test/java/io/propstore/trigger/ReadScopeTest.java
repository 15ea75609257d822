package io.propstore.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import io.propstore.path.PathPattern;
import io.propstore.path.PropertyPath;
import io.propstore.path.Selection;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ReadScopeTest {
    private static final List<PropertyPath> PATHS = Stream.of("a", "b", "a/a", "a/b", "b/a", "b/b", "a/b/a", "c/b")
            .map(path -> new PropertyPath("main", path))
            .toList();

    @Property(seed = "1", tries = 2000)
    void rightsCoverOthersOnlyIfNoPathIsLost(@ForAll("rights") Selection now, @ForAll("rights") Selection before) {
        assertThat(ReadScope.covers(before, before)).isTrue();
        if (ReadScope.covers(now, before)) {
            assertThat(PATHS).allMatch(path -> now.matches(path) || !before.matches(path));
        }
    }

    @Provide
    Arbitrary<Selection> rights() {
        Arbitrary<List<PathPattern>> patterns = Arbitraries.of("**", "a", "a/**", "a/*", "a/b", "a/b/**", "b/**", "*/b")
                .map(text -> PathPattern.parse(text, "main"))
                .list()
                .ofMaxSize(2);
        return Combinators.combine(patterns, patterns).as(Selection.of(PathPattern.everything("main"))::narrow);
    }
}
