/** @file lower_matrix.c
 *  Translates wmma, mma, ldmatrix and movmatrix. */
#include <stdio.h>
#include <string.h>

#include "sim/decode/lower/lower.h"
#include "sim/exec/matrix/matrix.h"

#define ELEMENT_WORD(name, spelling, bits) spelling " "
#define TYPE_WORDS ELEMENT_TYPES(ELEMENT_WORD)
#define SHAPE_WORDS \
    "m16n16k16 m32n8k16 m8n32k16 m16n16k8 m8n8k4 m8n8k16 m8n8k32 m16n8k4 m16n8k8 m16n8k16 " \
    "m16n8k32 m16n8k64 "
#define MATRIX_WORDS SHAPE_WORDS TYPE_WORDS "sync aligned row col "

typedef struct {
    unsigned m, n, k;
} Shape;

static Shape shape_of(Lowering *state) {
    Shape shape = {0};
    for (const char *word = state->statement->mnemonic;
         !shape.k && (word = strstr(word + 1, ".m"));)
        sscanf(word, ".m%2un%2uk%2u", &shape.m, &shape.n, &shape.k); // NOLINT(cert-err34-c)
    state->is_refused |= !shape.k;
    return shape;
}

static ElementType type_at(Lowering *state, unsigned index) {
    const int type = modifier_choice(state, TYPE_WORDS, index);
    state->is_refused |= type < 0;
    return type < 0 ? ELEMENT_F16 : (ElementType)type;
}

static bool is_by_columns(const Lowering *state, unsigned index) {
    return modifier_choice(state, "row col", index) == 1;
}

/* The rows of @p count separate products are one below another. */
static Fragment make_fragment(Lowering *state, MatrixOperand operand, ElementType type, Shape shape,
                              unsigned count) {
    const Fragment fragment =
        fragment_make(&state->sim->arena, type, count * (operand == OPERAND_B ? shape.k : shape.m),
                      operand == OPERAND_A ? shape.k : shape.n);
    state->is_refused |= fragment.registers == 0 || fragment.registers > MAX_FRAGMENT_REGISTERS ||
                         fragment.rows * fragment.columns > MAX_ELEMENTS;
    return fragment;
}

static PtxType register_type(const Fragment *fragment) {
    return fragment->bits == 64 ? PTX_B64 : PTX_B32;
}

static void new_registers(Lowering *state, const Fragment *fragment, Value *values) {
    for (unsigned i = 0; i < fragment->registers; i++)
        values[i] = new_register(state->ir, fragment->bits == 64);
}

/* wmma has more registers of halves than it needs, and the later ones repeat the first. */
static Value *read_fragment(Lowering *state, unsigned index, const Fragment *fragment,
                            Value *values) {
    for (unsigned i = 0; i < fragment->registers; i++)
        *values++ =
            read_operand(state, item_at(operand_at(state, index), i), register_type(fragment));
    return values;
}

static void write_fragment(Lowering *state, const Fragment *fragment, const Value *values) {
    const PtxOperand *targets = operand_at(state, 0);
    for (unsigned i = 0; i == 0 || i < targets->item_count; i++)
        write_operand(state, item_at(targets, i), register_type(fragment),
                      values[i % fragment->registers]);
}

static void add_matrix(Lowering *state, Matrix matrix, const Value *results, unsigned result_count,
                       const Value *operands, unsigned operand_count) {
    Value sources[1 + MAX_MATRIX_SOURCES] = {constant_value(ALL_LANES, false)};
    for (unsigned i = 0; i < operand_count; i++)
        sources[1 + i] = operands[i];
    Instr *instr =
        &add_node(state, OP_MATRIX, results, result_count, sources, 1 + operand_count)->instr;
    instr->variant = SYNC_MATRIX;
    instr->matrix = arena_copy(&state->sim->arena, &matrix, sizeof matrix);
    if (matrix.kind != MATRIX_MULTIPLY)
        ordering_extend(&state->function->ordering, REACH_WARP);
}

static void add_move_of(Lowering *state, const char *name, Fragment from, const Value *sources,
                        Fragment to, Value *results) {
    new_registers(state, &to, results);
    add_matrix(state, (Matrix){MATRIX_MOVE, name, from, .d = to}, results, to.registers, sources,
               from.registers);
}

/* wmma.load fragment, [tile], stride; or wmma.store [tile], fragment, stride. */
static void lower_tile(Lowering *state, bool is_store) {
    allow_modifiers(state, MATRIX_WORDS "load store a b c d global shared");
    const char *name = is_store ? "store_matrix_sync" : "load_matrix_sync";
    const MatrixOperand operand = has_modifier(state, "a")   ? OPERAND_A
                                  : has_modifier(state, "b") ? OPERAND_B
                                                             : OPERAND_C;
    Fragment held = make_fragment(state, operand, type_at(state, 0), shape_of(state), 1);
    Fragment stored = make_fragment(state, operand, held.type, shape_of(state), 1);
    if (state->is_refused)
        return;
    fragment_as_operand(&held, operand);
    const Tile tile = fragment_as_tile(&stored, is_by_columns(state, 0));
    const Value place[] = {
        read_address(state, operand_at(state, !is_store), has_modifier(state, "shared")),
        state->statement->operand_count > 2
            ? read_operand(state, operand_at(state, 2), PTX_U32)
            : constant_value(tile.line_bytes * 8 / held.bits, false)};
    const unsigned size = ptx_type_size(register_type(&held)), per_chunk = tile.chunk_bytes / size;
    Value addresses[] = {new_register(state->ir, true), new_register(state->ir, true)};
    Value in_fragment[MAX_FRAGMENT_REGISTERS], in_tile[MAX_FRAGMENT_REGISTERS];
    const unsigned chunks = stored.registers / per_chunk;
    state->is_refused |= chunks > COUNT_OF(addresses);
    if (state->is_refused)
        return;
    add_matrix(state, (Matrix){MATRIX_LOCATE, name, stored, .tile = tile}, addresses, chunks, place,
               2);
    if (is_store) {
        read_fragment(state, 1, &held, in_fragment);
        add_move_of(state, name, held, in_fragment, stored, in_tile);
    } else {
        new_registers(state, &stored, in_tile);
    }
    for (unsigned i = 0; i < chunks; i++)
        add_plain_access(state, is_store ? ACCESS_WRITE : ACCESS_READ, addresses[i],
                         &in_tile[i * per_chunk], per_chunk, size);
    if (is_store) {
        add_matrix(state, (Matrix){MATRIX_MEET, .name = name}, NULL, 0, NULL, 0);
    } else {
        add_move_of(state, name, stored, in_tile, held, in_fragment);
        write_fragment(state, &held, in_fragment);
    }
}

/* The types are those of d, a, b and c; wmma leaves out a's and b's if they are halves. */
static void lower_product(Lowering *state, const char *name) {
    allow_modifiers(state, MATRIX_WORDS "mma satfinite rn");
    const bool names_all = modifier_choice(state, TYPE_WORDS, 2) >= 0;
    const ElementType types[] = {names_all ? type_at(state, 1) : ELEMENT_F16,
                                 names_all ? type_at(state, 2) : ELEMENT_F16,
                                 type_at(state, names_all ? 3 : 1), type_at(state, 0)};
    Matrix matrix = {MATRIX_MULTIPLY, name, .saturates = has_modifier(state, "satfinite"),
                     .count = types[0] == ELEMENT_F16 && has_modifier(state, "m8n8k4") ? 4 : 1};
    state->is_refused |= matrix.saturates && types[3] != ELEMENT_S32;
    Fragment *const fragments[] = {&matrix.a, &matrix.b, &matrix.c, &matrix.d};
    Value sources[MAX_MATRIX_SOURCES], *end = sources, results[MAX_FRAGMENT_REGISTERS];
    for (unsigned i = 0; i < COUNT_OF(fragments); i++) {
        const MatrixOperand operand = i < OPERAND_C ? i : OPERAND_C;
        *fragments[i] = make_fragment(state, operand, types[i], shape_of(state), matrix.count);
        if (state->is_refused)
            return;
        if (matrix.count > 1)
            fragment_as_quad_operand(fragments[i], operand, is_by_columns(state, i));
        else
            fragment_as_operand(fragments[i], operand);
        if (fragments[i] != &matrix.d)
            end = read_fragment(state, 1 + i, fragments[i], end);
    }
    new_registers(state, &matrix.d, results);
    add_matrix(state, matrix, results, matrix.d.registers, sources, end - sources);
    write_fragment(state, &matrix.d, results);
}

void lower_wmma(Lowering *state) {
    if (has_modifier(state, "mma"))
        lower_product(state, "mma_sync");
    else
        lower_tile(state, has_modifier(state, "store"));
}

void lower_mma(Lowering *state) {
    lower_product(state, "mma.sync");
}

static Fragment make_squares(Lowering *state, unsigned count, bool is_transposed) {
    Fragment squares = fragment_make(&state->sim->arena, ELEMENT_F16, 8 * count, 8);
    fragment_as_squares(&squares, is_transposed);
    return squares;
}

/* Eight lanes give the rows of each matrix, and the addresses of any others mean nothing. */
void lower_ldmatrix(Lowering *state) {
    allow_modifiers(state, "sync aligned m8n8 x1 x2 x4 trans shared");
    const unsigned count = has_modifier(state, "x4") ? 4 : 1 + has_modifier(state, "x2");
    const Fragment squares = make_squares(state, count, has_modifier(state, "trans"));
    Fragment rows = squares;
    fragment_as_rows(&state->sim->arena, &rows);
    Value in_rows[MAX_VECTOR], results[MAX_VECTOR];
    new_registers(state, &rows, in_rows);
    const Value address = read_address(state, operand_at(state, 1), has_modifier(state, "shared"));
    add_matrix(state, (Matrix){MATRIX_MEET, .name = "ldmatrix"}, NULL, 0, NULL, 0);
    const uint32_t loaded = state->ir->label_count++;
    const Value lane = {BANK_THREAD, false, THREAD_LANE_ID * REGISTER_BYTES};
    if (squares.rows < WARP_SIZE)
        add_branch(state,
                   add_operation(state, "setp.ge.u32",
                                 (Value[]){lane, constant_value(squares.rows, false)}),
                   false, loaded);
    add_plain_access(state, ACCESS_READ, address, in_rows, rows.registers, sizeof(uint32_t));
    add_label(state, loaded);
    add_move_of(state, "ldmatrix", rows, in_rows, squares, results);
    write_fragment(state, &squares, results);
}

void lower_movmatrix(Lowering *state) {
    allow_modifiers(state, "sync aligned m8n8 trans");
    const Fragment turned = make_squares(state, 1, true);
    Value source = read_operand(state, operand_at(state, 1), PTX_B32), result;
    add_move_of(state, "movmatrix", make_squares(state, 1, false), &source, turned, &result);
    write_fragment(state, &turned, &result);
}
