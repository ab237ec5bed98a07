import java.util.ArrayDeque;
import java.util.Scanner;

/** BOJ 2178: the fewest cells on a way from corner to corner. */
public class Maze {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int rows = input.nextInt(), cols = input.nextInt();
        String[] grid = new String[rows];
        for (int row = 0; row < rows; row++) grid[row] = input.next();
        System.out.println(fewestCells(grid, rows, cols));
    }

    static int fewestCells(String[] grid, int rows, int cols) {
        int[][] cells = new int[rows][cols];
        cells[0][0] = 1;
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        for (int[] at = {0, 0}; at != null; at = queue.poll()) {
            int row = at[0], col = at[1];
            for (int[] to : new int[][] {{row + 1, col}, {row, col + 1}, {row, col - 1}, {row - 1, col}}) {
                int r = to[0], c = to[1];
                if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r].charAt(c) != '1' || cells[r][c] > 0) continue;
                cells[r][c] = cells[row][col] + 1;
                queue.add(to);
            }
        }
        return cells[rows - 1][cols - 1];
    }
}
