/** The launcher's command {@code train}, which runs the service under typical work so that Java can make its AOT cache. */
@NullMarked
package io.propstore.training;

import org.jspecify.annotations.NullMarked;
