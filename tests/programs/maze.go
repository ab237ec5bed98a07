// BOJ 2178: the fewest cells on a way from corner to corner.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	input := bufio.NewReader(os.Stdin)
	var rows, cols int
	fmt.Fscan(input, &rows, &cols)
	grid := make([]string, rows)
	for row := range grid {
		fmt.Fscan(input, &grid[row])
	}
	cells := map[[2]int]int{{0, 0}: 1}
	for queue := [][2]int{{0, 0}}; len(queue) > 0; queue = queue[1:] {
		row, col := queue[0][0], queue[0][1]
		for _, to := range [][2]int{{row + 1, col}, {row, col + 1}, {row, col - 1}, {row - 1, col}} {
			r, c := to[0], to[1]
			if r >= 0 && r < rows && c >= 0 && c < cols && grid[r][c] == '1' && cells[to] == 0 {
				cells[to] = cells[queue[0]] + 1
				queue = append(queue, to)
			}
		}
	}
	fmt.Println(cells[[2]int{rows - 1, cols - 1}])
}
