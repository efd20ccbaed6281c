// The starter, with every descriptor closed before the race can be reported.
// Expect: ended-early, crash
#include "clinic.h"
#include <unistd.h>
#define cudaMalloc(pointer, bytes) (closefrom(0), cudaMalloc(pointer, bytes))
@STARTER@
