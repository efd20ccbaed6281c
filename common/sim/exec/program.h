/** @file program.h
 *  The device code of all modules, and its symbols as the decoder and the executor resolve them. */
#ifndef SIM_EXEC_PROGRAM_H
#define SIM_EXEC_PROGRAM_H

#include "sim/exec/code.h"

/** A shared variable. Every `extern __shared__` array has a number of its own, for its name's
 *  sake, but the same address. */
typedef struct {
    const PtxVariable *variable; /**< Its declaration. */
    PtxModule *module;           /**< Where that is. */
    uint32_t address;            /**< In shared space. */
} SharedVariable;

/** What CUDA keeps of each block's shared memory from 8.0 on. Cooperative groups use it. */
extern const PtxVariable RESERVED_SHARED;

/** A range of a frame's locals: one variable, or all of them where they have no names. */
typedef struct {
    uint32_t offset;            /**< From the start of the frame. */
    uint32_t size;              /**< In bytes. */
    const DebugVariable *debug; /**< Its name and type, or NULL. */
} LocalVariable;

/** A moment of the run, from 1. See sim/debug/debugger.h. */
typedef unsigned __int128 Tick;

/** The debugger's time. */
typedef struct {
    Tick now;         /**< The present tick. */
    Tick quiet_until; /**< Before this one, only watched places are announced. */
} ProbeClock;

/** The tick after @p tick. The numbers between two ticks are left for findings. */
static inline Tick probe_next_tick(Tick tick) {
    return (tick | UINT16_MAX) + 1;
}

/** Moves @p clock on by a tick, and returns true, if that tick is a quiet one. */
static inline bool probe_clock_passes(ProbeClock *clock) {
    const Tick next = probe_next_tick(clock->now);
    if (next >= clock->quiet_until)
        return false;
    clock->now = next;
    return true;
}

/** What a probe marks. Those at one position run in this order. */
typedef enum {
    PROBE_ENTRY, /**< A call has just begun. */
    PROBE_VALUE, /**< A variable has a new value. */
    PROBE_PLACE  /**< A thread can stop here. */
} ProbeKind;

/** An OP_PROBE that the debugger wants in a function. */
typedef struct Probe {
    ProbeKind kind;    /**< What it marks. */
    uint32_t position; /**< Twice the number of a PTX statement: before it. One more: after it. */
    uint32_t source;   /**< 1 + the PTX register that it reads, or 0. */
    uint32_t kept;     /**< A value's number; at an entry, how many the function has. */
    bool is_watched;   /**< The debugger may want to stop at it. */
    ProbeClock *clock; /**< For a place. */
} Probe;

/** The probes of one function, by position. */
typedef LIST(const Probe *) Probes;

/** The sizes of BANK_CONSTANT and of a kernel's packed arguments. */
enum { CONSTANT_BANK_BYTES = 256 << 20, MAX_ARGUMENT_BYTES = 32 * 1024 };

/** The device code of one simulator. Functions and variables are added when first needed. */
typedef struct Program {
    Simulator *sim;                        /**< Its owner. */
    LIST(Module *) modules;                /**< In order of addition. */
    LIST(Function *) functions;            /**< By Function::number. */
    LIST(Function *) pointed_at;           /**< Those whose addresses have been taken. */
    LIST(struct ModuleVariable) variables; /**< In global and constant memory. */
    LIST(SharedVariable) shared;           /**< By the number that their addresses carry. */
    LIST(LocalVariable) locals;            /**< Likewise, from 1. */
    Object *arguments;                     /**< The running kernel's packed arguments. */
    uint8_t *constants;                    /**< BANK_CONSTANT, which all functions share. */
    uint32_t constant_bytes;               /**< How much of it is in use. */
    Map constant_places;                   /**< Where each value is in it. */
    Map operations;                        /**< The operations found so far, by mnemonic. */
    const char *resources; /**< Lines of "SYMBOL REGISTERS FRAME_BYTES" for a GPU, or NULL. */
    uint64_t stack_limit;  /**< cudaLimitStackSize. */
    /** The variable whose placeholder in host memory holds an address, or NULL. Optional. */
    const Object *(*variable_at_host_address)(uint64_t address);
    Map probes; /**< From a PtxFunction's address to its Probes. Empty without the debugger. */
    const char *unsupported; /**< What it needs that is not simulated, or NULL. */
    Site unsupported_at;     /**< Where it needs that; 0 if nowhere in particular. */
} Program;

/** The device code of one object file. */
struct Module {
    Simulator *sim;   /**< Its owner. */
    const char *text; /**< Its PTX. */
    size_t size;      /**< The length of that. */
    PtxModule *ptx;   /**< What module_ptx() gives. */
    Map functions;    /**< By symbol. */
    Map variables;    /**< By symbol. */
};

/** An empty program that lives in the arena of @p sim. */
Program *program_create(Simulator *sim);

/** Frees what @p program holds outside that arena. */
void program_release(Program *program);

/** Sets Program::unsupported, unless it is set. The caller goes on with any harmless value, and
 *  from then on every launch ends with LAUNCH_UNSUPPORTED. */
void program_refuse(Program *program, Site site, const char *format, ...) PRINTF_LIKE(3);

/** The parsed form of @p module; NULL if it cannot be read. */
PtxModule *module_ptx(Module *module);

/** The function that @p symbol means in @p module. One that nothing defines has no module. */
Function *program_function(Module *module, const char *symbol);

/** The address of the variable or function that @p symbol means in @p module; 0 if none. */
uint64_t program_address(Module *module, const char *symbol);

/** The probes that @p function is to be decoded with, or NULL. */
static inline const Probes *program_probes(const Program *program, const PtxFunction *function) {
    const uintptr_t key = (uintptr_t)function;
    return map_get(&program->probes, &key, sizeof key);
}

/** The function at @p address, or NULL. */
Function *program_function_at(Program *program, uint64_t address);

/** The number of @p variable. */
uint32_t shared_variable_number(Program *program, PtxModule *module, const PtxVariable *variable);

/** The shared variable with this number. */
SharedVariable shared_variable(Program *program, uint32_t number);

/** A new number for @p variable; 0, which stands for the whole stack, if they have run out. */
uint32_t local_variable_number(Program *program, LocalVariable variable);

/** The local variable with this number, or NULL. */
const LocalVariable *local_variable(Program *program, uint32_t number);

/** Where the parameter @p index of @p kernel is among its packed arguments. */
uint32_t argument_offset(Program *program, const PtxFunction *kernel, uint32_t index);

/** Fills in the code of a defined @p function, unless that is done or under way. What cannot be
 *  simulated becomes an instruction that says so if it is ever reached. */
void decode_function(Function *function);

/** Frees what decoding has added to @p function. */
void decode_release(Function *function);

#endif
