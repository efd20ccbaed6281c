/** @file imports.c
 *  Flags a file that imports what no lab needs. A student's code shares its process with the
 *  simulator, and this is the sign that someone may have gone looking. It costs no points. */
#include "marks/marks.h"

#include "values/pattern.h"

static Pattern ordinary[] = {
    {.text =
         "^(__)?(cuda|cublas|curand|nvtx)|^_GLOBAL_OFFSET_TABLE_$|^__(dso_handle|stack_chk_.*)$"},
    /* what AddressSanitizer adds */
    {.text = "^__asan_(report|init|version|(un)?register|stack_|option|handle_no|set_shadow|alloca|"
             "(before|after)_dyn)"},
    /* C++ and its library */
    {.text = "^(_Z|__cxa_|__gxx_|_Unwind_|__dynamic_cast$|__libc_single_threaded$)"},
    /* memory and text */
    {.text = "^(__)?(malloc|calloc|realloc|free|aligned_alloc|posix_memalign|bzero|qsort|bsearch|"
             "mem(set|cpy|move|cmp|chr)|str[a-z]+|ato[ilf]+|to(upper|lower)|is[a-z]+|"
             "ctype_[a-z_]+|errno_location|isoc[0-9]+_(strto[a-z]+|sscanf))(_chk)?$"},
    /* printing and stopping */
    {.text = "^(__)?(v?(f|s|sn)?printf|f?puts|putchar|f?putc|fwrite|fflush|perror|stdout|stderr|"
             "exit|abort|atexit|assert_fail)(_chk)?$"},
    /* clocks and random numbers */
    {.text = "^(time|clock|clock_gettime|gettimeofday|s?rand(om)?|[sdl]rand48)$"},
    /* mathematics */
    {.text = "^(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|sqrt|cbrt|hypot|"
             "[fl]*abs|fmin|fmax|fma|fmod|floor|ceil|l*round|trunc|l*rint|nearbyint|copysign|"
             "ldexp|frexp|modf|erfc?|[lt]gamma|nan|nextafter|remainder)[fl]?$"}};

/* The parts of the C++ library that reach files and threads. */
static Pattern reaching_out = {.text = "^_Z.*(fstream|filebuf|filesystem|6thread|__basic_file)"};

static bool is_ordinary(const char *name, const Verdict *solution) {
    for (size_t i = 0; solution && i < solution->imports.count; i++)
        if (str_equal(solution->imports.items[i], name))
            return true;
    for (size_t i = 0; i < COUNT_OF(ordinary); i++)
        if (pattern_find(&ordinary[i], name, NULL))
            return !pattern_find(&reaching_out, name, NULL);
    return false;
}

void mark_flag_imports(LabMark *mark, const Verdict *solution) {
    FOR_EACH (import, mark->verdict->imports) {
        if (!is_ordinary(*import, solution))
            strlist_add(&mark->odd_imports, *import);
    }
    AUTO_FREE char *names = strlist_join(&mark->odd_imports, ", ");
    if (names[0])
        strlist_addf(&mark->notices, "read this file: it imports %.300s, which no lab needs",
                     names);
}
