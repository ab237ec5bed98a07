class Solution {
public:
    int orangesRotting(vector<vector<int>>& grid) {
        int m = grid.size(), n = grid[0].size(), fresh = 0, minutes = 0;
        queue<pair<int, int>> q;
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++) {
                if (grid[i][j] == 2) q.push({i, j});
                if (grid[i][j] == 1) fresh++;
            }
        vector<int> d = {-1, 0, 1, 0, -1};
        while (!q.empty() && fresh > 0) {
            for (int s = q.size(); s > 0; s--) {
                pair<int, int> p = q.front();
                q.pop();
                for (int k = 0; k < 4; k++) {
                    int x = p.first + d[k], y = p.second + d[k + 1];
                    if (x >= 0 && y >= 0 && x < m && y < n && grid[x][y] == 1) {
                        grid[x][y] = 2;
                        fresh--;
                        q.push({x, y});
                    }
                }
            }
            minutes++;
        }
        return fresh ? -1 : minutes;
    }
};
