/** @file linker.c
 *  Every link ends in ld, whether nvcc, g++ or CMake began it, so the libraries are changed here.
 */
#include "harness/project/stand_in.h"

#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "base/terminal.h"
#include "harness/compile/compile_internal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A response file holds words, with a shell's quotes and backslashes. */
static void add_words(StrList *words, const char *text) {
    while (*(text += strspn(text, " \t\r\n"))) {
        AUTO_STRBUF StrBuf word = {0};
        for (char quote = 0; *text && (quote || !isspace((unsigned char)*text)); text++) {
            if (*text == '\\' && text[1])
                strbuf_add_bytes(&word, ++text, 1);
            else if (quote ? *text == quote : *text == '"' || *text == '\'')
                quote = (char)(quote ? 0 : *text);
            else
                strbuf_add_bytes(&word, text, 1);
        }
        strlist_add(words, strbuf_text(&word));
    }
}

static StrList expand_response_files(const char *const *argv) {
    StrList words = {0};
    for (; *argv; argv++) {
        AUTO_FREE char *text = **argv == '@' ? file_read(*argv + 1, NULL) : NULL;
        if (text)
            add_words(&words, text);
        else
            strlist_add(&words, *argv);
    }
    return words;
}

/** @return The file that `-lNAME` finds in a folder that @p words name, or NULL. */
static char *find_library(const StrList *words, const char *name) {
    FOR_EACH (word, *words)
        for (const char *const *kind = STRINGS("so", "a"); *kind && str_starts_with(*word, "-L");
             kind++) {
            AUTO_FREE char *path = str_format("%s/lib%s.%s", *word + 2, name, *kind);
            if (path_exists(path))
                return str_copy(path);
        }
    return NULL;
}

static bool is_nvidias(const char *word) {
    const char *file = str_starts_with(word, "-l:") ? word + 3 : path_name(word);
    if (str_starts_with(word, "-l") && word[2] != ':')
        return compile_is_gpu_library(word + 2);
    if (!str_starts_with(file, "lib") || !(str_ends_with(file, ".a") || strstr(file, ".so")))
        return false;
    AUTO_FREE char *name = str_copy_n(file + 3, strcspn(file + 3, "."));
    return compile_is_gpu_library(name);
}

/* An archive's member that holds only device code is wanted too, though no host code says so. */
static void add_relocatable_code(StrList *command, const StrList *words) {
    static const char MODULE[] = "__fatbinwrap";
    AUTO_STRLIST StrList nm = {0};
    strlist_add_all(&nm, STRINGS("nm", "--portability", "-g", "--defined-only", "--", "/dev/null"));
    FOR_EACH (word, *words) {
        AUTO_FREE char *file =
            str_starts_with(*word, "-l") ? find_library(words, *word + 2) : str_copy(*word);
        if (file && !is_nvidias(file) && !strstr(file, "/gcc/") &&
            (str_ends_with(file, ".o") || str_ends_with(file, ".obj") || str_ends_with(file, ".a")))
            strlist_add(&nm, file);
    }
    AUTO_PROCESS ProcessResult listing = process_run(&(ProcessSpec){.argv = strlist_argv(&nm)});
    AUTO_STRLIST StrList symbols = strlist_split(listing.out, " \n");
    FOR_EACH (symbol, symbols)
        if (str_starts_with(*symbol, MODULE)) {
            strlist_addf(command, "--undefined=%s", *symbol);
            strlist_addf(command, "--defsym=" RELOCATABLE_HOOK "%s=" RELOCATABLE_STAND_IN,
                         *symbol + strlen(MODULE));
        }
}

static void add_simulator(StrList *command, const StrList *words) {
    const char *folder = getenv(STAND_IN_SIMULATOR);
    AUTO_FREE char *module = kit_build_path("lib/exec/this_module.o");
    AUTO_FREE char *library = str_format("%s/" SIMULATOR_LIBRARY, folder);
    strlist_add_all(command, STRINGS(module, "--push-state", "-Bdynamic", "--no-as-needed", library,
                                     "--pop-state", "-rpath", folder));
    if (strlist_contains(words, "-shared")) /* the simulator keeps pointers into it */
        strlist_add_all(command, STRINGS("-z", "nodelete"));
    add_relocatable_code(command, words);
}

static StrList link_command(const StrList *words) {
    StrList command = {0};
    bool has_simulator = strlist_contains(words, "-r");
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        const bool is_name = i > 0 && (str_equal(words->items[i - 1], "-o") ||
                                       str_equal(words->items[i - 1], "-soname"));
        if (is_name || !is_nvidias(word)) {
            if (!str_equal(word, "-s")) /* it would strip the lines of host code */
                strlist_add(&command, word);
        } else if (!has_simulator) {
            add_simulator(&command, words);
            has_simulator = true;
        }
    }
    return command;
}

/* Under Landlock no mode can be changed, so the program is written again with the right one. */
static void make_runnable(const StrList *words) {
    const char *program = "a.out";
    for (size_t i = 1; i < words->count; i++)
        program = str_equal(words->items[i - 1], "-o") ? words->items[i] : program;
    size_t size = 0;
    const bool needs_it = access(program, X_OK) != 0 && !strlist_contains(words, "-r");
    AUTO_FREE char *bytes = needs_it ? file_read(program, &size) : NULL;
    if (size > 0)
        file_write_with_mode(program, bytes, size, 0777);
}

int stand_in_link(const char *const *argv) {
    AUTO_STRLIST StrList words = expand_response_files(argv);
    AUTO_STRLIST StrList command = link_command(&words);
    AUTO_PROCESS ProcessResult link = process_run(
        &(ProcessSpec){.argv = strlist_argv(&command), .environment = STRINGS("LC_ALL=C")});
    if (link.status == 0)
        make_runnable(&words);
    fputs(link.out, stdout);
    fputs(link.err, stderr);
    AUTO_STRLIST StrList undefined = compile_undefined_symbols(link.err);
    AUTO_FREE char *sentence = compile_explain_missing_symbol(&undefined);
    if (sentence)
        terminal_error("%.*s", (int)strcspn(sentence, "\n"), sentence);
    return link.status;
}
