package io.propstore.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.propstore.command.Commands;
import io.propstore.command.Declaration;
import io.propstore.command.Declare;
import io.propstore.command.Parameter;
import io.propstore.command.ParameterType;
import io.propstore.json.Json;
import io.propstore.pipeline.MockService;
import io.propstore.testing.Api;
import io.propstore.testing.OpenRequest;
import io.propstore.testing.Reply;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Walks the registry, so that a command which is added later is tested too. */
@QuarkusTest
class RegistryTest extends AccessTest {
    private static final String HIDDEN = "classified";
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final String KEY = "Idempotency-Key";

    /** Headers with values that must keep a write from happening. */
    private static final Map<String, String> PROTECTIONS = Map.of(
            "If-Match",
            "\"99999\"",
            "If-Unmodified-Since",
            "Mon, 01 Jan 2001 00:00:00 GMT",
            "Content-Range",
            "bytes 6-9/10",
            "Content-Encoding",
            "gzip",
            KEY,
            "used");

    /** With a data store, one of everything that a command can show or change. */
    private static final String CONTENT = """
            - property.schema.put: {path: f/p, value: classified}
            - property.delete: {path: f/p, trashBin: true}
            - property.schema.put:
                path: f/listener
                type: application/yaml; type=pipeline
                value: "pipeline: [event.listen: {key: property.created, path: f/p}, log: {message: classified}]"
            - property.schema.put: {path: f/p, value: {is: classified}, tags: {is: classified}}
            - property.attachment.put: {path: f/p, name: file, input: classified}
            - property.attachment.put: {path: f/p, name: file}
            - property.lock.put: {path: f/p, type: namespace, details: classified}
            - event.send: {key: told, payload: classified}
            """;

    @Inject
    Commands commands;

    /** By the names of parameters, with which a command reaches the content. */
    private final Map<String, String> arguments = new HashMap<>(Map.ofEntries(
            Map.entry("path", "f/p"),
            Map.entry("about", "f/p"),
            Map.entry("to", "f/q"),
            Map.entry("pattern", "f/**"),
            Map.entry("from", "f/**"),
            Map.entry("location", "f"),
            Map.entry("includeTrashed", "true"),
            Map.entry("name", "file"),
            Map.entry("index", "0"),
            Map.entry("checksum", "md5=d41d8cd98f00b204e9800998ecf8427e"),
            Map.entry("tags", "a:b"),
            Map.entry("grants", "[]"),
            Map.entry("type", "kkv"),
            Map.entry("value", "{\"a\": {\"b\": 1}}")));

    @Test
    void withoutATokenEveryCommandAndRouteIsRefused() {
        Api stranger = api.withToken(null);
        commands.declarations().stream()
                .flatMap(command -> command.names().stream())
                .forEach(name -> stranger.call(name).refused(401, "unauthenticated"));

        List<Map.Entry<String, JsonNode>> routes = api.get("/q/openapi?format=json")
                .json()
                .get("paths")
                .propertyStream()
                .filter(route -> route.getKey().startsWith("/api/"))
                .toList();
        assertThat(routes).extracting(Map.Entry::getKey).contains("/api/v3/events", "/api/v3/pipeline");
        routes.forEach(route -> route.getValue().fieldNames().forEachRemaining(method -> {
            String target = route.getKey().replaceAll("\\{.*}", "a");
            assertThat(stranger.request(method.toUpperCase(Locale.ROOT), target, null)
                            .status())
                    .as("%s %s", method, target)
                    .isEqualTo(401);
        }));
    }

    @Test
    void whatNeedsAnAdministratorOrItsOwnNameIsRefusedToWhoHasEveryOtherRight() {
        Member member = user(wholeNamespace("read", "write", "manage"));

        assertThat(commands.declarations())
                .filteredOn(
                        command -> command.name().matches("(?!iam.whoami)(iam|namespace|secret|property.index)\\..*"))
                .allSatisfy(command -> assertThat(command.declare().needs()).isEqualTo(Declare.Need.ADMINISTRATOR));
        assertThat(commands.declarations())
                .filteredOn(RegistryTest::isRefusedWhateverItsPaths)
                .isNotEmpty()
                .allSatisfy(command -> member.call(command.name()).refused(403, "forbidden"));
    }

    /** A command is refused, or answers just what it does in an empty namespace. */
    @Test
    void withoutAGrantNoCommandShowsOrChangesAnything() {
        String full = newNamespace();
        Member owner = userIn(full, wholeNamespace("read", "write", "manage", "event.send"));
        fill(owner);
        Member nobody = userIn(full);
        String empty = newNamespace();
        Member elsewhere = userIn(empty);
        List<String> before = state(owner);

        for (Declaration command : commands.declarations()) {
            if (isRefusedWhateverItsPaths(command)) {
                continue;
            }
            List<Integer> statuses = new ArrayList<>();
            for (Map<String, String> given : variants(command)) {
                for (boolean asStep : List.of(false, true)) {
                    Reply reply = run(nobody, command, given, asStep);
                    if (asStep != command.declare().httpOnly()) {
                        statuses.add(reply.status());
                    }
                    assertThat(reply.text()).as("%s %s", command.name(), given).doesNotContain(HIDDEN);
                    if (reply.status() != 403 && reply.status() != 404) {
                        assertThat(reply.toString().replace(full, empty).replace(nobody.name(), elsewhere.name()))
                                .as("%s %s", command.name(), given)
                                .isEqualTo(
                                        run(elsewhere, command, given, asStep).toString());
                    }
                }
            }
            requireReached(command, statuses, owner, nobody);
        }
        assertThat(state(owner)).isEqualTo(before);
    }

    @Test
    void everyCommandEndsWhenItsTokenIsRevokedWhileItsBodyArrives() throws IOException {
        Member owner = userIn(newNamespace(), wholeNamespace("read", "write", "manage", "event.send"));
        fill(owner);
        List<String> before = state(owner);
        Member leaving = logIn(owner.name());
        Map<String, OpenRequest> requests = new HashMap<>();
        for (Declaration command : commands.declarations()) {
            String target = target(command, variants(command).getFirst());
            requests.put(command.name(), OpenRequest.sending(api, leaving.token(), "POST " + target, FORM));
        }

        call("iam.token.revoke", "id", leaving.tokenId());

        for (Map.Entry<String, OpenRequest> each : requests.entrySet()) {
            try (OpenRequest request = each.getValue()) {
                assertThat(request.status()).as(each.getKey()).isEqualTo(401);
            }
        }
        assertThat(state(owner)).isEqualTo(before);
    }

    @Test
    void noCommandThatMayChangeSomethingIgnoresAHeaderThatProtectsAWrite() {
        try (MockService outside = MockService.allowed(0)) {
            arguments.put("url", outside.url());
            sendEachProtectionToEachUnsafeCommand();
            assertThat(outside.received()).isEmpty();
        }
    }

    private void sendEachProtectionToEachUnsafeCommand() {
        String namespace = newNamespace();
        Member owner = userIn(namespace, wholeNamespace("read", "write", "manage", "event.send"));
        fill(owner);
        // The keys of administrators' commands are kept in the namespace main.
        for (String place : List.of(namespace, "main")) {
            api.request("POST", "/api/v3/command/event.send?key=k", null, "X-Namespace", place, KEY, "used")
                    .ok();
        }
        List<String> before = state(owner);

        assertThat(commands.declarations())
                .filteredOn(each -> !each.isSafe())
                .isNotEmpty()
                .allSatisfy(command -> {
                    Reply head = api.request("HEAD", target(command, Map.of()), null);
                    assertThat(head.status()).as(command.name()).isEqualTo(405);
                    assertThat(head.header("Allow")).isEqualTo("GET, POST");
                    PROTECTIONS.forEach((header, value) -> assertThat(variants(command).stream()
                                    .map(given -> api.request(
                                            "POST",
                                            target(command, given),
                                            null,
                                            "X-Namespace",
                                            namespace,
                                            header,
                                            value)))
                            .as("%s with %s", command.name(), header)
                            .allSatisfy(reply ->
                                    assertThat(reply.status()).as("%s", reply).isBetween(400, 499))
                            .anySatisfy(reply -> assertThat(reply.text().toLowerCase(Locale.ROOT))
                                    .containsAnyOf(header.toLowerCase(Locale.ROOT), "revision_mismatch")));
                });
        assertThat(state(owner)).isEqualTo(before);
    }

    /** The administrator's own commands are left out, since they would change what other tests use. */
    @Test
    @Tag("long")
    void everyWritingCommandRunsOnceForAKeyAndRepeatsItsAnswer() {
        List<String> repeated = new ArrayList<>();
        for (Declaration command : commands.declarations()) {
            if (command.declare().effect() != Declare.Effect.WRITES
                    || command.declare().needs() == Declare.Need.ADMINISTRATOR) {
                continue;
            }
            Member owner = userIn(newNamespace(), wholeNamespace("read", "write", "manage", "event.send"));
            fill(owner);
            String body = command.declare().needsInput() ? "{\"path\": \"f/new\"}" : null;
            for (Map<String, String> given : variants(command)) {
                String key = newName();
                Reply first = owner.api().request("POST", target(command, given), body, KEY, key);
                assertThat(first.status()).as("%s: %s", command.name(), first).isLessThan(500);
                if (first.status() == 200) {
                    String events = owner.call("event.list").ok().text();
                    assertThat(owner.api()
                                    .request("POST", target(command, given), body, KEY, key)
                                    .toString())
                            .as(command.name())
                            .isEqualTo(first.toString());
                    assertThat(owner.call("event.list").ok().text())
                            .as(command.name())
                            .isEqualTo(events);
                    repeated.add(command.name());
                }
            }
        }
        assertThat(repeated)
                .contains(
                        "event.send",
                        "property.move",
                        "property.import",
                        "property.attachment.chunk.put",
                        "datastore.write");
    }

    private static String target(Declaration command, Map<String, String> given) {
        return "/api/v3/command/" + command.name()
                + given.entrySet().stream()
                        .map(argument -> argument.getKey() + "=" + URLEncoder.encode(argument.getValue(), UTF_8))
                        .collect(Collectors.joining("&", "?", ""));
    }

    /** A command that fails on its arguments, or finds nothing for the owner either, would pass for no reason. */
    private void requireReached(Declaration command, List<Integer> statuses, Member owner, Member nobody) {
        if (command.declare().needs() != Declare.Need.NOTHING) {
            assertThat(statuses).as("%s needs other arguments", command.name()).containsAnyOf(200, 403, 404);
        }
        if (command.declare().needs() == Declare.Need.READ) {
            assertThat(variants(command))
                    .as("%s needs other content", command.name())
                    .anySatisfy(given -> assertThat(
                                    run(owner, command, given, false).ok().toString())
                            .isNotEqualTo(run(nobody, command, given, false).toString()));
        }
    }

    private void fill(Member owner) {
        owner.api().pipeline(CONTENT).ok();
        eventually(List.of("done"), () -> owner.call("pipeline.run.list").json().findValuesAsText("status"));
        // Runs and data stores are both named by 'id'.
        String id = owner.call("pipeline.run.list").json().at("/0/id").asText();
        owner.call("datastore.create", "type", "kkv", "id", id, "location", "f", "description", HIDDEN)
                .ok();
        owner.call("datastore.write", "id", id, "location", "f", "value", Map.of("a", Map.of("b", HIDDEN)))
                .ok();
        arguments.put("id", id);
        JsonNode property = owner.call("property.get", "path", "f/p").ok().json();
        arguments.put("uuid", property.get("uuid").asText());
        arguments.put("revision", property.get("revision").asText());
    }

    /** The required arguments: alone, and with each other one that is known. */
    private List<Map<String, String>> variants(Declaration command) {
        Map<String, String> required = new HashMap<>();
        command.parameters().stream()
                .filter(Parameter::required)
                .forEach(parameter -> required.put(
                        parameter.name(),
                        arguments.getOrDefault(parameter.type() == ParameterType.ID ? "uuid" : parameter.name(), "1")));
        if (command.name().equals("pipeline.run")) {
            required.put("path", "f/listener");
        }
        List<Map<String, String>> variants = new ArrayList<>(List.of(required));
        for (Parameter parameter : command.parameters()) {
            if (!parameter.required() && arguments.containsKey(parameter.name())) {
                Map<String, String> variant = new HashMap<>(required);
                variant.put(parameter.name(), arguments.get(parameter.name()));
                variants.add(variant);
            }
        }
        return variants;
    }

    private static Reply run(Member member, Declaration command, Map<String, String> given, boolean asStep) {
        if (asStep) {
            String body = "body.set: {value: [{path: f/p, value: imported}]}";
            Map<String, JsonNode> typed = Maps.transformEntries(
                    given, (name, text) -> command.parameter(name).orElseThrow().argument(text));
            return member.api().pipeline("[" + body + ", " + command.name() + ": " + Json.write(typed) + "]");
        }
        return member.call(
                command.name(),
                given.entrySet().stream()
                        .flatMap(argument -> Stream.of(argument.getKey(), argument.getValue()))
                        .toArray());
    }

    private List<String> state(Member owner) {
        return Stream.of(
                        owner.call("event.list"),
                        owner.call("property.list", "pattern", "**", "includeTrashed", true),
                        owner.call("property.attachment.list", "path", "f/p"),
                        owner.call("pipeline.run.list"),
                        api.call("iam.user.list"),
                        api.call("iam.role.list"))
                .map(reply -> reply.ok().text())
                .toList();
    }

    private static boolean isRefusedWhateverItsPaths(Declaration command) {
        return List.of(Declare.Need.ADMINISTRATOR, Declare.Need.OWN_NAME)
                .contains(command.declare().needs());
    }
}
