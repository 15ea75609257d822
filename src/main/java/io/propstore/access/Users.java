package io.propstore.access;

import com.google.common.base.Splitter;
import com.google.common.hash.HashCode;
import io.propstore.concurrent.Unis;
import io.propstore.concurrent.Waits;
import io.propstore.problem.ErrorCode;
import io.propstore.problem.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Turns credentials, and the names of pipelines' authors, into callers. It answers from memory. */
@Singleton
public class Users {
    private static final Caller ADMINISTRATOR = Caller.administrator(Caller.ADMIN, Caller.MAIN);

    private final HashCode adminDigest;
    private final Directory directory;
    private final DirectorySync sync;
    private final ProviderUsers provider;
    private final Waits waits;

    Users(
            @ConfigProperty(name = "propstore.admin-token") String adminToken,
            Directory directory,
            DirectorySync sync,
            ProviderUsers provider,
            Waits waits) {
        this.waits = waits;
        this.adminDigest = TokenText.digest(adminToken);
        this.directory = directory;
        this.sync = sync;
        this.provider = provider;
    }

    /**
     * Authenticates a request.
     *
     * @param namespace the one that it asks for, or null for its user's own
     */
    public Uni<Login> open(@Nullable String authorization, @Nullable String namespace) {
        return prove(authorization, namespace).map(proof -> new Login(this, waits, authorization, proof));
    }

    Uni<Login.Proof> prove(@Nullable String authorization, @Nullable String namespace) {
        long version = directory.version();
        long time = System.nanoTime();
        return authenticate(authorization)
                .map(caller -> new Login.Proof(namespace == null ? caller : caller.in(namespace), version, time));
    }

    /** Whether no user, role or token is known to have changed since a version of the directory. */
    boolean isCurrent(long version) {
        return directory.version() == version && sync.isRecent();
    }

    /** The caller that an {@code Authorization} header proves, or {@code unauthenticated}. */
    public Uni<Caller> authenticate(@Nullable String authorization) {
        return Credentials.of(authorization)
                .map(this::authenticate)
                .orElseGet(() -> Uni.createFrom().failure(unauthenticated()));
    }

    /**
     * Returns the user who has this name and created token, without waiting for anything. It throws
     * {@code unavailable} while this replica cannot confirm its copy of the rights.
     */
    public Optional<Caller> logIn(String name, String token) {
        if (!sync.isRecent()) {
            throw DirectorySync.unavailable();
        }
        return directory.holder(TokenText.digest(token)).filter(new Credentials(name, token)::fits);
    }

    /**
     * The present rights, in a namespace, of a pipeline's author (a {@link Caller#signature()}): those that all the
     * users whom it names have. A user who is deleted, or is now in another namespace, has none.
     */
    public Uni<Caller> author(String signature, String namespace) {
        if (signature.equals(Caller.ADMIN)) {
            return Unis.of(Caller.administrator(signature, namespace));
        }
        List<String> ids = Splitter.on(',').splitToList(signature);
        return (ids.stream().allMatch(this::hasHeardOf) ? sync.recent() : sync.refresh())
                .map(_ -> knownAuthor(signature, namespace));
    }

    /** As {@link #author}, from what this replica knows without waiting for anything. */
    public Caller knownAuthor(String signature, String namespace) {
        if (signature.equals(Caller.ADMIN)) {
            return Caller.administrator(signature, namespace);
        }
        return Splitter.on(',')
                .splitToStream(signature)
                .map(id -> signer(id, namespace))
                .reduce(Caller::together)
                .orElseThrow();
    }

    /** Returns the rights of each user of a namespace who is no administrator, as far as this replica knows them. */
    public List<Grants> knownGrantsIn(String namespace) {
        return directory.grantsIn(namespace);
    }

    private Uni<Caller> authenticate(Credentials credentials) {
        HashCode digest = TokenText.digest(credentials.token());
        Uni<Optional<Caller>> holder;
        if (digest.equals(adminDigest)) {
            holder = Unis.of(Optional.of(ADMINISTRATOR));
        } else if (provider.mayHaveIssued(credentials.token())) {
            holder = provider.authenticate(credentials.token(), digest).map(Optional::of);
        } else {
            holder = holder(credentials.token(), digest);
        }
        return holder.map(found -> found.filter(credentials::fits).orElseThrow(Users::unauthenticated));
    }

    /** A token that another replica may have created a moment ago waits for the poll that would bring it. */
    private Uni<Optional<Caller>> holder(String token, HashCode digest) {
        return sync.recent().chain(() -> {
            long known = directory.version();
            Optional<Caller> holder = directory.holder(digest);
            return holder.isEmpty() && TokenText.version(token) > known
                    ? sync.nextPoll().map(polled -> directory.holder(digest))
                    : Unis.of(holder);
        });
    }

    private boolean hasHeardOf(String id) {
        return directory
                .account(Account.nameIn(id))
                .filter(account -> account.generation() >= Account.generationIn(id))
                .isPresent();
    }

    private Caller signer(String id, String namespace) {
        String name = Account.nameIn(id);
        return directory
                .account(name)
                .filter(account -> !account.deleted() && account.id().equals(id) && !provider.hasLapsed(account))
                .map(directory.roles()::caller)
                .filter(caller -> caller.isAdministrator() || caller.namespace().equals(namespace))
                .map(caller -> caller.in(namespace))
                .orElseGet(() ->
                        new Caller(name, namespace, Set.of(), Set.of(), List.of(Grants.none(id, namespace)), "", id));
    }

    private static Problem unauthenticated() {
        return ErrorCode.UNAUTHENTICATED.problem("Send a valid token as 'Authorization: Bearer <token>'.");
    }
}
