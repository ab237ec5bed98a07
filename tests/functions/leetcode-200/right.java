class Solution {
    private int[] parent;
    private int count;

    public int numIslands(char[][] grid) {
        int m = grid.length, n = grid[0].length;
        parent = new int[m * n];
        count = 0;
        for (int i = 0; i < m * n; i++) parent[i] = i;
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < n; j++) {
                if (grid[i][j] != '1') continue;
                count++;
                if (i > 0 && grid[i - 1][j] == '1') union(i * n + j, (i - 1) * n + j);
                if (j > 0 && grid[i][j - 1] == '1') union(i * n + j, i * n + j - 1);
            }
        }
        return count;
    }

    private int find(int x) {
        while (parent[x] != x) {
            parent[x] = parent[parent[x]];
            x = parent[x];
        }
        return x;
    }

    private void union(int a, int b) {
        int ra = find(a), rb = find(b);
        if (ra != rb) {
            parent[ra] = rb;
            count--;
        }
    }
}
