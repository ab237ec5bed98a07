// CSES 1193, Labyrinth: a breadth-first search, then a walk back from the goal.
// MISTAKE 1: takes cells from the wrong end of the queue, so the route need not be a shortest one.
// MISTAKE 2: reverses the route with i <= length / 2, which swaps the middle pair back.
// MISTAKE 3: has room for a route of 100000 steps, and cuts a longer one short.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <deque>
#include <utility>

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};
const char LETTER[] = "URDL";

char grid[1000][1002];
bool seen[1000][1000];
char came[1000][1000];  // The direction of the step that entered the cell.
char route[1000 * 1000 + 1];

int main() {
    int rows, cols, sr = 0, sc = 0, gr = 0, gc = 0;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 0; r < rows; r++) {
        if (scanf("%s", grid[r]) != 1) return 1;
        for (int c = 0; c < cols; c++) {
            if (grid[r][c] == 'A') sr = r, sc = c;
            if (grid[r][c] == 'B') gr = r, gc = c;
        }
    }

    std::deque<std::pair<int, int>> queue;
    seen[sr][sc] = true;
    queue.push_back({sr, sc});
    while (!queue.empty() && !seen[gr][gc]) {
        std::pair<int, int> at = MISTAKE == 1 ? queue.back() : queue.front();
        if (MISTAKE == 1)
            queue.pop_back();
        else
            queue.pop_front();
        int r = at.first, c = at.second;
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= rows || nc < 0 || nc >= cols) continue;
            if (grid[nr][nc] == '#' || seen[nr][nc]) continue;
            seen[nr][nc] = true;
            came[nr][nc] = d;
            queue.push_back({nr, nc});
        }
    }
    if (!seen[gr][gc]) {
        puts("NO");
        return 0;
    }

    int length = 0;
    for (int r = gr, c = gc; r != sr || c != sc;) {
        if (MISTAKE == 3 && length == 100000) break;
        int d = came[r][c];
        route[length++] = LETTER[d];
        r -= DR[d], c -= DC[d];
    }
    int swaps = MISTAKE == 2 ? length / 2 + 1 : length / 2;
    for (int i = 0; i < swaps; i++) std::swap(route[i], route[length - 1 - i]);
    printf("YES\n%d\n%s\n", length, route);
}
