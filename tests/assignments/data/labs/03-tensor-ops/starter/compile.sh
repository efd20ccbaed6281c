mkdir -p kernels
nvcc -arch=native -o kernels/product.so --shared src/product.cu -Xcompiler -fPIC -lcublas
nvcc -arch=native -o kernels/clamp.so --shared src/clamp.cu -Xcompiler -fPIC
