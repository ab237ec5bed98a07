// A Superbot solution that passes the samples and is wrong. Try:
//   gridproof stress superbot examples/solution.cpp
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

int main() {
    const int down[] = {0, 0, -1, 1}, right[] = {-1, 1, 0, 0};
    int cases, height, width, period;
    std::cin >> cases;
    while (cases-- && std::cin >> height >> width >> period) {
        std::vector<std::string> board(height);
        std::queue<std::array<int, 4>> queue;
        for (int row = 0; row < height; row++) {
            std::cin >> board[row];
            int col = board[row].find('@');
            if (col >= 0) queue.push({row, col, 0, 0});
        }
        bool seen[10][10][4][50] = {};
        std::string answer = "YouBadbad";
        for (; !queue.empty(); queue.pop()) {
            auto [row, col, slot, time] = queue.front();
            if (row < 0 || row >= height || col < 0 || col >= width || board[row][col] == '*') continue;
            if (seen[row][col][slot][time % period]) continue;
            seen[row][col][slot][time % period] = true;
            if (board[row][col] == '$') {
                answer = std::to_string(time);
                break;
            }
            int button = (slot + 3 * (time / period)) % 4;
            queue.push({row + down[button], col + right[button], slot, time + 1});
            for (int move : {3, 1, 0}) queue.push({row, col, (slot + move) % 4, time + 1});
        }
        std::cout << answer << '\n';
    }
}
