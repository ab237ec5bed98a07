// UVa 11624, Fire!: one breadth-first search in which the fires stand ahead of Joe in the queue.
// MISTAKE 1: lights only the first fire.
// MISTAKE 2: finds the last column by the number of rows.
// MISTAKE 3: gives up after rows + cols minutes, though a winding way out takes longer.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <queue>

struct State {
    int r, c, minutes;
    bool fire;
};

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};

int rows, cols;
char grid[1000][1002];  // A cell that Joe or the fire has taken becomes a wall.

int solve() {
    std::queue<State> queue;
    State joe = {0, 0, 0, false};
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (grid[r][c] == 'J') joe = {r, c, 0, false};
            if (grid[r][c] != 'F') continue;
            if (MISTAKE == 1 && !queue.empty()) continue;
            queue.push({r, c, 0, true});
        }
    }
    queue.push(joe);
    int last_col = MISTAKE == 2 ? rows - 1 : cols - 1;
    while (!queue.empty()) {
        State s = queue.front();
        queue.pop();
        if (MISTAKE == 3 && s.minutes > rows + cols) break;
        if (!s.fire && (s.r == 0 || s.r == rows - 1 || s.c == 0 || s.c == last_col))
            return s.minutes + 1;
        for (int d = 0; d < 4; d++) {
            int nr = s.r + DR[d], nc = s.c + DC[d];
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols || grid[nr][nc] != '.') continue;
            grid[nr][nc] = '#';
            queue.push({nr, nc, s.minutes + 1, s.fire});
        }
    }
    return -1;
}

int main() {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        if (scanf("%d %d", &rows, &cols) != 2) return 1;
        for (int r = 0; r < rows; r++)
            if (scanf("%s", grid[r]) != 1) return 1;
        int answer = solve();
        if (answer < 0)
            puts("IMPOSSIBLE");
        else
            printf("%d\n", answer);
    }
}
