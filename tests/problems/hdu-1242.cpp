// HDU 1242, Rescue: a breadth-first search from all friends, in which a guard takes an extra turn.
// MISTAKE 1: starts from the last friend only.
// MISTAKE 2: adds 2 for a guard at once, which puts the plain queue out of order.
// MISTAKE 3: does not empty the queue after a case that ended early.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <queue>

struct State {
    int r, c, time;
    bool fighting;
};

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};

int rows, cols;
char grid[200][202];
bool seen[200][200];
std::queue<State> queue;

int solve() {
    if (MISTAKE != 3) queue = {};
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            seen[r][c] = false;
            if (grid[r][c] != 'r') continue;
            if (MISTAKE == 1) queue = {};
            queue.push({r, c, 0, false});
        }
    }
    while (!queue.empty()) {
        State s = queue.front();
        queue.pop();
        if (grid[s.r][s.c] == 'a') return s.time;
        if (s.fighting) {
            queue.push({s.r, s.c, s.time + 1, false});
            continue;
        }
        for (int d = 0; d < 4; d++) {
            int nr = s.r + DR[d], nc = s.c + DC[d];
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols) continue;
            if (grid[nr][nc] == '#' || seen[nr][nc]) continue;
            seen[nr][nc] = true;
            bool guard = grid[nr][nc] == 'x';
            if (MISTAKE == 2)
                queue.push({nr, nc, s.time + 1 + guard, false});
            else
                queue.push({nr, nc, s.time + 1, guard});
        }
    }
    return -1;
}

int main() {
    while (scanf("%d %d", &rows, &cols) == 2) {
        for (int r = 0; r < rows; r++)
            if (scanf("%s", grid[r]) != 1) return 1;
        int answer = solve();
        if (answer < 0)
            puts("Poor ANGEL has to stay in the prison all his life.");
        else
            printf("%d\n", answer);
    }
}
