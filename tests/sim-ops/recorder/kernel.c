/** @file kernel.c
 *  Operands come from memory, so that the assembler cannot work out an answer itself. */
#include "kernel.h"

#include "base/str.h"

#include <stdio.h>

void print_module_head(void) {
    puts(".version 8.1\n.target sm_80\n.address_size 64");
}

static void print_declaration(const char *name, PtxType type) {
    printf(".reg .b%u %s;\n", register_bits(type), name);
    if (type == PTX_PRED)
        printf(".reg .pred %s_p;\n", name);
}

static const char *suffix(PtxType type) {
    return type == PTX_PRED ? "_p" : "";
}

static void print_load(const Operation *operation, unsigned index) {
    const char name[] = {'a', '0' + index, '\0'};
    const PtxType type = operation->sources[index];
    print_declaration(name, type);
    printf("ld.global.b%u %s, [trial+%u];\n", register_bits(type), name, 8 * index);
    if (type == PTX_PRED)
        printf("setp.ne.b16 %s_p, %s, 0;\n", name, name);
}

static void print_instruction(const Experiment *experiment) {
    const Operation *operation = &experiment->operation;
    const unsigned count = operation->source_count - operation->reads_carry;
    const bool has_q = experiment->has_second && !operation->writes_carry;
    if (operation->reads_carry)
        printf("add.cc.u32 flag, a%u, 0xFFFFFFFF;\n", count);
    printf("%s d%s%s", experiment->mnemonic, suffix(operation->result), has_q ? "|q" : "");
    for (unsigned i = 0; i < count; i++)
        if (i == 3 && str_starts_with(experiment->mnemonic, "lop3"))
            printf(", %d", TRUTH_TABLE);
        else
            printf(", a%u%s", i, suffix(operation->sources[i]));
    puts(";");
    if (operation->result == PTX_PRED)
        puts("selp.b16 d, 1, 0, d_p;");
    if (experiment->has_second)
        printf("%s;\nst.global.u32 [trial+%zu], flag;\n",
               has_q ? "selp.u32 flag, 1, 0, q" : "addc.u32 flag, 0, 0", offsetof(Trial, second));
}

static void print_atomic(const Experiment *experiment) {
    const bool shared = str_starts_with(experiment->mnemonic, "atom.shared");
    const char *space = shared ? "shared" : "global";
    const unsigned bits = register_bits(experiment->operation.result);
    puts(".reg .b64 cell;");
    puts(shared ? ".shared .b64 cells[32];\nmov.u64 cell, cells;\nmad.wide.u32 cell, lane, 8, cell;"
                : "mov.b64 cell, trial;");
    printf("st.volatile.%s.b%u [cell], a0;\n", space, bits);
    printf("%s d, [cell], a1%s;\n", experiment->mnemonic,
           experiment->operation.source_count == 3 ? ", a2" : "");
    printf("ld.volatile.%s.b%u d, [cell];\n", space, bits);
}

void print_kernel(const Experiment *experiment, size_t number) {
    const Operation *operation = &experiment->operation;
    printf(".visible .entry trial%zu(.param .u64 trials) {\n", number);
    puts(".reg .b64 trial;\n.reg .b32 lane, index, flag;\n.reg .pred q;\n"
         "mov.u32 lane, %tid.x;\nmov.u32 index, %ctaid.x;\nmad.lo.u32 index, index, 32, lane;\n"
         "ld.param.u64 trial, [trials];\ncvta.to.global.u64 trial, trial;");
    printf("mad.wide.u32 trial, index, %zu, trial;\n", sizeof(Trial));
    print_declaration("d", operation->result);
    for (unsigned i = 0; i < operation->source_count; i++)
        print_load(operation, i);
    if (experiment->atomic)
        print_atomic(experiment);
    else
        print_instruction(experiment);
    printf("st.global.b%u [trial+%zu], d;\nret;\n}\n", register_bits(operation->result),
           offsetof(Trial, result));
}
