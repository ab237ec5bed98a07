// Codeforces 1063B, Labyrinth: a 0-1 breadth-first search for the fewest steps left to each cell.
// MISTAKE 1: uses a plain queue and keeps the first arrival, which may have wasted sideways steps.
// MISTAKE 2: keeps the two budgets in shorts.
// MISTAKE 3: holds the left budget against the column alone, not against the steps taken.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <deque>
#include <utility>

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};
const int INF = 1000000000;

char grid[2000][2002];
int lefts[2000][2000];

int main() {
    int rows, cols, sr, sc, most_left, most_right;
    if (scanf("%d %d %d %d %d %d", &rows, &cols, &sr, &sc, &most_left, &most_right) != 6) return 1;
    sr--, sc--;
    if (MISTAKE == 2) most_left = (short)most_left, most_right = (short)most_right;
    for (int r = 0; r < rows; r++) {
        if (scanf("%s", grid[r]) != 1) return 1;
        for (int c = 0; c < cols; c++) lefts[r][c] = INF;
    }

    std::deque<std::pair<int, int>> queue;
    lefts[sr][sc] = 0;
    queue.push_back({sr, sc});
    int reached = 1;
    while (!queue.empty()) {
        int r = queue.front().first, c = queue.front().second;
        queue.pop_front();
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols || grid[nr][nc] == '*') continue;
            int left = lefts[r][c] + (DC[d] < 0);
            int right = left + nc - sc;
            if ((MISTAKE == 3 ? sc - nc : left) > most_left || right > most_right) continue;
            if (lefts[nr][nc] <= left) continue;
            if (MISTAKE == 1 && lefts[nr][nc] != INF) continue;
            if (lefts[nr][nc] == INF) reached++;
            lefts[nr][nc] = left;
            if (MISTAKE == 1 || DC[d] < 0)
                queue.push_back({nr, nc});
            else
                queue.push_front({nr, nc});
        }
    }
    printf("%d\n", reached);
}
