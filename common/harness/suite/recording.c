/** @file recording.c
 *  The input is written in the order of protocol.h. A file that is cut short only ends the replay
 *  early, so errors in writing are left to whoever reads it. */
#include "harness/suite/recording.h"

#include "base/file.h"

#include <stdio.h>

typedef struct {
    LabArgument array;
    int call, argument;
} Output;

static const Recording *current;
static const NamedNumbers *test_sizes;
static FILE *input;
static LIST(Output) outputs;
static int calls;

bool recording_is_on(void) {
    return input != NULL;
}

void recording_begin(const Recording *recording, const WorkerSetup *setup,
                     const NamedNumbers *sizes) {
    current = recording;
    test_sizes = sizes;
    input = fopen(recording->input_path, "we");
    if (input)
        fwrite(setup, sizeof *setup, 1, input);
}

void recording_add_call(Request request, const LabArgument *arguments) {
    if (!input)
        return;
    for (int i = 0; i < request.count; i++) {
        request.arguments[i] = arguments[i];
        request.arguments[i].data = NULL;
        if (arguments[i].flow & FLOW_OUT)
            LIST_PUSH(outputs, (Output){arguments[i], calls, i});
    }
    calls++;
    fwrite(&request, sizeof request, 1, input);
    for (int i = 0; i < request.count; i++)
        if (arguments[i].flow & FLOW_IN)
            fwrite(arguments[i].data, 1, arguments[i].size_bytes, input);
    /* Any call may be the last. The next one overwrites this. */
    fwrite(&(Request){.function = REQUEST_FINISH}, sizeof(Request), 1, input);
    fseek(input, -(long)sizeof(Request), SEEK_CUR);
    fflush(input);
}

static void add_row_lengths(TestNotes *notes) {
    size_t found = 0;
    FOR_EACH (size, *test_sizes)
        if (found < MOST_ROW_LENGTHS && size->value > 1 && size->value < (double)notes->count &&
            notes->count % (size_t)size->value == 0)
            notes->row_lengths[found++] = (size_t)size->value;
}

void recording_add_mismatch(TestNotes *notes, const void *got) {
    const size_t size = notes->count * notes->element_size;
    notes->call = got ? -1 : calls - 1;
    notes->argument = -1;
    FOR_EACH (output, outputs) {
        const size_t offset = (uintptr_t)got - (uintptr_t)output->array.data;
        if (size > output->array.size_bytes || offset > output->array.size_bytes - size)
            continue;
        notes->call = output->call;
        notes->argument = output->argument;
        notes->offset = offset;
        notes->is_input = output->array.flow & FLOW_IN;
    }
    add_row_lengths(notes);
    file_write(current->notes_path, notes, sizeof *notes + notes->count);
}
