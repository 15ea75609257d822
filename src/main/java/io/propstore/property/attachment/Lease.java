package io.propstore.property.attachment;

import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** The content that one transfer writes or reads. The cleanup leaves it alone, whether or not a property has it. */
public final class Lease {
    private final String namespace;
    private final Set<UUID> held = ConcurrentHashMap.newKeySet();

    Lease(String namespace) {
        this.namespace = namespace;
    }

    /** For a long transfer that is done with it. */
    public void release(Attachment attachment) {
        held.remove(attachment.id());
    }

    /** For a transfer that will read it later. */
    public void hold(Attachment attachment) {
        hold(attachment.id());
    }

    void hold(UUID id) {
        held.add(id);
    }

    String namespace() {
        return namespace;
    }

    List<UUID> held() {
        return List.copyOf(held);
    }
}
