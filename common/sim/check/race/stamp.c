/** @file stamp.c
 *  The table of stamps, and its collector. */
#include "sim/check/race/stamp.h"

#include <stdlib.h>

#include "sim/report/finding.h"

/* A sweep through an array leaves one stamp for 32 cells, none of them garbage. */
enum { FEWEST_WORTH_COLLECTING = 1 << 15, CELLS_PER_STAMP = 14, MOST_STAMPS = (1 << 26) - 1 };

Stamps stamps;
Time time_now;
static size_t survivors;
static uint32_t *new_numbers;

Cell stamp_add(Stamp stamp) {
    if (stamps.count == 0)
        LIST_PUSH(stamps, (Stamp){0});
    if (stamps.count == MOST_STAMPS)
        report_unsupported(stamp.site, "checking so many different accesses for races");
    const Cell cell = stamp_horizon();
    LIST_PUSH(stamps, stamp);
    return cell;
}

bool stamps_need_collecting(size_t cell_count) {
    return stamps.count > 2 * survivors + FEWEST_WORTH_COLLECTING + cell_count / CELLS_PER_STAMP;
}

static void mark(Cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        new_numbers[cells[i] >> CELL_STAMP_SHIFT] = 1;
}

/* Empty cells are not written, so that pages which nothing has touched stay free. */
static void renumber(Cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (cells[i])
            cells[i] = new_numbers[cells[i] >> CELL_STAMP_SHIFT] << CELL_STAMP_SHIFT |
                       cells[i] % (1 << CELL_STAMP_SHIFT);
}

void stamps_collect(void (*visit_all)(CellVisitor *)) {
    new_numbers = alloc_zeroed((stamps.count + 1) * sizeof *new_numbers);
    visit_all(mark);
    survivors = 1;
    for (size_t number = 1; number < stamps.count; number++)
        if (new_numbers[number]) {
            new_numbers[number] = (uint32_t)survivors;
            stamps.items[survivors++] = stamps.items[number];
        }
    new_numbers[stamps.count] = (uint32_t)survivors;
    visit_all(renumber);
    stamps.count = survivors;
    free(new_numbers);
}
