import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.spi.ToolProvider;

/**
 * Runs javac again and again in one JVM. A request is a length and the arguments, separated by NUL.
 * A reply is a mark, javac's exit code, a length and its messages. Each compilation has a new
 * context, so it knows no class of an earlier one.
 */
public class JavacServer {
    static final int MARK = 0x4A415643;
    // An eighth of javac's own, as compiled code needs less stack than a new JVM's does.
    static final long STACK_BYTES = 8 << 20;

    public static void main(String[] unused) throws Exception {
        System.setProperty("env.class.path", ".");
        ToolProvider javac = ToolProvider.findFirst("javac").get();
        DataInputStream requests = new DataInputStream(System.in);
        DataOutputStream replies = new DataOutputStream(System.out);
        System.setOut(System.err);
        reply(replies, 0, "");
        while (true) {
            byte[] request = new byte[requests.readInt()];
            requests.readFully(request);
            String[] arguments = new String(request, StandardCharsets.UTF_8).split("\0", -1);
            StringWriter messages = new StringWriter();
            PrintWriter writer = new PrintWriter(messages);
            int[] code = {-1};
            Runnable work = () -> code[0] = javac.run(writer, writer, arguments);
            Thread thread = new Thread(null, work, "javac", STACK_BYTES);
            thread.start();
            thread.join();
            reply(replies, code[0], messages.toString());
        }
    }

    static void reply(DataOutputStream replies, int code, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        replies.writeInt(MARK);
        replies.writeInt(code);
        replies.writeInt(bytes.length);
        replies.write(bytes);
        replies.flush();
    }
}
