class Solution {
public:
    int nearestExit(vector<vector<char>>& maze, vector<int>& entrance) {
        int m = maze.size(), n = maze[0].size();
        vector<vector<int>> dist(m, vector<int>(n, -1));
        queue<pair<int, int>> q;
        // search inwards from every exit
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++) {
                if (maze[i][j] == '+' || (i == entrance[0] && j == entrance[1])) continue;
                if (i == 0 || j == 0 || i == m - 1 || j == n - 1) {
                    dist[i][j] = 0;
                    q.push({i, j});
                }
            }
        int d[] = {0, 1, 0, -1, 0};
        while (!q.empty()) {
            auto [r, c] = q.front();
            q.pop();
            for (int k = 0; k < 4; k++) {
                int x = r + d[k], y = c + d[k + 1];
                if (x < 0 || y < 0 || x >= m || y >= n || maze[x][y] == '+' || dist[x][y] >= 0) continue;
                dist[x][y] = dist[r][c] + 1;
                q.push({x, y});
            }
        }
        return dist[entrance[0]][entrance[1]];
    }
};
