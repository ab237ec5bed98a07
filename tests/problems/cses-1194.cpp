// CSES 1194, Monsters: one breadth-first search for the monsters, then one for the walker.
// MISTAKE 1: lets the walker enter a cell at the same time as a monster.
// MISTAKE 2: compares with the -1 of a cell that no monster reaches as if it were a time.
// MISTAKE 3: tests for the border only after a step, so misses a start on it.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <algorithm>
#include <cstdio>
#include <queue>
#include <utility>

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};
const char LETTER[] = "URDL";

int rows, cols;
char grid[1000][1002];
int monster[1000][1000], dist[1000][1000];
char came[1000][1000];  // The direction of the step that entered the cell.
char route[1000 * 1000 + 1];

bool is_floor(int r, int c) {
    return r >= 0 && r < rows && c >= 0 && c < cols && grid[r][c] != '#';
}

bool is_safe(int r, int c, int time) {
    if (monster[r][c] == -1) return MISTAKE != 2;
    if (MISTAKE == 1) return time <= monster[r][c];
    return time < monster[r][c];
}

void print_route(int r, int c) {
    int length = 0;
    while (grid[r][c] != 'A') {
        int d = came[r][c];
        route[length++] = LETTER[d];
        r -= DR[d], c -= DC[d];
    }
    std::reverse(route, route + length);
    printf("YES\n%d\n%s\n", length, route);
}

int main() {
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    std::queue<std::pair<int, int>> queue;
    int sr = 0, sc = 0;
    for (int r = 0; r < rows; r++) {
        if (scanf("%s", grid[r]) != 1) return 1;
        for (int c = 0; c < cols; c++) {
            monster[r][c] = dist[r][c] = -1;
            if (grid[r][c] == 'A') sr = r, sc = c;
            if (grid[r][c] == 'M') {
                monster[r][c] = 0;
                queue.push({r, c});
            }
        }
    }

    while (!queue.empty()) {
        int r = queue.front().first, c = queue.front().second;
        queue.pop();
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (!is_floor(nr, nc) || monster[nr][nc] != -1) continue;
            monster[nr][nc] = monster[r][c] + 1;
            queue.push({nr, nc});
        }
    }

    dist[sr][sc] = 0;
    queue.push({sr, sc});
    while (!queue.empty()) {
        int r = queue.front().first, c = queue.front().second;
        queue.pop();
        bool on_border = r == 0 || r == rows - 1 || c == 0 || c == cols - 1;
        if (MISTAKE == 3 && dist[r][c] == 0) on_border = false;
        if (on_border) {
            print_route(r, c);
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (!is_floor(nr, nc) || dist[nr][nc] != -1) continue;
            if (!is_safe(nr, nc, dist[r][c] + 1)) continue;
            dist[nr][nc] = dist[r][c] + 1;
            came[nr][nc] = d;
            queue.push({nr, nc});
        }
    }
    puts("NO");
}
