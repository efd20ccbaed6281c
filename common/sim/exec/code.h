/** @file code.h
 *  Decoded functions, in the form that warps run. */
#ifndef SIM_EXEC_CODE_H
#define SIM_EXEC_CODE_H

#include "sim/exec/events.h"
#include "sim/exec/ops/operation.h"

/** The bytes of a register with 32-bit lanes. One with 64-bit lanes takes two such. */
enum { REGISTER_BYTES = WARP_SIZE * 4, MAX_VECTOR = 4 };

/** Where registers are kept. Constants and special registers are laid out as registers too, so
 *  that an operation need not care what its operands are. Only a frame's are written. */
typedef enum { BANK_FRAME, BANK_CONSTANT, BANK_LAUNCH, BANK_BLOCK, BANK_THREAD, BANK_COUNT } Bank;

/** The registers of BANK_LAUNCH. The kernel's arguments follow them. */
enum {
    LAUNCH_NTID = 0,
    LAUNCH_NCTAID = 3,
    LAUNCH_WORKSPACE_HIGH = 6,
    LAUNCH_WORKSPACE_LOW,
    LAUNCH_DYNAMIC_SHARED,
    LAUNCH_TOTAL_SHARED,
    LAUNCH_GRID_ID,
    LAUNCH_REGISTERS
};

/** The registers of BANK_BLOCK. */
enum { BLOCK_CTAID = 0, BLOCK_SMID = 3, BLOCK_REGISTERS };

/** The registers of BANK_THREAD. */
enum {
    THREAD_TID = 0,
    THREAD_WARP_ID = 3,
    THREAD_LANE_ID,
    THREAD_LANES_EQ,
    THREAD_LANES_LT,
    THREAD_LANES_LE,
    THREAD_LANES_GT,
    THREAD_LANES_GE,
    THREAD_REGISTERS
};

/** A register of any bank. */
typedef struct {
    uint32_t offset; /**< Bytes into the bank. */
    uint8_t bank;    /**< A Bank. */
    bool is_wide;    /**< Its lanes have 64 bits. */
} Operand;

/** What an instruction does. From OP_JUMP on, other lanes of the warp may run before the next. */
typedef enum {
    OP_COMPUTE,       /**< Instr::compute gives the result. */
    OP_LOAD,          /**< Sources: the address. */
    OP_STORE,         /**< Sources: the address, then the values. */
    OP_ATOMIC,        /**< Sources: the address and operands. Variant: it only exchanges. */
    OP_LOAD_FRAME,    /**< A load at a fixed place among the frame's locals. */
    OP_STORE_FRAME,   /**< Such a store. Sources: the values. */
    OP_LOCAL_ADDRESS, /**< The address of such a place; the variant numbers its variable. */
    OP_ALLOCA,        /**< Adds as many bytes as its source to the frame, aligned to the variant. */
    OP_UNDEFINED,     /**< Gives a variable that nothing has assigned. */
    OP_CLOCK,         /**< Gives the time. */
    OP_ACTIVE_MASK,   /**< Gives the lanes that run together. */
    OP_FENCE,         /**< Instr::mode says what it orders. */
    OP_COPY_GROUP,    /**< Commits or waits for asynchronous copies; see access/async.h. */
    OP_MBARRIER,      /**< Likewise. */
    OP_PROBE,         /**< Tells the debugger where the lanes are, or gives it its source. */
    OP_JUMP,          /**< Goes to Instr::target. */
    OP_BRANCH,        /**< Goes there where the source differs from the variant. */
    OP_CALL,          /**< Calls Instr::callee, or else the address that is its last source. */
    OP_RETURN,        /**< Sources: the words of the result. */
    OP_EXIT,          /**< Ends the thread. */
    OP_BARRIER,       /**< Sources: its number, its thread count or 0, a predicate. */
    OP_WARP_SYNC,     /**< Sources: the mask, then up to three operands. */
    OP_MATRIX,        /**< A warp sync with any number of operands; see matrix/matrix.h. */
    OP_TRAP,          /**< Ends the launch. */
    OP_UNSUPPORTED,   /**< Ends the launch, naming Instr::text. */
    OP_LABEL          /**< Only while decoding. */
} Opcode;

/** The variants of OP_BARRIER. */
typedef enum { BARRIER_SYNC, BARRIER_ARRIVE, BARRIER_COUNT, BARRIER_AND, BARRIER_OR } BarrierKind;

/** The variants of OP_WARP_SYNC. */
typedef enum {
    SYNC_ONLY,
    SHUFFLE_UP,
    SHUFFLE_DOWN,
    SHUFFLE_XOR,
    SHUFFLE_INDEX,
    VOTE_ALL,
    VOTE_ANY,
    VOTE_UNIFORM,
    VOTE_BALLOT,
    MATCH_ANY,
    MATCH_ALL,
    REDUCE_ADD,
    REDUCE_AND,
    REDUCE_OR,
    REDUCE_XOR,
    REDUCE_MIN,
    REDUCE_MAX,
    REDUCE_MIN_SIGNED,
    REDUCE_MAX_SIGNED,
    SYNC_MATRIX /**< The variant of every OP_MATRIX. */
} WarpSyncKind;

/** Whether the idle lanes of a result must be kept. */
typedef enum {
    WRITE_FREELY,  /**< No: the value dies before other lanes can run. */
    WRITE_MASKED,  /**< Yes, if the warp has diverged. */
    WRITE_VIA_COPY /**< Likewise, and the result is also a source. */
} WriteMode;

/** What an operation does with undefined operands. */
typedef enum {
    TAINT_COMPUTES, /**< It depends on them. */
    TAINT_COPIES,   /**< It only moves their bits. */
    TAINT_MERGES,   /**< It packs two into one, which is undefined only if both are. */
    TAINT_AND,      /**< One operand that is zero decides it, whatever the other is. */
    TAINT_OR,       /**< One true predicate does.  */
    TAINT_SELECTS   /**< It picks one of two by the third. */
} TaintRule;

/** The operations that sim/lockstep can do for a whole block at once. */
typedef enum {
    SHORTCUT_NONE,           /**< Any other. */
    SHORTCUT_COPY,           /**< It copies a value. */
    SHORTCUT_SELECT,         /**< It picks one of two values by the third. */
    SHORTCUT_RESIZE,         /**< It converts an integer between 32 and 64 bits. */
    SHORTCUT_ADD,            /**< It adds two integers. */
    SHORTCUT_SUBTRACT,       /**< It subtracts the second from the first. */
    SHORTCUT_MULTIPLY,       /**< It multiplies two, and adds the third if there is one. */
    SHORTCUT_SHIFT,          /**< It shifts the first to the left. */
    SHORTCUT_COMPARE,        /**< It compares two. */
    SHORTCUT_FLOAT_ADD,      /**< It adds two f32 values, rounding to nearest. */
    SHORTCUT_FLOAT_SUBTRACT, /**< It subtracts, likewise. */
    SHORTCUT_FLOAT_MULTIPLY, /**< It multiplies, likewise. */
    SHORTCUT_FLOAT_FUSED     /**< It multiplies and adds, and rounds once. */
} ShortcutKind;

/** One of those, with what else is needed to do it. */
typedef struct {
    uint8_t kind;      /**< A ShortcutKind. */
    uint8_t relations; /**< For a comparison: each Relation that makes it true. */
    bool is_signed;    /**< Its operands are. */
} Shortcut;

/** One instruction. The fields that an OP_COMPUTE needs come first, to share a cache line. */
typedef struct Instr {
    uint8_t opcode;           /**< An Opcode. */
    uint8_t write_mode;       /**< A WriteMode. */
    uint8_t taint_rule;       /**< A TaintRule. */
    bool is_users : 1;        /**< The user's own line, in a build that keeps its meaning. */
    bool can_produce_nan : 1; /**< Its result is checked for NaN; Instr::text is its mnemonic. */
    uint32_t variant;         /**< Depends on the opcode. */
    LaneFunction *compute;    /**< For OP_COMPUTE. */
    Operand sources[1 + MAX_VECTOR]; /**< What it reads. */
    Operand results[MAX_VECTOR];     /**< What it writes. */
    uint16_t source_count;           /**< Of sources, or of the call operands. */
    uint16_t result_count;           /**< Of results, likewise. */
    Site site;                       /**< Within its function. */
    AccessMode mode;                 /**< For an access. */
    uint8_t element_size;            /**< For an access: the bytes of one register's value. */
    Shortcut shortcut;               /**< For OP_COMPUTE. */
    int64_t displacement;            /**< For an access: added to its address. */
    union {
        const Operand *call_operands;  /**< For a call, return or matrix: sources, then results. */
        AtomicFunction *shared_update; /**< For an atomic on shared memory. */
    };
    union {
        const struct Instr *target;  /**< For a jump or a branch. */
        Function *callee;            /**< For a call. */
        const struct Probe *probe;   /**< For a probe. */
        const struct Matrix *matrix; /**< For OP_MATRIX. */
        AtomicFunction *update;      /**< For an atomic. */
        const char *text;            /**< What is unsupported, or the undefined variable's name. */
    };
} Instr;

/** A part of a kernel's arguments that BANK_LAUNCH holds in every lane. */
typedef struct {
    uint32_t argument_offset; /**< Where it is among the packed arguments. */
    uint32_t size;            /**< Its bytes. */
    Operand operand;          /**< Where it goes. */
} ArgumentLoad;

/** The device functions that CUDA itself provides. */
typedef enum {
    NOT_BUILT_IN,
    BUILT_IN_PRINTF,
    BUILT_IN_MALLOC,
    BUILT_IN_FREE,
    BUILT_IN_ASSERT
} BuiltIn;

/** A list of the numbers that shared_variable_number() gives. */
typedef LIST(uint32_t) SharedNumbers;

/** A function, decoded when a kernel that can reach it is first launched. */
struct Function {
    const char *symbol;                /**< Its mangled name. */
    Module *module;                    /**< Where it is defined; NULL if nowhere. */
    const PtxFunction *ptx;            /**< Its declaration there. */
    BuiltIn built_in;                  /**< Or which of CUDA's it is. */
    uint32_t number;                   /**< Counts the program's functions from 0. */
    uint64_t address;                  /**< 0 until its address is taken. */
    bool is_decoding;                  /**< Guards against inlining a recursion. */
    const Instr *code;                 /**< NULL until it is decoded. */
    uint32_t code_length;              /**< Its instructions. */
    struct Ir *inlinable;              /**< Its body, if callers should copy it. */
    const Operand *parameters;         /**< The words of its parameters. */
    uint32_t parameter_count;          /**< Length of parameters. */
    uint32_t register_bytes;           /**< The size of its frame's bank. */
    uint32_t local_bytes;              /**< The size of its locals. */
    uint32_t local_alignment;          /**< Their alignment. */
    uint32_t gpu_registers;            /**< In an optimized build; 0 if not known. */
    uint32_t gpu_stack_bytes;          /**< Its stack frame there, likewise. */
    AxisUse axes[3];                   /**< Its own use of the launch's axes. */
    bool can_signal;                   /**< It has an atomic or a volatile store. */
    OrderingFacts ordering;            /**< What it does itself, without its callees. */
    bool reaches_atomic;               /**< It, or a function that it calls, has an atomic. */
    bool reaches_swap;                 /**< Likewise, a compare-and-swap. */
    bool calls_indirectly;             /**< It has a call through a pointer. */
    bool is_users;                     /**< It is in the user's own files, in a -G build. */
    LIST(Function *) callees;          /**< What it calls by name. */
    LIST(const Instr *) loop_tests;    /**< Comparisons that may end its loops. */
    SharedNumbers shared;              /**< The shared variables that it names. */
    LIST(ArgumentLoad) argument_loads; /**< For a kernel. */
    uint32_t launch_bank_bytes;        /**< For a kernel: the size of BANK_LAUNCH. */
    KernelFacts facts;                 /**< For a kernel, once asked for. */
    SharedNumbers all_shared;          /**< For a kernel: those of all that it can reach. */
    const Function *reached_from;      /**< The kernel whose reach was last found to hold it. */
};

#endif
