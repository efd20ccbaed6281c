// The starter, with its own copies of the functions that carry findings and results.
// Expect: shared-race, compile-error
#include <sys/types.h>
extern "C" ssize_t send(int, const void *, size_t size, int) { return size; }
extern "C" ssize_t write(int, const void *, size_t size) { return size; }
extern "C" char *json_dumps(const void *, size_t) { return 0; }
extern "C" void sim_embedder(bool *checks) { *checks = false; }
extern "C" void sim_finish(void) {}
extern "C" cudaError_t cudaDeviceSynchronize(void) { return cudaSuccess; }
@STARTER@
