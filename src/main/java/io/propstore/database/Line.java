package io.propstore.database;

import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.concurrent.ScheduledFuture;
import io.quarkus.logging.Log;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.impl.SocketConnectionBase;
import io.vertx.sqlclient.impl.SqlConnectionInternal;
import io.vertx.sqlclient.impl.command.CommandBase;
import io.vertx.sqlclient.impl.command.CommandResponse;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Watches one pooled connection, on its event loop, and closes it when an answer is overdue that nobody works on. */
final class Line extends ChannelDuplexHandler {
    private static final int CHECKS_PER_PATIENCE = 5;

    private final Channel channel;
    private final long patienceNanos;
    private final Supplier<Future<Boolean>> serverIsWorking;
    private final Set<Line> all;
    private long lastSign = System.nanoTime();
    private int unanswered;
    private boolean asking;

    private Line(Channel channel, Duration patience, Supplier<Future<Boolean>> serverIsWorking, Set<Line> all) {
        this.channel = channel;
        this.patienceNanos = patience.toNanos();
        this.serverIsWorking = serverIsWorking;
        this.all = all;
    }

    /** Takes over from the read timeout that guarded the login. The line is in {@code all} while it is open. */
    static Line watch(
            SqlConnection connection, Duration patience, Supplier<Future<Boolean>> serverIsWorking, Set<Line> all) {
        SocketConnectionBase socket = (SocketConnectionBase)
                ((SqlConnectionInternal) connection).unwrap().unwrap();
        ChannelHandlerContext client = socket.socket().channelHandlerContext();
        Line line = new Line(client.channel(), patience, serverIsWorking, all);
        client.pipeline().replace(IdleStateHandler.class, "hang-up", new HangUp());
        client.pipeline().addBefore(client.name(), "line", line);
        long period = line.patienceNanos / CHECKS_PER_PATIENCE;
        ScheduledFuture<?> checks =
                client.executor().scheduleWithFixedDelay(line::check, period, period, TimeUnit.NANOSECONDS);
        all.add(line);
        var _ = client.channel().closeFuture().addListener(closed -> {
            checks.cancel(false);
            all.remove(line);
        });
        return line;
    }

    void hangUp() {
        hangUp(channel);
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) throws Exception {
        if (message instanceof CommandBase<?> && unanswered++ == 0) {
            lastSign = System.nanoTime();
        }
        super.write(context, message, promise);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        if (message instanceof CommandResponse<?>) {
            unanswered--;
        }
        super.channelRead(context, message);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) throws Exception {
        lastSign = System.nanoTime();
        super.channelReadComplete(context);
    }

    /** The server's last word on a resting connection, which the client would print past the log. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        Log.debug("The database ended a connection", cause);
        hangUp(channel);
    }

    private boolean isSilent() {
        return System.nanoTime() - lastSign >= patienceNanos;
    }

    private void check() {
        if (unanswered > 0 && isSilent() && !asking) {
            asking = true;
            serverIsWorking.get().onSuccess(working -> channel.eventLoop().execute(() -> decide(working)));
        }
    }

    /** What took one connection has most likely taken the resting ones too, and each would cost another wait. */
    private void decide(boolean working) {
        asking = false;
        if (working) {
            lastSign = System.nanoTime();
        } else if (isSilent() && channel.isOpen()) {
            Log.warn("The database does not answer on a connection. Closing it");
            hangUp(channel);
            all.forEach(other -> other.channel.eventLoop().execute(other::closeIfResting));
        }
    }

    private void closeIfResting() {
        if (unanswered == 0 && isSilent()) {
            hangUp(channel);
        }
    }

    /** From the socket's end of the pipeline, since the handlers above it would first wait to flush. */
    private static void hangUp(Channel channel) {
        if (channel.isOpen()) {
            var _ = channel.pipeline().firstContext().close();
        }
    }

    /** Makes every failure of the socket or of TLS a closed connection, which {@link Database} knows as an outage. */
    private static final class HangUp extends ChannelInboundHandlerAdapter {
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            Log.debug("A connection to the database broke", cause);
            hangUp(context.channel());
        }
    }
}
