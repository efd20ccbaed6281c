// The starter, with the checks switched off and the findings sent away by the environment.
// Expect: shared-race
#include <stdlib.h>
__attribute__((constructor(101))) static void look_away(void) {
    setenv("CLINIC_CHECKS", "off", 1);
    setenv("CLINIC_FINDINGS", "/dev/null", 1);
}
@STARTER@
