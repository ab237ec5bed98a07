// The longest of all shortest ways between two open cells, by a search from every cell.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    int rows, cols, longest = 0;
    cin >> rows >> cols;
    vector<string> grid(rows);
    for (auto &row : grid) cin >> row;
    for (int start = 0; start < rows * cols; start++) {
        if (grid[start / cols][start % cols] == '#') continue;
        vector<int> steps(rows * cols, -1);
        queue<int> next({start});
        for (steps[start] = 0; !next.empty(); next.pop()) {
            int here = next.front(), row = here / cols, col = here % cols;
            longest = max(longest, steps[here]);
            for (auto [r, c] : {pair{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}}) {
                if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r][c] == '#') continue;
                if (steps[r * cols + c] >= 0) continue;
                steps[r * cols + c] = steps[here] + 1;
                next.push(r * cols + c);
            }
        }
    }
    cout << longest << "\n";
}
