// POJ 3009, Curling 2.0: a depth-first search of at most ten throws that puts blocks back.
// MISTAKE 1: skips a cell where the stone has stopped as early before, though other blocks were gone.
// MISTAKE 2: looks for a block before it tests the edge, so an earlier, larger board can stop the stone.
// MISTAKE 3: does not put back the block that a tenth throw broke.
#ifndef MISTAKE
#define MISTAKE 0
#endif

#include <cstdio>

const int DR[4] = {-1, 0, 1, 0};
const int DC[4] = {0, 1, 0, -1};
const int MOST_THROWS = 10;

int rows, cols, best;
int grid[22][22];  // From 1.
int earliest[22][22];

bool on_board(int r, int c) { return r >= 1 && r <= rows && c >= 1 && c <= cols; }

// Tries each direction as throw number `throws`.
void search(int r, int c, int throws) {
    if (throws >= best) return;
    for (int d = 0; d < 4; d++) {
        int nr = r + DR[d], nc = c + DC[d];
        if (!on_board(nr, nc) || grid[nr][nc] == 1) continue;
        while (on_board(nr, nc) && grid[nr][nc] != 1 && grid[nr][nc] != 3) nr += DR[d], nc += DC[d];
        if (!on_board(nr, nc) && !(MISTAKE == 2 && grid[nr][nc] == 1)) continue;
        if (grid[nr][nc] == 3) {
            best = throws;
            return;
        }
        int stop_r = nr - DR[d], stop_c = nc - DC[d];
        if (MISTAKE == 1) {
            if (earliest[stop_r][stop_c] <= throws) continue;
            earliest[stop_r][stop_c] = throws;
        }
        grid[nr][nc] = 0;
        if (MISTAKE == 3 && throws == MOST_THROWS) continue;
        search(stop_r, stop_c, throws + 1);
        grid[nr][nc] = 1;
    }
}

int main() {
    while (scanf("%d %d", &cols, &rows) == 2 && cols != 0) {
        int sr = 1, sc = 1;
        for (int r = 1; r <= rows; r++) {
            for (int c = 1; c <= cols; c++) {
                if (scanf("%d", &grid[r][c]) != 1) return 1;
                if (grid[r][c] == 2) sr = r, sc = c;
                if (MISTAKE == 1) earliest[r][c] = MOST_THROWS + 1;
            }
        }
        best = MOST_THROWS + 1;
        search(sr, sc, 1);
        printf("%d\n", best <= MOST_THROWS ? best : -1);
    }
}
