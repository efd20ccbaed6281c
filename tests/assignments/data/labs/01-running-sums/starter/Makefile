NVCCFLAGS = -O3 -m64 --gpu-architecture compute_61
LDFLAGS = -L/usr/local/cuda/lib64/ -lcudart

sums: out/main.o out/sums.o
	g++ -m64 -o $@ $^ $(LDFLAGS)

out/%.o: %.cpp | out
	g++ -m64 -O3 -Wall -I/usr/local/cuda/include -c $< -o $@

out/%.o: %.cu | out
	nvcc $< $(NVCCFLAGS) -c -o $@

out:
	mkdir $@
