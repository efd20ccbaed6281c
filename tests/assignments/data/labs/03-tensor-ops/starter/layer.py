import ctypes
import sys

rows, columns = map(int, sys.argv[1:])
weights = (ctypes.c_float * (rows * columns))(*(i % 7 / 3 - 0.9 for i in range(rows * columns)))
x = (ctypes.c_float * columns)(*range(columns))
y = (ctypes.c_float * rows)()
ctypes.CDLL("kernels/product.so").product(weights, x, y, rows, columns)
ctypes.CDLL("kernels/clamp.so").clamp_negative(y, rows)
print(list(y))
