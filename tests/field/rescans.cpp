// Codeforces 877D. A run goes on over cells that were reached sooner, so open ground takes cubic time.
#include <cstdio>
#include <queue>

char grid[1002][1002];
int seconds[1002][1002];

int main() {
    int rows, cols, reach, from_row, from_col, to_row, to_col;
    scanf("%d %d %d", &rows, &cols, &reach);
    for (int row = 1; row <= rows; row++) scanf("%s", grid[row] + 1);
    scanf("%d %d %d %d", &from_row, &from_col, &to_row, &to_col);

    const int by[] = {0, 1, 0, -1, 0};
    std::queue<std::pair<int, int>> queue({{from_row, from_col}});
    seconds[from_row][from_col] = 1;
    for (; !queue.empty() && queue.front() != std::pair(to_row, to_col); queue.pop()) {
        auto [row, col] = queue.front();
        for (int way = 0; way < 4; way++)
            for (int step = 1; step <= reach; step++) {
                int r = row + by[way] * step, c = col + by[way + 1] * step;
                if (grid[r][c] != '.') break;
                if (seconds[r][c]) continue;
                seconds[r][c] = seconds[row][col] + 1;
                queue.push({r, c});
            }
    }
    printf("%d\n", seconds[to_row][to_col] - 1);
}
