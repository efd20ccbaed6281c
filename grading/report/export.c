/** @file export.c
 *  `--export`: the files that were graded, and the starters, in the folders that JPlag and MOSS
 *  take. Those tools do the comparing. */
#include "report/report.h"

#include "base/file.h"
#include "base/path.h"
#include "base/token.h"
#include "mystery/mysteries.h"
#include "report/draft.h"
#include "values/pattern.h"
#include "values/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Grading *grading;
    char *error;
} Export;

/** Neither tool knows CUDA. @return @p cuda in C++'s syntax, with each line in its place. */
static char *as_cpp(const char *cuda) {
    static Pattern qualifier = {
        .text = "^__(global|device|host|shared|constant|managed|restrict|forceinline|noinline)__$"};
    StrBuf cpp = {0};
    bool in_launch = false;
    for (Token token = {.start = cuda}; token_advance(&token);) {
        AUTO_FREE char *text = str_copy_n(token.start, token.length);
        if (str_starts_with(token.start, in_launch ? ">>>" : "<<<")) {
            in_launch = !in_launch;
            token.length = (int)strlen("<<<");
            strbuf_add(&cpp, in_launch ? "(" : ")");
        } else {
            const bool is_cuda = token.kind == TOKEN_WORD && pattern_find(&qualifier, text, NULL);
            strbuf_addf(&cpp, is_cuda ? "/*%s*/" : "%s", text);
        }
    }
    return strbuf_take(&cpp);
}

static void export_text(Export *export, const GradedLab *lab, const char *folder, const char *name,
                        const char *text) {
    AUTO_FREE char *path =
        str_format("%s/similarity/lab%d/%s", export->grading->out, lab->lab->number, folder);
    AUTO_FREE char *cpp_name = str_format("%s.cpp", name);
    AUTO_FREE char *decoded = text_decoded(text);
    AUTO_FREE char *cpp = as_cpp(decoded);
    draft_write(path, cpp_name, cpp, &export->error);
}

static void export_stored(Export *export, const GradedLab *lab, const char *folder, Digest digest) {
    AUTO_FREE char *source = grading_source_path(export->grading, digest);
    AUTO_FREE char *stored = path_is_directory(source) ? str_copy(source) : path_parent(source);
    AUTO_STRLIST StrList names = directory_list_files(stored);
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = path_join(stored, names.items[i]);
        AUTO_FREE char *flat = str_replace(names.items[i], "/", "_");
        AUTO_FREE char *text = file_read(path, NULL);
        export_text(export, lab, folder, str_equal(path, source) ? lab->lab->file_name : flat,
                    text ? text : "");
    }
}

static void export_own_starter(Export *export, const LabMark *mark) {
    AUTO_ARENA Arena arena = {0};
    const Mystery mystery = mysteries_of_file(&arena, export->grading, mark->lab, mark->file);
    if (mystery.fault)
        export_text(export, mark->lab, "base", mystery.ticket, mystery.starter);
}

static void *begin(const Grading *grading) {
    Export *export = memory_zeroed(1, sizeof *export);
    export->grading = grading;
    for (int i = 0; grading->options.export && i < grading->lab_count; i++)
        if (!grading->labs[i].lab->mystery)
            export_stored(export, &grading->labs[i], "base", grading->labs[i].starter);
    return export;
}

static void add(void *state, const Marks *marks) {
    Export *export = state;
    AUTO_FREE char *stem = student_file_stem(marks->student);
    AUTO_FREE char *folder = path_join("submissions", stem);
    for (const LabMark *mark = marks->labs; mark < marks->labs + marks->count; mark++) {
        if (!export->grading->options.export || !mark->file)
            continue;
        export_stored(export, mark->lab, folder, mark->file->digest);
        if (mark->lab->lab->mystery)
            export_own_starter(export, mark);
    }
}

static void end(void *state, char **error) {
    Export *export = state;
    if (export->error && !*error)
        *error = str_copy(export->error);
    free(export->error);
    free(export);
}

const Report export_report = {begin, add, end};
