package gridproof;

import java.io.*;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a program once for each request, with its classes loaded afresh, so that no static state survives.
 *
 * <p>Usage: CLASS_PATH MAIN_CLASS REQUESTS REPLIES. `process/server.rs` describes the last two.
 */
public final class Server {
    /** The program gets these in place of FileDescriptor's, since it may close them. */
    public static FileDescriptor in, out, err;

    /** The members that the program finds in this class in place of their own. */
    private static final List<String> REPLACED = Arrays.asList(
            "java/lang/System.exit",
            "java/io/FileDescriptor.in",
            "java/io/FileDescriptor.out",
            "java/io/FileDescriptor.err");

    /** After an exit, the program's threads get this long to end. */
    private static final long GRACE_MILLISECONDS = 100;

    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();
    private static final ThreadGroup PROGRAM = new ThreadGroup("main");
    private static final Thread SERVER = Thread.currentThread();

    private static volatile Closeable[] streams;
    private static volatile boolean hasExited, hasFailed;

    private Server() {}

    public static void main(String[] arguments) throws IOException {
        URL[] classPath = {new File(arguments[0]).toURI().toURL()};
        try (URLClassLoader files = new URLClassLoader(classPath, null);
                InputStream requests = new FileInputStream(arguments[2]);
                OutputStream replies = new FileOutputStream(arguments[3])) {
            replies.write('+');
            while (requests.read() >= 0 && run(new Loader(files), arguments[1])) {
                replies.write(hasFailed ? '-' : '+');
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    /** Stands in for System.exit. Whatever the program does from here on goes unseen. */
    public static void exit(int status) throws IOException {
        end(status != 0);
        SERVER.interrupt();
        throw new Error("the program has exited");
    }

    private static synchronized void end(boolean isFailure) throws IOException {
        hasFailed |= isFailure && !hasExited;
        hasExited = true;
        for (Closeable stream : streams) {
            stream.close();
        }
    }

    /** Returns whether all of the program's threads have ended, so that it can be run again. */
    private static boolean run(Loader loader, String mainClass) throws IOException {
        openStreams();
        hasExited = hasFailed = false;
        Thread main = new Thread(PROGRAM, () -> start(loader, mainClass), "main");
        main.setContextClassLoader(loader);
        main.start();
        for (Thread thread = living(false); thread != null && !hasExited; thread = living(false)) {
            await(thread, 0);
        }
        end(false);
        long deadline = System.currentTimeMillis() + GRACE_MILLISECONDS;
        for (Thread thread = living(true); thread != null; thread = living(true)) {
            if (System.currentTimeMillis() > deadline) {
                return false;
            }
            await(thread, GRACE_MILLISECONDS);
        }
        Thread.interrupted();
        return true;
    }

    private static void openStreams() throws IOException {
        FileInputStream input = new FileInputStream("/dev/stdin");
        FileOutputStream output = new FileOutputStream("/dev/stdout", true);
        FileOutputStream errors = new FileOutputStream("/dev/stderr", true);
        streams = new Closeable[] {input, output, errors};
        in = input.getFD();
        out = output.getFD();
        err = errors.getFD();
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(new BufferedOutputStream(output, 128), true));
        System.setErr(new PrintStream(new BufferedOutputStream(errors, 128), true));
    }

    private static void start(Loader loader, String mainClass) {
        try {
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (ReflectiveOperationException | RuntimeException | Error failure) {
            hasFailed |= !hasExited;
        }
    }

    /** One of the program's threads that still runs, or null. */
    private static Thread living(boolean mayBeDaemon) {
        Thread[] threads = new Thread[PROGRAM.activeCount() + 1];
        return Arrays.stream(threads, 0, PROGRAM.enumerate(threads))
                .filter(thread -> mayBeDaemon || !thread.isDaemon())
                .findAny()
                .orElse(null);
    }

    private static void await(Thread thread, long milliseconds) {
        try {
            thread.join(milliseconds);
        } catch (InterruptedException exit) {
            // The caller sees that the program has exited.
        }
    }

    /** Loads the classes of one run. */
    private static final class Loader extends ClassLoader {
        private final ClassLoader files;

        Loader(ClassLoader files) {
            this.files = files;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = CLASSES.computeIfAbsent(name, this::read);
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }

        private byte[] read(String name) {
            try (InputStream file = files.getResourceAsStream(name.replace('.', '/') + ".class")) {
                return file == null ? null : redirected(file.readAllBytes());
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }
    }

    /**
     * A class file whose references to the REPLACED members lead to this class. Only its constant pool
     * changes, which section 4.4 of the Java Virtual Machine Specification describes.
     */
    private static byte[] redirected(byte[] bytes) throws IOException {
        final int text = 1, longNumber = 5, doubleNumber = 6, type = 7, field = 9, method = 10;
        final int[] lengthOfTag = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8), end = 10;
        // For each entry, where its contents begin.
        int[] entries = new int[count];
        for (int index = 1; index < count; index++) {
            int tag = bytes[end++];
            entries[index] = end;
            end += lengthOfTag[tag] + (tag == text ? file.getChar(end) : 0);
            index += tag == longNumber || tag == doubleNumber ? 1 : 0;
        }
        List<Integer> references = new ArrayList<>();
        for (int entry : entries) {
            boolean isMember = entry > 0 && (bytes[entry - 1] == field || bytes[entry - 1] == method);
            if (isMember && REPLACED.contains(name(file, entries, entry) + "." + name(file, entries, entry + 2))) {
                references.add(entry);
            }
        }
        // Two entries are added: this class's name, and the class.
        references.forEach(entry -> file.putChar(entry, (char) (count + 1)));
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(result);
        writer.write(bytes, 0, end);
        writer.writeByte(text);
        writer.writeUTF("gridproof/Server");
        writer.writeByte(type);
        writer.writeChar(count);
        writer.write(bytes, end, bytes.length - end);
        return result.toByteArray();
    }

    /** The name of the class or the member whose index stands at `offset`. */
    private static String name(ByteBuffer file, int[] entries, int offset) {
        int text = entries[file.getChar(entries[file.getChar(offset)])];
        return new String(file.array(), text + 2, file.getChar(text), StandardCharsets.UTF_8);
    }
}
