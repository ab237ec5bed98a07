// Mistake: off by one in the lock range, so lock F is always open.
class Solution {
public:
    int shortestPathAllKeys(vector<string>& grid) {
        int m = grid.size(), n = grid[0].size(), all = 0;
        bool seen[30][30][64] = {};
        queue<tuple<int, int, int, int>> q;
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++) {
                if (grid[i][j] == '@') {
                    q.emplace(i, j, 0, 0);
                    seen[i][j][0] = true;
                } else if (islower(grid[i][j])) all |= 1 << (grid[i][j] - 'a');
            }
        int d[] = {-1, 0, 1, 0, -1};
        while (!q.empty()) {
            auto [r, c, mask, steps] = q.front();
            q.pop();
            if (mask == all) return steps;
            for (int k = 0; k < 4; k++) {
                int x = r + d[k], y = c + d[k + 1], nm = mask;
                if (x < 0 || y < 0 || x >= m || y >= n || grid[x][y] == '#') continue;
                char ch = grid[x][y];
                if (ch >= 'A' && ch < 'F' && !(mask >> (ch - 'A') & 1)) continue;
                if (islower(ch)) nm |= 1 << (ch - 'a');
                if (seen[x][y][nm]) continue;
                seen[x][y][nm] = true;
                q.emplace(x, y, nm, steps + 1);
            }
        }
        return -1;
    }
};
