// BOJ 2178: the fewest cells on a way from corner to corner.
using System;
using System.Collections.Generic;

class Maze {
    static void Main() {
        int[] sides = Array.ConvertAll(Console.ReadLine().Split(' '), int.Parse);
        int rows = sides[0], cols = sides[1];
        var grid = new string[rows];
        for (int line = 0; line < rows; line++) grid[line] = Console.ReadLine();
        var cells = new int[rows, cols];
        cells[0, 0] = 1;
        var queue = new Queue<int[]>(new[] {new[] {0, 0}});
        while (queue.Count > 0) {
            int row = queue.Peek()[0], col = queue.Dequeue()[1];
            foreach (var to in new[] {new[] {row + 1, col}, new[] {row, col + 1}, new[] {row, col - 1}, new[] {row - 1, col}}) {
                int r = to[0], c = to[1];
                if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r][c] != '1' || cells[r, c] > 0) continue;
                cells[r, c] = cells[row, col] + 1;
                queue.Enqueue(to);
            }
        }
        Console.WriteLine(cells[rows - 1, cols - 1]);
    }
}
