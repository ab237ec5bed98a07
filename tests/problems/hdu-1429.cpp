// HDU 1429, Victory Escape: a breadth-first search over cell and set of keys.
// MISTAKE 1: tests doors with < 'J', so door J is always open.
// MISTAKE 2: picks keys up with exclusive or, so a second visit drops the key.
// MISTAKE 3: clears only 2^k key sets between cases for k keys, as if they began at a without gaps.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <cstring>
#include <queue>

struct State {
    int r, c, keys, steps;
};

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};
const char LAST_DOOR = MISTAKE == 1 ? 'I' : 'J';

int rows, cols, deadline;
char grid[20][22];
bool seen[1024][20][20];

bool is_key(char symbol) { return symbol >= 'a' && symbol <= 'j'; }

int solve() {
    std::queue<State> queue;
    int key_cells = 0;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (grid[r][c] == '@') queue.push({r, c, 0, 0});
            key_cells += is_key(grid[r][c]);
        }
    }
    int key_sets = MISTAKE == 3 && key_cells < 10 ? 1 << key_cells : 1024;
    memset(seen, 0, key_sets * sizeof seen[0]);
    seen[0][queue.front().r][queue.front().c] = true;
    while (!queue.empty() && queue.front().steps < deadline) {
        State s = queue.front();
        queue.pop();
        if (grid[s.r][s.c] == '^') return s.steps;
        for (int d = 0; d < 4; d++) {
            int nr = s.r + DR[d], nc = s.c + DC[d], keys = s.keys;
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols) continue;
            char there = grid[nr][nc];
            if (there == '*') continue;
            if (there >= 'A' && there <= LAST_DOOR && !(keys >> (there - 'A') & 1)) continue;
            if (is_key(there)) {
                if (MISTAKE == 2)
                    keys ^= 1 << (there - 'a');
                else
                    keys |= 1 << (there - 'a');
            }
            if (seen[keys][nr][nc]) continue;
            seen[keys][nr][nc] = true;
            queue.push({nr, nc, keys, s.steps + 1});
        }
    }
    return -1;
}

int main() {
    while (scanf("%d %d %d", &rows, &cols, &deadline) == 3) {
        for (int r = 0; r < rows; r++)
            if (scanf("%s", grid[r]) != 1) return 1;
        printf("%d\n", solve());
    }
}
