package io.propstore.http;

import io.propstore.json.Json;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response.Status;
import org.jboss.resteasy.reactive.RestResponse;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Answers with a problem, as the routes do, where a request reaches none of them. */
public class UnknownRoutes {
    void refuseMalformedUrls(@Observes Router router) {
        router.errorHandler(
                Status.BAD_REQUEST.getStatusCode(),
                context -> Response.fail(context.request(), UrlText.malformedPath()));
    }

    @ServerExceptionMapper
    public RestResponse<byte[]> refuse(WebApplicationException refusal, HttpServerRequest request) {
        int status = refusal.getResponse().getStatus();
        String detail = "There is no route " + request.method() + " " + Problem.quote(request.path())
                + ". /q/openapi lists them.";
        boolean wrongMethod = status == ErrorCode.METHOD_NOT_ALLOWED.status();
        ErrorCode code = wrongMethod ? ErrorCode.METHOD_NOT_ALLOWED : ErrorCode.NOT_FOUND;
        RestResponse.ResponseBuilder<byte[]> answer = RestResponse.ResponseBuilder.<byte[]>create(status)
                .type(Response.PROBLEM)
                .entity(Json.bytes(new Response.Details(status, code.code(), detail)));
        return (wrongMethod ? answer.header("Allow", allowedMethods(request.path())) : answer).build();
    }

    /** Returns the value of {@code Allow} for a route. HEAD is left out where only some requests may use it. */
    static String allowedMethods(String path) {
        if (path.startsWith(CommandResource.ROUTE)) {
            return "GET, POST";
        }
        if (path.startsWith(PipelineResource.ROUTE)) {
            return path.startsWith(StoredPipelineResource.ROUTE) ? "POST, PUT" : "POST";
        }
        return path.startsWith(PropertyResource.ROUTE) && !path.equals(PropertyResource.ROUTE)
                ? "GET, HEAD, PUT, DELETE"
                : "GET, HEAD";
    }
}
