class Solution:
    def orangesRotting(self, grid: List[List[int]]) -> int:
        fresh, rotten = set(), set()
        for i, row in enumerate(grid):
            for j, v in enumerate(row):
                if v == 1:
                    fresh.add((i, j))
                elif v == 2:
                    rotten.add((i, j))
        minutes = 0
        while fresh:
            if not rotten:
                return -1
            rotten = {p for i, j in rotten for p in ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)) if p in fresh}
            fresh -= rotten
            minutes += 1
        return minutes
