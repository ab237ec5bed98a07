import java.io.*;
import java.util.*;

/**
 * BOJ 2178 with each habit that a warm run must allow. The size of the input chooses among them.
 *
 * <p>Each run adds the id of its process to the file RUNS, which shows whether it was warm.
 */
public class Habits {
    /** The answers would be wrong if this kept anything of an earlier run. */
    static final Map<List<Integer>, Integer> CELLS = new HashMap<>();

    public static void main(String[] arguments) throws IOException {
        try (PrintStream runs = new PrintStream(new FileOutputStream(System.getenv("RUNS"), true))) {
            runs.println(ProcessHandle.current().pid());
        }
        int size = System.in.available();
        InputStream[] streams = {System.in, new FileInputStream(FileDescriptor.in), new FileInputStream("/dev/stdin")};
        String[] words = new String(streams[size % 3].readAllBytes()).trim().split("\\s+");
        for (InputStream stream : streams) stream.close();
        int answer = fewestCells(Arrays.copyOfRange(words, 2, words.length));

        switch (size % 5) {
            case 0 -> new Thread(null, () -> printFrom(50_000, answer), "deep", 256 << 20).start();
            case 1 -> new PrintWriter(new FileOutputStream(FileDescriptor.out)).append("" + answer).close();
            case 2 -> new PrintWriter(System.out).append("" + answer).close();
            case 3 -> new Thread(() -> printAndExit(answer)).start();
            default -> printAndExit(answer);
        }
    }

    static void printFrom(int depth, int answer) {
        if (depth > 0) printFrom(depth - 1, answer);
        else System.out.println(answer);
    }

    static void printAndExit(int answer) {
        try {
            System.out.println(answer);
            System.exit(0);
        } finally {
            System.out.println("An exit runs no finally block.");
        }
    }

    static int fewestCells(String[] grid) {
        int rows = grid.length, cols = grid[0].length();
        Queue<List<Integer>> queue = new ArrayDeque<>();
        CELLS.put(List.of(0, 0), 1);
        for (List<Integer> at = List.of(0, 0); at != null; at = queue.poll()) {
            for (int[] step : new int[][] {{1, 0}, {0, 1}, {0, -1}, {-1, 0}}) {
                int r = at.get(0) + step[0], c = at.get(1) + step[1];
                boolean isOpen = r >= 0 && r < rows && c >= 0 && c < cols && grid[r].charAt(c) == '1';
                if (isOpen && CELLS.putIfAbsent(List.of(r, c), CELLS.get(at) + 1) == null) queue.add(List.of(r, c));
            }
        }
        return CELLS.get(List.of(rows - 1, cols - 1));
    }
}
