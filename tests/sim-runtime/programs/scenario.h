/** @file scenario.h
 *  Lets one program hold many small ones, so that nvcc runs once. The first argument picks one. */
#ifndef TESTS_SCENARIO_H
#define TESTS_SCENARIO_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/** One small program, in a list of all. */
struct Scenario {
    const char *name; /**< What picks it. */
    void (*run)();    /**< Its body. */
    Scenario *next;   /**< The one defined before it. */
};

/** The last one defined. */
static Scenario *scenarios;

/** Defines a scenario. */
#define SCENARIO(name) \
    static void name(); \
    static Scenario name##_entry = {#name, name, scenarios}; \
    static Scenario *name##_added = scenarios = &name##_entry; \
    static void name()

/** Ends the program with status 3 unless @p condition holds. */
#define EXPECT(condition) \
    ((condition) ? (void)0 : (printf("line %d: not %s\n", __LINE__, #condition), exit(3)))

/** Runs the scenario that is named. */
int main(int argc, char **argv) {
    for (Scenario *scenario = scenarios; scenario && argc > 1; scenario = scenario->next)
        if (strcmp(scenario->name, argv[1]) == 0) {
            scenario->run();
            return 0;
        }
    puts("no such scenario");
    return 4;
}

#endif
