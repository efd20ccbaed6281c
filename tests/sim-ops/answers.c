/** @file answers.c
 *  Reads the recorder's lines, and runs trials a warp at a time. */
#include "answers.h"

#include "base/kit.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *open_recording(void) {
    char *path = kit_build_path("tests/gpu-answers.txt");
    FILE *file = fopen(path, "r");
    ck_assert_msg(file, "cannot read %s", path);
    free(path);
    char head[128] = "";
    ck_assert(fgets(head, sizeof head, file) && strstr(head, "# format 1,") == head);
    return file;
}

bool next_recording(Experiment *experiment) {
    static FILE *file;
    static char *line;
    static size_t capacity;
    if (!file)
        file = open_recording();
    if (getline(&line, &capacity, file) < 0) {
        fclose(file);
        file = NULL;
        return false;
    }
    char *cursor = line;
    const char *mnemonic = strsep(&cursor, " ");
    ck_assert_msg(experiment_prepare(experiment, mnemonic), "%s is not implemented", mnemonic);
    size_t count = 0;
    for (; count < MAX_TRIALS && *cursor != '\n'; count++) {
        experiment->trials[count].result = strtoull(cursor, &cursor, 16);
        experiment->trials[count].second = *cursor == '+';
        cursor += *cursor == '+';
    }
    ck_assert_msg(count == experiment->count, "%s was recorded with other trials", mnemonic);
    return true;
}

typedef union {
    uint32_t narrow[WARP_SIZE];
    uint64_t wide[WARP_SIZE];
} Register;

/* Bits above a narrow operand must be ignored, so they are filled with rubbish. */
static void fill(Register *lanes, PtxType type, const Trial *trials, unsigned position) {
    const uint32_t rubbish = type != PTX_PRED && register_bits(type) == 16 ? 0xA5C30000 : 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if (register_bits(type) == 64)
            lanes->wide[lane] = trials[lane].operands[position];
        else
            lanes->narrow[lane] = trials[lane].operands[position] | rubbish << lane % 2;
}

static uint64_t result_in(const Register *lanes, PtxType type, unsigned lane) {
    if (register_bits(type) != 16)
        return register_bits(type) == 64 ? lanes->wide[lane] : lanes->narrow[lane];
    const uint32_t value = lanes->narrow[lane];
    const uint32_t extended = ptx_type_is_signed(type) ? (uint32_t)(int16_t)value : value & 0xFFFF;
    return value == extended ? value & 0xFFFF : UINT64_MAX; /* which no GPU answered */
}

static void simulate_warp(const Operation *operation, bool has_second, Trial *trials) {
    Register in[MAX_SOURCES], first, second = {{0}};
    for (unsigned i = 0; i < MAX_SOURCES; i++)
        fill(&in[i], operation->sources[i], trials, i);
    operation->compute(&first, &in[0], &in[1], &in[2], &in[3], operation->variant);
    if (has_second)
        operation->compute_second(&second, &in[0], &in[1], &in[2], &in[3], operation->variant);
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        trials[lane].result = result_in(&first, operation->result, lane);
        trials[lane].second = second.narrow[lane];
    }
}

void simulate(Experiment *experiment) {
    Trial *const end = experiment->trials + experiment->count;
    if (experiment->atomic)
        for (Trial *t = experiment->trials; t < end; t++)
            t->result = experiment->atomic(t->operands[0], t->operands[1], t->operands[2]);
    else
        for (Trial *warp = experiment->trials; warp < end; warp += WARP_SIZE)
            simulate_warp(&experiment->operation, experiment->has_second, warp);
}
