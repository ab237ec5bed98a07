// AtCoder ABC 151 D, Maze Master: a breadth-first search from every road cell.
// MISTAKE 1: searches only twice, the second time from the farthest cell, as if the maze were a tree.
// MISTAKE 2: assumes that one end of the longest trip lies on the border.
// MISTAKE 3: takes 200, half of the largest grid, for infinity.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <queue>
#include <utility>

using Cell = std::pair<int, int>;

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};
const int INF = MISTAKE == 3 ? 200 : 1000;

int rows, cols;
char grid[20][22];
int dist[20][20];

// Fills dist and returns a cell that is farthest from the start.
Cell farthest(Cell start) {
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) dist[r][c] = INF;
    std::queue<Cell> queue;
    dist[start.first][start.second] = 0;
    queue.push(start);
    Cell last = start;
    while (!queue.empty()) {
        last = queue.front();
        queue.pop();
        int r = last.first, c = last.second;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols) continue;
            if (grid[nr][nc] == '#' || dist[nr][nc] <= dist[r][c] + 1) continue;
            dist[nr][nc] = dist[r][c] + 1;
            queue.push({nr, nc});
        }
    }
    return last;
}

int solve() {
    int best = 0;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (grid[r][c] == '#') continue;
            if (MISTAKE == 2 && r > 0 && r < rows - 1 && c > 0 && c < cols - 1) continue;
            Cell end = farthest({r, c});
            if (MISTAKE == 1) {
                end = farthest(end);
                return dist[end.first][end.second];
            }
            if (dist[end.first][end.second] > best) best = dist[end.first][end.second];
        }
    }
    return best;
}

int main() {
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 0; r < rows; r++)
        if (scanf("%s", grid[r]) != 1) return 1;
    printf("%d\n", solve());
}
