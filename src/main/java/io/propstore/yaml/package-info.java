/**
 * YAML 1.2 as an immutable tree that knows its lines and the spelling of its scalars, read within limits.
 */
@NullMarked
package io.propstore.yaml;

import org.jspecify.annotations.NullMarked;
