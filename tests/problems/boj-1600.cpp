// BOJ 1600, The Monkey Who Would Be a Horse: a breadth-first search over cell and jumps used.
// MISTAKE 1: marks cells as seen whatever the number of jumps used.
// MISTAKE 2: has a wrong sign in the knight's table, so the jump one up and two left is missing.
// MISTAKE 3: has room for 0 to 29 jumps, so never makes the thirtieth.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <queue>

struct State {
    int r, c, jumps, moves;
};

// Four steps, then eight jumps.
const int DR[12] = {-1, 0, 1, 0, -2, -1, 1, 2, 2, 1, MISTAKE == 2 ? 1 : -1, -2};
const int DC[12] = {0, 1, 0, -1, 1, 2, 2, 1, -1, -2, -2, -1};

int most_jumps, rows, cols;
int grid[200][200];
bool seen[31][200][200];

int solve() {
    if (MISTAKE == 3 && most_jumps > 29) most_jumps = 29;
    std::queue<State> queue;
    seen[0][0][0] = true;
    queue.push({0, 0, 0, 0});
    while (!queue.empty()) {
        State s = queue.front();
        queue.pop();
        if (s.r == rows - 1 && s.c == cols - 1) return s.moves;
        int choices = s.jumps < most_jumps ? 12 : 4;
        for (int d = 0; d < choices; d++) {
            int nr = s.r + DR[d], nc = s.c + DC[d], jumps = s.jumps + (d >= 4);
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols || grid[nr][nc] == 1) continue;
            int layer = MISTAKE == 1 ? 0 : jumps;
            if (seen[layer][nr][nc]) continue;
            seen[layer][nr][nc] = true;
            queue.push({nr, nc, jumps, s.moves + 1});
        }
    }
    return -1;
}

int main() {
    if (scanf("%d %d %d", &most_jumps, &cols, &rows) != 3) return 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (scanf("%d", &grid[r][c]) != 1) return 1;
    printf("%d\n", solve());
}
