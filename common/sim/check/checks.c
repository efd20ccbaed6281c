/** @file checks.c
 *  Chooses the observers for this run. */
#include "sim/check/checks.h"

#include "sim/check/checkers.h"
#include "sim/settings.h"

void checks_attach(void) {
    static const Observer *const checkers[] = {
        &bounds_observer, &pointer_observer, &undefined_observer, &copy_back_observer,
        &order_observer,  &race_observer,    &barrier_observer,   &mask_observer};
    events_subscribe(naming_observer);
    events_subscribe(counter_observer);
    events_subscribe(hang_observer); /* even hardware's user needs to be told why it stopped */
    if (sim_settings()->count_costs)
        events_subscribe(cost_observer);
    for (size_t i = 0; sim_settings()->checks && i < COUNT_OF(checkers); i++)
        events_subscribe(*checkers[i]);
}
