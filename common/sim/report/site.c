/** @file site.c
 *  Sites form a tree of frames, each pointing at its caller. A host's stack starts as one node of
 *  return addresses, and is given ordinary frames when somebody first looks into it. */
#include "sim/report/site.h"

#include <execinfo.h>
#include <stdlib.h>
#include <string.h>

#include "sim/report/files.h"
#include "sim/report/host_lines.h"
#include "sim/support/map.h"

enum { DEEPEST_HOST_STACK = 96 };

typedef struct {
    Site caller;
    uint32_t line;
    const SourceFile *file; /* NULL in a host's stack */
    Site blamed;            /* the innermost frame of the user's from here outwards, or 0 */
    bool is_blame_known;
    void *const *addresses; /* of a host's stack, until it is looked up */
    uint32_t address_count;
    Site looked_up; /* its frames, from then on */
} Node;

static Arena arena;
static LIST(Node) nodes;
static Map frames, joins, host_stacks;

/* The maps hold sites in place of pointers. */
static void *as_value(Site site) {
    return (void *)(uintptr_t)site; /* NOLINT(performance-no-int-to-ptr) */
}

static Site as_site(const void *value) {
    return (Site)(uintptr_t)value;
}

/** Valid until the next node is added. */
static Node *node_of(Site site) {
    return &nodes.items[site - 1];
}

static Site add_node(Node node) {
    LIST_PUSH(nodes, node);
    return (Site)nodes.count;
}

static Site push_frame(Site caller, const SourceFile *file, uint32_t line) {
    uint64_t key[] = {(uint64_t)caller << 32 | line, (uintptr_t)file};
    void **known = map_slot(&frames, key, sizeof key);
    if (!*known)
        *known = as_value(add_node((Node){.caller = caller, .line = line, .file = file}));
    return as_site(*known);
}

Site site_push(Site caller, const char *file, uint32_t line) {
    return file && line ? push_frame(caller, source_file(file), line) : caller;
}

/** addr2line misnames some inlined functions, so the file counts as much as the name. */
static bool is_launch_stub(const HostFrame *frame) {
    return strstr(frame->function, "__device_stub") || strstr(frame->file, ".cudafe1.stub.");
}

/** nvcc turns a kernel's definition into a host function that calls a stub, so the launch is two
 *  frames out. The kit compiles without tail calls, which would remove the frame between. */
static Site look_up_host_stack(void *const *addresses, uint32_t count) {
    LIST(HostFrame) kept = {0};
    bool calls_stub = false;
    for (uint32_t i = 0; i < count; i++) {
        for (const HostFrame *frame = host_lines_find(addresses[i]); frame; frame = frame->outer) {
            if (!calls_stub && !is_launch_stub(frame))
                LIST_PUSH(kept, *frame);
            calls_stub = is_launch_stub(frame);
        }
    }
    Site site = 0;
    for (size_t i = kept.count; i-- > 0;)
        site = site_push(site, kept.items[i].file, kept.items[i].line);
    free(kept.items);
    return site;
}

/** The node of the innermost frame of @p site, or 0. */
static Site innermost(Site site) {
    if (site == 0 || node_of(site)->file)
        return site;
    if (node_of(site)->addresses) {
        Site found = look_up_host_stack(node_of(site)->addresses, node_of(site)->address_count);
        node_of(site)->looked_up = found;
        node_of(site)->addresses = NULL;
    }
    return node_of(site)->looked_up;
}

Site site_join(Site outer, Site inner) {
    if (outer == 0 || inner == 0)
        return outer ? outer : inner;
    Site key[] = {outer, inner};
    Site joined = as_site(map_get(&joins, key, sizeof key));
    if (joined == 0) {
        Site top = innermost(inner);
        if (top == 0)
            return outer;
        Node frame = *node_of(top);
        joined = push_frame(site_join(outer, frame.caller), frame.file, frame.line);
        *map_slot(&joins, key, sizeof key) = as_value(joined);
    }
    return joined;
}

static Site intern_host_stack(void *const *addresses, int count) {
    if (count <= 0)
        return 0;
    size_t size = (size_t)count * sizeof *addresses;
    void **known = map_slot(&host_stacks, addresses, size);
    if (!*known) {
        for (int i = 0; i < count; i++)
            host_lines_expect(addresses[i]);
        *known = as_value(add_node((Node){.addresses = arena_copy(&arena, addresses, size),
                                          .address_count = (uint32_t)count}));
    }
    return as_site(*known);
}

/** Where @p address is on a stack; @p count if it is not. */
static int position_of(void *const *stack, int count, const void *address) {
    int position = 0;
    while (position < count && stack[position] != address)
        position++;
    return position;
}

Site site_of_host_call(void) {
    void *stack[DEEPEST_HOST_STACK];
    int count = backtrace(stack, DEEPEST_HOST_STACK);
    int first = position_of(stack, count, __builtin_return_address(0));
    return intern_host_stack(stack + first, count - first);
}

Site site_of_host_fault(const void *program_counter) {
    void *stack[DEEPEST_HOST_STACK + 1];
    int count = backtrace(stack, DEEPEST_HOST_STACK);
    int first = position_of(stack, count, program_counter);
    /* Unlike a return address, this one is not past the instruction that it stands for. */
    stack[first] = (char *)program_counter + 1;
    return intern_host_stack(stack + first, first < count ? count - first : 1);
}

static Site innermost_user_frame(Site site) {
    if (site == 0)
        return 0;
    if (!node_of(site)->is_blame_known) {
        Site frame = innermost(site);
        while (frame && !node_of(frame)->file->is_users)
            frame = innermost(node_of(frame)->caller);
        node_of(site)->blamed = frame;
        node_of(site)->is_blame_known = true;
    }
    return node_of(site)->blamed;
}

SourceLine site_blame(Site site) {
    Site frame = innermost_user_frame(site);
    if (frame == 0)
        frame = innermost(site);
    return frame ? (SourceLine){node_of(frame)->file->path, node_of(frame)->line} : (SourceLine){0};
}

Site site_blamed_caller(Site site) {
    Site frame = innermost_user_frame(site);
    Site caller = frame ? node_of(frame)->caller : 0;
    return site_has_user_frame(caller) ? caller : 0;
}

bool site_is_users(Site site) {
    Site frame = innermost(site);
    return frame && node_of(frame)->file->is_users;
}

bool site_has_user_frame(Site site) {
    return innermost_user_frame(site) != 0;
}
