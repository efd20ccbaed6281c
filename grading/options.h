/** @file options.h
 *  The command line of clinic-grade. */
#ifndef GRADING_OPTIONS_H
#define GRADING_OPTIONS_H

#include "confine/sandbox.h"
#include "course/course_file.h"
#include "intake/platform.h"

/** The exit statuses besides 0, which means that everyone was graded. */
enum {
    EXIT_SOME_NOT_GRADED = 1, /**< The results were written, with gaps that are listed. */
    EXIT_NOTHING_GRADED = 2   /**< Bad input or a faulty machine; earlier results are untouched. */
};

/** The hosted autograders. */
typedef enum { HOST_GRADESCOPE, HOST_AUTOLAB, HOST_PRAIRIELEARN, HOST_NONE } Host;

/** What was asked for; `--help` explains each. */
typedef struct {
    const char *submissions; /**< SUBMISSIONS */
    const char *out;         /**< `--out` */
    const char *course;      /**< `--course` */
    const char *course_dir;  /**< `--course-dir` */
    const char *roster;      /**< `--roster` */
    const char *marks;       /**< `--marks` */
    const char *student;     /**< `--student` */
    bool one_file;           /**< `--file`, whose value is #submissions. */
    LabSet labs;             /**< `--labs` */
    int jobs;                /**< `-j` */
    Platform from;           /**< `--from` */
    Mechanism mechanism;     /**< `--confine` and `--unconfined` */
    Host host;               /**< `--autograder` */
    bool on_gpu;             /**< `--on gpu` */
    int shard;               /**< The I of `--shard I/N`, from 1. */
    int shards;              /**< Its N, or 0. */
    bool merge;              /**< `--merge` */
    bool self_check;         /**< `--self-check` */
    bool mysteries;          /**< `--mysteries` */
    bool export;             /**< `--export` */
} Options;

/** Reads the command line. Ends the process after `--help`, `--version` or a mistake. */
Options options_parse(int argc, char **argv);

#endif
