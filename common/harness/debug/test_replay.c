/** @file test_replay.c
 *  Each replay has a folder of its own, so that `make check` can run during a session. */
#include "harness/debug/test_replay.h"

#include "base/path.h"
#include "harness/compile/build.h"
#include "harness/compile/cache.h"
#include "harness/suite/suite.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const TestRun *test_replay_find(const Verdict *verdict, TestId id) {
    FOR_EACH (test, verdict->tests)
        if (!id.hidden && !test->id.hidden && !test->id.optimized && !test->skipped &&
            str_equal(test->id.name, id.name) && str_equal(test->id.input, id.input))
            return test;
    return NULL;
}

static char *record(const Build *build, const char *worker, const Recording *recording) {
    const JudgeRequest *request = build->request;
    char *fault = NULL;
    AUTO_FREE char *library = cache_tests(request->cache_dir, request->lab, false, &fault);
    if (!library)
        return fault;
    AUTO_FREE char *seed = suite_seed(request, false);
    const char *const argv[] = {worker, NULL};
    const SuiteRun run = {.lab = request->lab,
                          .request = request,
                          .library = library,
                          .seed = seed,
                          .recording = recording,
                          .worker = build_supervision(build, STAGE_TEST, argv)};
    const Verdict *report = suite_wait(suite_start(&run), build->arena);
    return report->outcome == OUTCOME_NOT_JUDGED ? str_copy(report->summary) : NULL;
}

/* A test with no wrong result has left no notes, and gets empty ones. */
static void share_notes(TestReplay *replay, const Build *build, const char *path) {
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    const off_t written = lseek(file, 0, SEEK_END);
    replay->size = written > 0 ? (size_t)written : sizeof(TestNotes);
    void *notes = posix_fallocate(file, 0, (off_t)replay->size) == 0
                      ? mmap(NULL, replay->size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                      : MAP_FAILED;
    close(file);
    if (notes == MAP_FAILED) {
        replay->fault = str_format("cannot write %s; is the disk full?", path);
        return;
    }
    replay->notes = notes;
    AUTO_FREE char *source = path_absolute(build->request->source);
    snprintf(replay->notes->source, PATH_MAX, "%s", source);
    snprintf(replay->notes->compiled, PATH_MAX, "%s/%s", build->folder,
             build->request->lab->file_name);
    setenv(TEST_NOTES_VARIABLE, path, true);
}

TestReplay test_replay_open(const JudgeRequest *request, const Verdict *verdict,
                            const TestRun *test) {
    AUTO_ARENA Arena arena = {0};
    AUTO_BUILD Build build = build_compile(request, COMPILE_CHECKING, &arena);
    AUTO_FREE char *plain_worker = build_worker(&build);
    build.has_debugger = true;
    TestReplay replay = {.worker = build_worker(&build)};
    if (!replay.worker) {
        replay.fault = str_copy(build.fault ? build.fault : build.problem->message);
        return replay;
    }
    AUTO_FREE char *folder = path_join(build.folder, "replay-XXXXXX");
    if (!mkdtemp(folder)) {
        replay.fault = str_format("cannot create %s: %s", folder, strerror(errno));
        return replay;
    }
    replay.folder = str_copy(folder);
    replay.input_path = path_join(folder, "input");
    AUTO_FREE char *notes_path = path_join(folder, "notes");
    const Recording recording = {test - verdict->tests.items, replay.input_path, notes_path};
    replay.fault = record(&build, plain_worker, &recording);
    if (!replay.fault)
        share_notes(&replay, &build, notes_path);
    return replay;
}

void test_replay_close(TestReplay *replay) {
    unsetenv(TEST_NOTES_VARIABLE);
    if (replay->notes)
        munmap(replay->notes, replay->size);
    if (replay->folder)
        path_remove_tree(replay->folder);
    free(replay->folder);
    free(replay->worker);
    free(replay->input_path);
    free(replay->fault);
    *replay = (TestReplay){0};
}
