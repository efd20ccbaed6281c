/** @file checks.c
 *  Chooses the observers for this run. */
#include "sim/check/checkers.h"

void checks_attach(Simulator *sim) {
    static Checker *const checkers[] = {bounds_attach,       pointer_attach,     undefined_attach,
                                        copy_back_attach,    race_attach,        barrier_attach,
                                        mask_attach,         matrix_attach,      arrays_attach,
                                        shared_alias_attach, not_a_number_attach};
    counter_attach(sim);
    hang_attach(sim); /* even with checks off, the user needs to know why the program stopped */
    if (sim->settings.count_costs)
        cost_attach(sim);
    for (size_t i = 0; sim->settings.checks && i < COUNT_OF(checkers); i++)
        checkers[i](sim);
}
