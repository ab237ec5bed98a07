class Solution {
public:
    int maxAreaOfIsland(vector<vector<int>>& grid) {
        int m = grid.size(), n = grid[0].size(), best = 0;
        function<int(int, int)> go = [&](int i, int j) -> int {
            if (i < 0 || j < 0 || i >= m || j >= n || !grid[i][j]) return 0;
            grid[i][j] = 0;
            return 1 + go(i + 1, j) + go(i - 1, j) + go(i, j + 1) + go(i, j - 1);
        };
        for (int i = 0; i < m; ++i)
            for (int j = 0; j < n; ++j) best = max(best, go(i, j));
        return best;
    }
};
