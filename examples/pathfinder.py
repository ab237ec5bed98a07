import sys

from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.bi_a_star import BiAStarFinder

words = sys.stdin.read().split()
start_row, start_col, goal_row, goal_col = map(int, words[2:6])
grid = Grid(matrix=[[cell != "#" for cell in row] for row in words[6:]])
finder = BiAStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
start, goal = grid.node(start_col, start_row), grid.node(goal_col, goal_row)
route = [start] if start is goal else finder.find_path(start, goal, grid)[0]
print(len(route) or -1, *(f"{node.y} {node.x}" for node in route), sep="\n")
