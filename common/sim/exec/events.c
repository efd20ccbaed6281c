/** @file events.c
 *  One list of callbacks for each event, so that an event costs only what listens to it. */
#include "sim/exec/events.h"

// NOLINTBEGIN(bugprone-macro-parentheses): parameters and arguments bring their own.
#define DEFINE_EVENT(name, parameters, arguments) \
    typedef void(*name##_callback) parameters; \
    static LIST(name##_callback) name##_listeners; \
    void announce_##name parameters { \
        for (size_t i = 0; i < name##_listeners.count; i++) \
            name##_listeners.items[i] arguments; \
    }
// NOLINTEND(bugprone-macro-parentheses)
EVENTS(DEFINE_EVENT)

#define SUBSCRIBE(name, parameters, arguments) \
    if (observer.on_##name) \
        LIST_PUSH(name##_listeners, observer.on_##name);

void events_subscribe(Observer observer) {
    EVENTS(SUBSCRIBE)
}

bool events_want_instructions(void) {
    return instruction_listeners.count > 0;
}
