// BOJ 2178: the fewest cells on a way from corner to corner.
fun main() {
    val (rows, cols) = readLine()!!.split(" ").map { it.toInt() }
    val grid = List(rows) { readLine()!! }
    val cells = Array(rows) { IntArray(cols) }
    cells[0][0] = 1
    val queue = java.util.ArrayDeque(listOf(Pair(0, 0)))
    while (queue.isNotEmpty()) {
        val (row, col) = queue.poll()
        for ((r, c) in listOf(Pair(row + 1, col), Pair(row, col + 1), Pair(row, col - 1), Pair(row - 1, col))) {
            if (r in 0 until rows && c in 0 until cols && grid[r][c] == '1' && cells[r][c] == 0) {
                cells[r][c] = cells[row][col] + 1
                queue.add(Pair(r, c))
            }
        }
    }
    println(cells[rows - 1][cols - 1])
}
