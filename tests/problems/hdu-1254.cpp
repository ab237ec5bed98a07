// HDU 1254, Push the Box: a breadth-first search over pushes, with a flood fill for the man.
// MISTAKE 1: lets the man walk through the box.
// MISTAKE 2: marks the box's cell as seen whichever side the man is on.
// MISTAKE 3: takes only 0 and 3 for floor when the box moves, so it never enters the man's first cell.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>
#include <cstring>
#include <queue>

struct State {
    int box_r, box_c, man_r, man_c, pushes;
};

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};

int rows, cols;
int grid[7][7];
bool seen[7][7][4];  // By the box's cell and the push that brought it there.
bool walked[7][7];

bool is_floor(int r, int c) {
    return r >= 0 && r < rows && c >= 0 && c < cols && grid[r][c] != 1;
}

void walk(int r, int c, const State &s) {
    if (!is_floor(r, c) || walked[r][c]) return;
    if (MISTAKE != 1 && r == s.box_r && c == s.box_c) return;
    walked[r][c] = true;
    for (int d = 0; d < 4; d++) walk(r + DR[d], c + DC[d], s);
}

int solve(State start) {
    memset(seen, 0, sizeof seen);
    std::queue<State> queue;
    queue.push(start);
    while (!queue.empty()) {
        State s = queue.front();
        queue.pop();
        if (grid[s.box_r][s.box_c] == 3) return s.pushes;
        memset(walked, 0, sizeof walked);
        walk(s.man_r, s.man_c, s);
        for (int d = 0; d < 4; d++) {
            int behind_r = s.box_r - DR[d], behind_c = s.box_c - DC[d];
            int nr = s.box_r + DR[d], nc = s.box_c + DC[d];
            if (!is_floor(behind_r, behind_c) || !walked[behind_r][behind_c]) continue;
            if (!is_floor(nr, nc)) continue;
            if (MISTAKE == 3 && grid[nr][nc] != 0 && grid[nr][nc] != 3) continue;
            int side = MISTAKE == 2 ? 0 : d;
            if (seen[nr][nc][side]) continue;
            seen[nr][nc][side] = true;
            queue.push({nr, nc, s.box_r, s.box_c, s.pushes + 1});
        }
    }
    return -1;
}

int main() {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        if (scanf("%d %d", &rows, &cols) != 2) return 1;
        State start = {0, 0, 0, 0, 0};
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                if (scanf("%d", &grid[r][c]) != 1) return 1;
                if (grid[r][c] == 2) start.box_r = r, start.box_c = c;
                if (grid[r][c] == 4) start.man_r = r, start.man_c = c;
            }
        }
        printf("%d\n", solve(start));
    }
}
