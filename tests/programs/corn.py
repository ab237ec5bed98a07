"""A right and slow Candy Corn solver. A place is a complex number, so a turn is a product."""

import sys


def walk(cells: set[complex], start: complex, exit_: complex, to_wall: complex) -> int:
    here, heading, squares = start, 1 + 0j, 1
    while here != exit_:
        heading *= to_wall
        while here + heading not in cells:
            heading /= to_wall
        here, squares = here + heading, squares + 1
    return squares


def shortest(cells: set[complex], start: complex, exit_: complex) -> int:
    level, unseen, squares = {start}, set(cells), 1
    while exit_ not in level:
        unseen -= level
        level = {here + step for here in level for step in (1, -1, 1j, -1j)} & unseen
        squares += 1
    return squares


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    for _ in range(int(next(tokens))):
        _width, height = next(tokens), int(next(tokens))
        rows = [next(tokens) for _ in range(height)]
        maze = {complex(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
        cells = {place for place, cell in maze.items() if cell != "#"}
        doors = {cell: place for place, cell in maze.items()}
        ends = doors["S"], doors["E"]
        print(walk(cells, *ends, -1j), walk(cells, *ends, 1j), shortest(cells, *ends))


main()
