// Mistake: checks for the target only among neighbours, so the 1x1 grid returns -1.
class Solution {
    public int shortestPathBinaryMatrix(int[][] grid) {
        int n = grid.length;
        if (grid[0][0] == 1 || grid[n - 1][n - 1] == 1) return -1;
        Queue<int[]> q = new ArrayDeque<>();
        q.offer(new int[]{0, 0, 1});
        grid[0][0] = 1;
        while (!q.isEmpty()) {
            int[] cur = q.poll();
            for (int dx = -1; dx <= 1; dx++) {
                for (int dy = -1; dy <= 1; dy++) {
                    int x = cur[0] + dx, y = cur[1] + dy;
                    if (x < 0 || y < 0 || x >= n || y >= n || grid[x][y] != 0) continue;
                    if (x == n - 1 && y == n - 1) return cur[2] + 1;
                    grid[x][y] = 1;
                    q.offer(new int[]{x, y, cur[2] + 1});
                }
            }
        }
        return -1;
    }
}
