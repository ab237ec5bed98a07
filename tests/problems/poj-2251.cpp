// POJ 2251, Dungeon Master: a breadth-first search in three dimensions, inside a margin of rock.
// MISTAKE 1: does not clear the dungeon between cases, so a larger one shows through the margin.
// MISTAKE 2: tries five directions, and never goes back to the layer before.
// MISTAKE 3: has room for 10000 cells in its queue, and crashes on more.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <cstring>
#include <vector>

struct State {
    int l, r, c, minutes;
};

const int DL[6] = {0, 0, 0, 0, 1, -1};
const int DR[6] = {-1, 0, 1, 0, 0, 0};
const int DC[6] = {0, 1, 0, -1, 0, 0};
const int DIRECTIONS = MISTAKE == 2 ? 5 : 6;

char grid[32][32][32];  // From 1; the margin is zeros.
bool seen[32][32][32];
std::vector<State> queue(MISTAKE == 3 ? 10000 : 27000);

int solve(State start) {
    memset(seen, 0, sizeof seen);
    int head = 0, tail = 0;
    seen[start.l][start.r][start.c] = true;
    queue.at(tail++) = start;
    while (head < tail) {
        State s = queue[head++];
        if (grid[s.l][s.r][s.c] == 'E') return s.minutes;
        for (int d = 0; d < DIRECTIONS; d++) {
            int l = s.l + DL[d], r = s.r + DR[d], c = s.c + DC[d];
            if ((grid[l][r][c] != '.' && grid[l][r][c] != 'E') || seen[l][r][c]) continue;
            seen[l][r][c] = true;
            queue.at(tail++) = {l, r, c, s.minutes + 1};
        }
    }
    return -1;
}

int main() {
    int layers, rows, cols;
    while (scanf("%d %d %d", &layers, &rows, &cols) == 3 && layers != 0) {
        if (MISTAKE != 1) memset(grid, 0, sizeof grid);
        State start = {1, 1, 1, 0};
        for (int l = 1; l <= layers; l++) {
            for (int r = 1; r <= rows; r++) {
                if (scanf("%s", grid[l][r] + 1) != 1) return 1;
                for (int c = 1; c <= cols; c++)
                    if (grid[l][r][c] == 'S') start = {l, r, c, 0};
            }
        }
        int answer = solve(start);
        if (answer < 0)
            puts("Trapped!");
        else
            printf("Escaped in %d minute(s).\n", answer);
    }
}
