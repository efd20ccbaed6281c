// y = weights * x. The weights are stored by rows, and all three arrays are on the host.
extern "C" void product(const float *weights, const float *x, float *y, int rows, int columns) {}
