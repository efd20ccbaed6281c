/** @file lower.h
 *  What the files that translate PTX statements share. */
#ifndef SIM_EXEC_DECODE_LOWER_H
#define SIM_EXEC_DECODE_LOWER_H

#include "sim/decode/ir.h"
#include "sim/exec/program.h"

/** How one of the function's own variables is kept. */
typedef struct {
    const PtxVariable *variable; /**< Its declaration. */
    Value first_word;            /**< A parameter is registers, numbered on from this one. */
    bool is_in_frame;            /**< A local, or a parameter whose address is taken. */
    uint32_t frame_offset;       /**< Where that is. */
    uint32_t number;             /**< Its local_variable_number(). */
} Storage;

/** What is known of a PTX register from the last statement that wrote it. */
typedef struct {
    const Storage *points_at;  /**< It is %SP or %SPL, and holds this variable's address. */
    bool is_shifted_or_masked; /**< It holds bits on their way into a packed word. */
} RegisterFacts;

/** The state of translating one function. PTX's registers and labels keep their numbers. */
typedef struct {
    Simulator *sim;                /**< Whose program it is. */
    Ir *ir;                        /**< The output. */
    Function *function;            /**< Whose it is. */
    PtxModule *module;             /**< Where that is. */
    PtxBody body;                  /**< The input. */
    const PtxStatement *statement; /**< The statement in hand. */
    Site site;                     /**< Its line. */
    bool is_users;                 /**< That line is the user's own, in a -G build. */
    Site last_users_site;          /**< The latest line of which that was true. */
    bool is_refused;               /**< Something in the statement is not implemented. */
    Value carry;                   /**< The carry flag. */
    RegisterFacts *registers;      /**< For each of PTX's. */
    LIST(Storage) storage;         /**< For each variable. It stops growing before any statement. */
    const DebugVariable *locals;   /**< The named variables in the frame. */
    uint32_t *local_numbers;       /**< The local_variable_number() of each. */
    size_t local_count;            /**< Length of both. */
} Lowering;

/** Whether the statement's mnemonic has @p modifier, or any of several that spaces separate. */
bool has_modifier(const Lowering *state, const char *modifier);

/** Of the statement's modifiers that are among the space-separated @p choices, which choice the one
 *  with this @p index is; -1 if there are not so many. */
int modifier_choice(const Lowering *state, const char *choices, unsigned index);

/** Refuses the statement unless each modifier is a type or among the space-separated @p known. */
void allow_modifiers(Lowering *state, const char *known);

/** The last type in the statement's mnemonic. */
PtxType statement_type(const Lowering *state);

/** The state space that the statement's mnemonic names. */
Space statement_space(const Lowering *state);

/** The statement's operand @p index. If it has none, the statement is refused. */
const PtxOperand *operand_at(Lowering *state, unsigned index);

/** The item @p index of a list; any other operand is a list of one. Past the end, a sink. */
const PtxOperand *item_at(const PtxOperand *operand, unsigned index);

/** Appends a node at the statement's line. The pointer is valid until the next one. */
Node *add_node(Lowering *state, Opcode opcode, const Value *results, unsigned result_count,
               const Value *sources, unsigned source_count);

/** Appends `result = source`. */
void add_move(Lowering *state, Value result, Value source);

/** Appends a PTX operation that only helps to move data, and returns its result. */
Value add_operation(Lowering *state, const char *mnemonic, const Value *sources);

/** Appends one of bit_moves.h on @p a and, if it takes two, @p b; and returns its result. */
Value add_bit_move(Lowering *state, LaneFunction *move, uint32_t variant, Value a, Value b);

/** The value of @p operand as an instruction of @p type reads it. */
Value read_operand(Lowering *state, const PtxOperand *operand, PtxType type);

/** A register for a result of @p type: the operand's own if it fits, or else a new one. */
Value result_register(Lowering *state, const PtxOperand *operand, PtxType type);

/** Makes @p operand hold @p value, of @p type, unless it is that very register. */
void write_operand(Lowering *state, const PtxOperand *operand, PtxType type, Value value);

/** The generic address that @p address means; @p is_shared says that it is in shared space. */
Value read_address(Lowering *state, const PtxOperand *address, bool is_shared);

/** Appends a weak load into, or store of, @p count @p values of @p size bytes each. */
Instr *add_plain_access(Lowering *state, AccessKind kind, Value address, const Value *values,
                        unsigned count, unsigned size);

/** Lays out the function's parameters and locals, and appends what its entry must do. */
void storage_prepare(Lowering *state);

/** How @p variable is kept; NULL for a kernel's parameter and what is not the function's. */
const Storage *storage_of(const Lowering *state, const PtxVariable *variable);

/** The number of registers that hold a parameter. */
unsigned storage_word_count(const Storage *storage);

/** The register @p index of those. */
Value storage_word(const Storage *storage, unsigned index);

/** The number of the named local that holds, or starts at, the byte @p offset of @p storage; or
 *  else the number of the whole. */
uint32_t frame_variable_at(const Lowering *state, const Storage *storage, int64_t offset,
                           bool must_start_there);

/** The address @p offset bytes into @p storage, as a pointer into the local @p variable. */
Value frame_address(Lowering *state, const Storage *storage, int64_t offset, uint32_t variable);

/** The address of @p variable in its own space. */
Value variable_address(Lowering *state, const PtxVariable *variable);

/** The @p size bytes at @p offset of a parameter, of a kernel or of a call. */
Value read_parameter(Lowering *state, const PtxVariable *variable, int64_t offset, unsigned size);

/** Sets those bytes of a call's parameter or of the function's result. */
void write_parameter(Lowering *state, const PtxVariable *variable, int64_t offset, unsigned size,
                     Value value);

/** Translates one kind of statement. */
typedef void StatementLowerer(Lowering *state);

StatementLowerer lower_operation;    /**< Whatever operation_find() knows. */
StatementLowerer lower_move;         /**< mov. */
StatementLowerer lower_cvta;         /**< cvta. */
StatementLowerer lower_isspacep;     /**< isspacep. */
StatementLowerer lower_load;         /**< ld and ldu. */
StatementLowerer lower_store;        /**< st. */
StatementLowerer lower_atomic;       /**< atom and red. */
StatementLowerer lower_alloca;       /**< alloca. */
StatementLowerer lower_fence;        /**< membar and fence. */
StatementLowerer lower_jump;         /**< bra. */
StatementLowerer lower_indexed_jump; /**< brx. */
StatementLowerer lower_call;         /**< call. */
StatementLowerer lower_return;       /**< ret. */
StatementLowerer lower_barrier;      /**< bar and barrier. */
StatementLowerer lower_shuffle;      /**< shfl. */
StatementLowerer lower_vote;         /**< vote. */
StatementLowerer lower_match;        /**< match. */
StatementLowerer lower_reduction;    /**< redux. */
StatementLowerer lower_wmma;         /**< wmma. */
StatementLowerer lower_mma;          /**< mma. */
StatementLowerer lower_ldmatrix;     /**< ldmatrix. */
StatementLowerer lower_movmatrix;    /**< movmatrix. */
StatementLowerer lower_cp_async;     /**< cp.async. */
StatementLowerer lower_mbarrier;     /**< mbarrier. */
StatementLowerer lower_active_mask;  /**< activemask. */

/** Appends @p label. */
void add_label(Lowering *state, uint32_t label);

/** Appends a branch to @p label for the lanes where @p predicate is not @p unless. */
void add_branch(Lowering *state, Value predicate, bool unless, uint32_t label);

#endif
