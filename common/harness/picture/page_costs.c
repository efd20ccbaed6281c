/** @file page_costs.c
 *  Picks the accesses that are worth a picture. */
#include "base/path.h"
#include "harness/picture/page.h"
#include "harness/picture/pictures.h"

enum { MOST_KERNELS_SHOWN = 3 };

static long long sum_of(const json_t *line, const char *one, const char *other) {
    const json_t *counters = json_object_get(line, "counters");
    return number_field(counters, one) + number_field(counters, other);
}

static long long sectors_of(const json_t *line) {
    return sum_of(line, "global_load_sectors", "global_store_sectors");
}

static long long conflicts_of(const json_t *line) {
    return number_field(json_object_get(line, "counters"), "bank_conflicts");
}

static const json_t *costliest_line(const json_t *kernel, const char *key,
                                    long long (*cost)(const json_t *)) {
    const json_t *lines = json_object_get(kernel, "lines"), *line, *worst = NULL;
    size_t i;
    json_array_foreach(lines, i, line) {
        if (json_object_get(line, key) && (!worst || cost(line) > cost(worst)))
            worst = line;
    }
    return worst;
}

static void add_figure(StrBuf *out, const json_t *line, const char *key, Picture *draw,
                       const char *cost) {
    strbuf_add(out, "<figure>");
    html_add_element(out, "figcaption", "%s:%lld, in all: %s", path_name(text_field(line, "file")),
                     number_field(line, "line"), cost);
    draw(out, json_object_get(line, key));
    strbuf_add(out, "</figure>\n");
}

static void add_kernel(StrBuf *out, const json_t *kernel) {
    const json_t *global = costliest_line(kernel, "worst_global_access", sectors_of);
    const json_t *shared = costliest_line(kernel, "worst_shared_access", conflicts_of);
    if (!global && !shared)
        return;
    strbuf_add(out, "<section>");
    html_add_element(out, "h2", "The costliest accesses of '%s'", text_field(kernel, "name"));
    if (global) {
        AUTO_FREE char *cost =
            str_format("%lld sectors for %lld requests to global memory", sectors_of(global),
                       sum_of(global, "global_load_requests", "global_store_requests"));
        add_figure(out, global, "worst_global_access", draw_sectors, cost);
    }
    if (shared) {
        AUTO_FREE char *cost = str_format(
            "%lld bank conflicts in %lld requests to shared memory", conflicts_of(shared),
            number_field(json_object_get(shared, "counters"), "shared_requests"));
        add_figure(out, shared, "worst_shared_access", draw_banks, cost);
    }
    strbuf_add(out, "</section>\n");
}

/* Turns of the memory system for each request: 1 at best for shared memory, about 4 for global. */
static double wastefulness(const json_t *kernel) {
    const double requests = (double)sum_of(kernel, "global_load_requests", "global_store_requests");
    const double shared =
        (double)number_field(json_object_get(kernel, "counters"), "shared_requests");
    return (double)sectors_of(kernel) / (4 * requests + 1) +
           (double)conflicts_of(kernel) / (shared + 1);
}

void explanation_add_costs(StrBuf *out, const Explanation *explanation) {
    json_auto_t *rest = json_copy(json_object_get(explanation->counters, "kernels"));
    for (int shown = 0; shown < MOST_KERNELS_SHOWN && json_array_size(rest) > 0; shown++) {
        size_t worst = 0;
        for (size_t i = 1; i < json_array_size(rest); i++)
            if (wastefulness(json_array_get(rest, i)) > wastefulness(json_array_get(rest, worst)))
                worst = i;
        add_kernel(out, json_array_get(rest, worst));
        json_array_remove(rest, worst);
    }
}
