import sys

rows, columns = map(int, sys.argv[1:])
print([max(0, sum(((r * columns + c) % 7 / 3 - 0.9) * c for c in range(columns))) for r in range(rows)])
