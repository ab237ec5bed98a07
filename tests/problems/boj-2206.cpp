// BOJ 2206, Break a Wall and Move: a breadth-first search over cell and whether a wall is broken.
// MISTAKE 1: skips a cell that was seen in either layer.
// MISTAKE 2: tests for the goal only after a step, so fails on a single cell.
// MISTAKE 3: breaks walls only when going right or down.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <queue>

struct State {
    int r, c, broken;
};

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};

int rows, cols;
char grid[1000][1002];
int dist[2][1000][1000];  // Cells on the route; 0 if not seen.

int solve() {
    if (MISTAKE == 2 && rows == 1 && cols == 1) return -1;
    std::queue<State> queue;
    dist[0][0][0] = 1;
    queue.push({0, 0, 0});
    while (!queue.empty()) {
        State s = queue.front();
        queue.pop();
        int cells = dist[s.broken][s.r][s.c];
        if (s.r == rows - 1 && s.c == cols - 1) return cells;
        for (int d = 0; d < 4; d++) {
            int nr = s.r + DR[d], nc = s.c + DC[d];
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols) continue;
            int broken = s.broken + (grid[nr][nc] == '1');
            if (broken > 1 || dist[broken][nr][nc]) continue;
            if (MISTAKE == 1 && dist[1 - broken][nr][nc]) continue;
            if (MISTAKE == 3 && grid[nr][nc] == '1' && DR[d] + DC[d] < 0) continue;
            dist[broken][nr][nc] = cells + 1;
            queue.push({nr, nc, broken});
        }
    }
    return -1;
}

int main() {
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 0; r < rows; r++)
        if (scanf("%s", grid[r]) != 1) return 1;
    printf("%d\n", solve());
}
