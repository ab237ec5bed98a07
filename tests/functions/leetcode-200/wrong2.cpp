// Mistake: marks cells visited when popped rather than pushed, so the queue blows up on large islands.
class Solution {
public:
    int numIslands(vector<vector<char>>& grid) {
        int m = grid.size(), n = grid[0].size(), ans = 0;
        int d[5] = {0, 1, 0, -1, 0};
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++) {
                if (grid[i][j] != '1') continue;
                ans++;
                queue<pair<int, int>> q;
                q.push({i, j});
                while (!q.empty()) {
                    auto [r, c] = q.front();
                    q.pop();
                    grid[r][c] = '0';
                    for (int k = 0; k < 4; k++) {
                        int x = r + d[k], y = c + d[k + 1];
                        if (x >= 0 && y >= 0 && x < m && y < n && grid[x][y] == '1') q.push({x, y});
                    }
                }
            }
        return ans;
    }
};
