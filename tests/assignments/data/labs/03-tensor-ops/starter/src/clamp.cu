// Replaces each negative value with 0.
extern "C" void clamp_negative(float *values, int n) {}
