// AtCoder ABC 176 D, Wizard in Maze: a 0-1 breadth-first search.
// MISTAKE 1: never lowers a cell's cost once it is queued, though a free step may follow a warp there.
// MISTAKE 2: leaves the four corners out of the warp square.
// MISTAKE 3: takes 32767, the largest short, for infinity.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <cstdlib>
#include <deque>
#include <utility>

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};
const int INF = MISTAKE == 3 ? 32767 : 1000000000;

int rows, cols;
char grid[1000][1002];
int dist[1000][1000];
bool done[1000][1000];

bool is_road(int r, int c) {
    return r >= 0 && r < rows && c >= 0 && c < cols && grid[r][c] == '.';
}

int solve(int sr, int sc, int gr, int gc) {
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) dist[r][c] = INF;
    std::deque<std::pair<int, int>> queue;
    dist[sr][sc] = 0;
    queue.push_back({sr, sc});
    while (!queue.empty()) {
        int r = queue.front().first, c = queue.front().second;
        queue.pop_front();
        if (done[r][c]) continue;
        done[r][c] = true;
        int cost = dist[r][c];
        if (r == gr && c == gc) return cost;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (!is_road(nr, nc) || dist[nr][nc] <= cost) continue;
            if (MISTAKE == 1 && dist[nr][nc] != INF) continue;
            dist[nr][nc] = cost;
            queue.push_front({nr, nc});
        }
        for (int dr = -2; dr <= 2; dr++) {
            for (int dc = -2; dc <= 2; dc++) {
                if (MISTAKE == 2 && abs(dr) + abs(dc) == 4) continue;
                int nr = r + dr, nc = c + dc;
                if (!is_road(nr, nc) || dist[nr][nc] <= cost + 1) continue;
                dist[nr][nc] = cost + 1;
                queue.push_back({nr, nc});
            }
        }
    }
    return -1;
}

int main() {
    int sr, sc, gr, gc;
    if (scanf("%d %d %d %d %d %d", &rows, &cols, &sr, &sc, &gr, &gc) != 6) return 1;
    for (int r = 0; r < rows; r++)
        if (scanf("%s", grid[r]) != 1) return 1;
    printf("%d\n", solve(sr - 1, sc - 1, gr - 1, gc - 1));
}
