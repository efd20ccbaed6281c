/** @file scenario.c
 *  Runs a scenario and collects its findings. */
#include "scenario.h"

#include <stdio.h>
#include <string.h>

#include "base/kit.h"
#include "support/suite.h"

/* In an instrumented build, a scenario that is meant to crash must still die of its signal. */
static const char plain_crashes[] = "ASAN_OPTIONS=handle_segv=0";

Outcome run_scenario(const char *program, const char *scenario, const char *setting) {
    AUTO_FREE char *relative = str_format("tests/runtime-programs/%s", program);
    AUTO_FREE char *path = kit_build_path(relative);
    const char *log = test_file("findings.jsonl", "");
    AUTO_FREE char *log_setting = str_format("CLINIC_FINDINGS=%s", log);
    Outcome outcome = {
        process_run(&(ProcessSpec){.argv = STRINGS(path, scenario),
                                   .environment = STRINGS(log_setting, plain_crashes, setting),
                                   .limits = {.cpu_seconds = 30}}),
        json_array()};
    FILE *file = fopen(log, "r");
    ck_assert_ptr_nonnull(file);
    for (json_t *finding; (finding = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));)
        json_array_append_new(outcome.findings, finding);
    fclose(file);
    return outcome;
}

void outcome_free(Outcome *outcome) {
    process_result_free(&outcome->process);
    json_decref(outcome->findings);
}

const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

void assert_one_finding(const char *program, const Mistake *mistake) {
    AUTO_OUTCOME Outcome run = run_scenario(program, mistake->scenario, NULL);
    const json_t *finding = json_array_get(run.findings, 0);
    ck_assert_msg(json_array_size(run.findings) == 1 &&
                      strstr(text_of(finding, "text"), "// FAULT"),
                  "%s: %s", mistake->scenario, run.process.err);
    ck_assert_str_eq(text_of(finding, "kind"), mistake->kind);
    assert_contains(text_of(finding, "text"), mistake->words);
    ck_assert_int_eq(run.process.status, mistake->status);
}
