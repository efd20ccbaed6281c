/** @file events.c
 *  Adds observers to the lists of the events that they want. */
#include "sim/exec/events.h"

#define SUBSCRIBE(name, parameters, arguments) \
    if (observer.on_##name) \
        ARENA_PUSH(bus->arena, bus->name, \
                   (__typeof__(*bus->name.items)){observer.state, observer.on_##name});

void events_subscribe(EventBus *bus, Observer observer) {
    ARENA_PUSH(bus->arena, bus->observers, observer);
    bus->needs_details |=
        observer.on_instruction || (observer.on_access && !observer.accepts_summaries);
    EVENTS(SUBSCRIBE)
}

void events_release(EventBus *bus) {
    FOR_EACH (observer, bus->observers)
        if (observer->release)
            observer->release(observer->state);
}
