/* BOJ 2178. The counts are in a block that is never cleared, and that an earlier one has left dirty. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 100 };
static char grid[SIDE][SIDE + 1];
static int queue[SIDE * SIDE];

int main(void) {
    int rows, cols, head = 0, tail = 1;
    scanf("%d %d", &rows, &cols);
    for (int row = 0; row < rows; row++) scanf("%s", grid[row]);
    void *volatile earlier = memset(malloc(sizeof(int[SIDE][SIDE])), 1, sizeof(int[SIDE][SIDE]));
    free(earlier);

    int(*cells)[SIDE] = malloc(sizeof(int[SIDE][SIDE]));
    const int by[] = {0, 1, 0, -1, 0};
    for (cells[0][0] = 1; head < tail; head++)
        for (int way = 0; way < 4; way++) {
            int row = queue[head] / SIDE, col = queue[head] % SIDE, r = row + by[way], c = col + by[way + 1];
            if (r < 0 || c < 0 || r >= rows || c >= cols || grid[r][c] != '1' || cells[r][c]) continue;
            cells[r][c] = cells[row][col] + 1;
            queue[tail++] = r * SIDE + c;
        }
    printf("%d\n", cells[rows - 1][cols - 1]);
}
