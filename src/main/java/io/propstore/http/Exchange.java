package io.propstore.http;

import io.propstore.access.Caller;
import io.propstore.access.Login;
import io.propstore.access.Rights;
import io.propstore.command.Preconditions;
import io.propstore.command.Result;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.propstore.problem.Spelling;
import io.propstore.property.Actor;
import io.propstore.property.Property;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One authenticated request and its response. */
record Exchange(HttpServerRequest request, RequestBody body, Response response, Actor actor) {
    /** What follows a route's fixed start in the URL as it was sent, before any normalising, decoded once. */
    String pathAfter(String start) {
        String path = request.path();
        if (!path.startsWith(start)) {
            throw ErrorCode.INVALID_PATH.problem("The URL's path must start with " + start + " as written.");
        }
        return UrlText.path(path.substring(start.length() - 1)).substring(1);
    }

    /** The query's parameters, in a map that the caller may add to. */
    Map<String, String> query() {
        Map<String, String> parameters = new LinkedHashMap<>();
        String query = request.query();
        if (query != null) {
            UrlText.addParameters(query, parameters);
        }
        return parameters;
    }

    /** The query's parameters, if it has no others than these. */
    Map<String, String> query(List<String> allowed) {
        Map<String, String> parameters = query();
        for (String name : parameters.keySet()) {
            if (!allowed.contains(name)) {
                throw ErrorCode.INVALID_PARAMETER.problem("This route has no parameter " + Problem.quote(name) + "."
                        + Spelling.suggestion(name, allowed));
            }
        }
        return parameters;
    }

    Login login() {
        return body.login();
    }

    /** Ends the request, while its body arrives, if its user loses every right to change anything with the command. */
    void requireRightToChange(String command) {
        Caller start = actor.caller();
        login().requireFromNowOn(start, later -> Rights.requireSomeToChange(start, later, command));
    }

    Preconditions preconditions() {
        return Preconditions.of(body);
    }

    /** Sends the result of a run, which may hold anything that its user can read, for as long as that stays so. */
    Uni<Void> sendOutcome(Result result) {
        Caller start = login().caller();
        login().requireFromNowOn(start, later -> Rights.toRead(later).requireAllOf(Rights.toRead(start)));
        return response.send(result);
    }

    /** Sends what a command has read, unless the preconditions say that the client has it or does not want it. */
    Uni<Void> sendRead(Result result) {
        Preconditions conditions = preconditions();
        if (result instanceof Result.Value(Property property)) {
            if (conditions.isNotModified(property.path(), property.revision())) {
                return response.notModified(property.revision());
            }
        } else if (conditions.ifMatch().isPresent()) {
            throw conditions.unsupported("An answer without an ETag");
        }
        return response.repeatable(true).send(result);
    }
}
