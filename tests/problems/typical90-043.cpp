// AtCoder Typical 90, problem 43: a 0-1 breadth-first search over cell and direction.
// MISTAKE 1: drops an arrival unless it beats every other direction's at that cell, so loses ties.
// MISTAKE 2: never lowers a state's cost once it is queued.
// MISTAKE 3: takes rows + cols for infinity, though a winding route turns more often.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <algorithm>
#include <cstdio>
#include <deque>

struct State {
    int r, c, facing, turns;
};

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};

int rows, cols;
char grid[1000][1002];
int dist[1000][1000][4];

int solve(int sr, int sc, int gr, int gc) {
    const int inf = MISTAKE == 3 ? rows + cols : 1000000000;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) std::fill(dist[r][c], dist[r][c] + 4, inf);
    std::deque<State> queue;
    for (int d = 0; d < 4; d++) {
        dist[sr][sc][d] = 0;
        queue.push_back({sr, sc, d, 0});
    }
    while (!queue.empty()) {
        State s = queue.front();
        queue.pop_front();
        if (s.turns > dist[s.r][s.c][s.facing]) continue;
        if (s.r == gr && s.c == gc) return s.turns;
        for (int d = 0; d < 4; d++) {
            int nr = s.r + DR[d], nc = s.c + DC[d], turns = s.turns + (d != s.facing);
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols || grid[nr][nc] == '#') continue;
            int *there = dist[nr][nc];
            if (there[d] <= turns) continue;
            if (MISTAKE == 1 && *std::min_element(there, there + 4) <= turns) continue;
            if (MISTAKE == 2 && there[d] != inf) continue;
            there[d] = turns;
            if (d == s.facing)
                queue.push_front({nr, nc, d, turns});
            else
                queue.push_back({nr, nc, d, turns});
        }
    }
    return inf;
}

int main() {
    int sr, sc, gr, gc;
    if (scanf("%d %d %d %d %d %d", &rows, &cols, &sr, &sc, &gr, &gc) != 6) return 1;
    for (int r = 0; r < rows; r++)
        if (scanf("%s", grid[r]) != 1) return 1;
    printf("%d\n", solve(sr - 1, sc - 1, gr - 1, gc - 1));
}
