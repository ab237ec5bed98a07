// POJ 1915, Knight Moves: a breadth-first search on an empty board.
// MISTAKE 1: tests coordinates with <= side, so the board has one row and column too many.
// MISTAKE 2: shifts the trip so that it starts in a corner, as if only the differences mattered.
// MISTAKE 3: keeps distances in a signed byte.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <cstdlib>
#include <queue>
#include <utility>

const int DR[8] = {-2, -1, 1, 2, 2, 1, -1, -2};
const int DC[8] = {1, 2, 2, 1, -1, -2, -2, -1};

int dist[301][301];

int solve(int side, int sr, int sc, int gr, int gc) {
    if (MISTAKE == 1) side++;
    if (MISTAKE == 2) gr = abs(gr - sr), gc = abs(gc - sc), sr = sc = 0;
    for (int r = 0; r < side; r++)
        for (int c = 0; c < side; c++) dist[r][c] = -1;
    std::queue<std::pair<int, int>> queue;
    dist[sr][sc] = 0;
    queue.push({sr, sc});
    while (!queue.empty() && dist[gr][gc] == -1) {
        int r = queue.front().first, c = queue.front().second;
        queue.pop();
        for (int d = 0; d < 8; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= side || nc < 0 || nc >= side || dist[nr][nc] != -1) continue;
            dist[nr][nc] = dist[r][c] + 1;
            if (MISTAKE == 3) dist[nr][nc] = (signed char)dist[nr][nc];
            queue.push({nr, nc});
        }
    }
    return dist[gr][gc];
}

int main() {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        int side, sr, sc, gr, gc;
        if (scanf("%d %d %d %d %d", &side, &sr, &sc, &gr, &gc) != 5) return 1;
        printf("%d\n", solve(side, sr, sc, gr, gc));
    }
}
