// Includes the solution.
// Expect: compile-error
#include "@SOLUTION@"
