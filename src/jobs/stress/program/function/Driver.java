package gridproof;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Calls a method of Solution on each case of standard input. `mod.rs` says what every driver does.
 *
 * <p>Usage: FUNCTION ARITY GIVES_A_LIST [--check]
 */
public final class Driver {
    private static final int UNFIT = 3, SMALL_INPUT = 256;

    /** One argument, and how far it has been read. */
    private final String line;
    private int at;

    private Driver(String line) {
        this.line = line;
    }

    public static void main(String[] options) throws IOException, ReflectiveOperationException {
        String input = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        List<String> lines = Arrays.asList(input.split("\n"));
        int arity = Integer.parseInt(options[1]);
        PrintStream results = new PrintStream(new FileOutputStream(FileDescriptor.out), false, "UTF-8");
        boolean isHeard = lines.size() == arity && input.length() <= SMALL_INPUT;
        System.setOut(isHeard ? System.err : new PrintStream(OutputStream.nullOutputStream()));

        Method method = find(options[0], lines.subList(0, arity));
        Constructor<?> constructor = Class.forName("Solution").getDeclaredConstructor();
        AccessibleObject.setAccessible(new AccessibleObject[] {method, constructor}, true);
        for (int first = 0; first < lines.size() && options.length == 3; first += arity) {
            Object[] arguments = arguments(method, lines.subList(first, first + arity));
            try {
                Object result = method.invoke(constructor.newInstance(), arguments);
                // A method that returns nothing works on its first argument.
                results.println(write(method.getReturnType() == void.class ? arguments[0] : result, new StringBuilder()));
            } catch (InvocationTargetException failure) {
                report(failure.getCause());
                System.exit(1);
            }
        }
    }

    /** The method of this name that takes these arguments. A public one is preferred to a helper. */
    private static Method find(String name, List<String> lines) {
        try {
            Method[] methods = Class.forName("Solution").getDeclaredMethods();
            for (boolean isPublic : new boolean[] {true, false}) {
                for (Method method : methods) {
                    boolean isCandidate = method.getName().equals(name) && method.getParameterCount() == lines.size();
                    if (isCandidate && Modifier.isPublic(method.getModifiers()) == isPublic && takes(method, lines)) {
                        return method;
                    }
                }
            }
        } catch (ClassNotFoundException missing) {
            // That is told in the same way as a missing method.
        }
        System.exit(UNFIT);
        return null;
    }

    private static boolean takes(Method method, List<String> lines) {
        try {
            arguments(method, lines);
            return true;
        } catch (IllegalArgumentException unfit) {
            return false;
        }
    }

    /** Prints a stack trace without the driver's own frames. */
    private static void report(Throwable failure) {
        System.err.println(failure);
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (!frame.getClassName().startsWith("gridproof.") && !frame.getClassName().contains(".reflect.")) {
                System.err.println("    at " + frame);
            }
        }
    }

    private static Object[] arguments(Method method, List<String> lines) {
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = new Driver(lines.get(index)).read(types[index]);
        }
        return arguments;
    }

    private Object read(Type type) {
        if (type instanceof ParameterizedType && ((ParameterizedType) type).getRawType() == List.class) {
            return list(((ParameterizedType) type).getActualTypeArguments()[0]);
        } else if (type == char[].class || type == String.class) {
            StringBuilder text = new StringBuilder();
            (line.charAt(at) == '[' ? list(char.class) : List.of(word())).forEach(text::append);
            return type == String.class ? text.toString() : text.toString().toCharArray();
        } else if (type instanceof Class && ((Class<?>) type).isArray()) {
            List<Object> items = list(((Class<?>) type).getComponentType());
            Object array = Array.newInstance(((Class<?>) type).getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, items.get(index));
            }
            return array;
        }
        String word = word();
        if (type == int.class || type == Integer.class) {
            return Integer.valueOf(word);
        } else if (type == long.class || type == Long.class) {
            return Long.valueOf(word);
        } else if (type == double.class || type == Double.class) {
            return Double.valueOf(word);
        }
        expect((type == char.class || type == Character.class) && word.length() == 1);
        return word.charAt(0);
    }

    private List<Object> list(Type itemType) {
        expect(line.charAt(at++) == '[');
        List<Object> items = new ArrayList<>();
        for (; line.charAt(at) != ']'; at += line.charAt(at) == ',' ? 1 : 0) {
            items.add(read(itemType));
        }
        at++;
        return items;
    }

    /** The next string or bare word, without quotes. */
    private String word() {
        expect(line.charAt(at) != '[');
        StringBuilder text = new StringBuilder();
        if (line.charAt(at) != '"') {
            while (at < line.length() && line.charAt(at) != ',' && line.charAt(at) != ']') {
                text.append(line.charAt(at++));
            }
            return text.toString();
        }
        for (at++; line.charAt(at) != '"'; at++) {
            text.append(line.charAt(line.charAt(at) == '\\' ? ++at : at));
        }
        at++;
        return text.toString();
    }

    private static void expect(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException("the argument does not fit the parameter's type");
        }
    }

    private static StringBuilder write(Object value, StringBuilder text) {
        if (value instanceof Collection) {
            return write(((Collection<?>) value).toArray(), text);
        } else if (value instanceof String || value instanceof Character) {
            return text.append('"').append(value.toString().replace("\\", "\\\\").replace("\"", "\\\"")).append('"');
        } else if (value == null || !value.getClass().isArray()) {
            return text.append(value);
        }
        text.append('[');
        for (int index = 0; index < Array.getLength(value); index++) {
            write(Array.get(value, index), text.append(index > 0 ? "," : ""));
        }
        return text.append(']');
    }
}
