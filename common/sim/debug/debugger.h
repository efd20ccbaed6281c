/** @file debugger.h
 *  The debugger's state. It runs inside the program, as an observer that waits for commands.
 *
 *  Time is a count of ticks: places passed, accesses made and copies. The simulator is
 *  deterministic, so a tick names the same moment in every run. Findings take numbers between
 *  those, and blocks and launches start at round numbers. So a replay keeps the same time if it has
 *  no checkers, skips blocks, or leaves a launch to sim/lockstep, which has no ticks.
 *
 *  To go back, a copy of the process that was forked earlier runs forward to the wanted tick, and
 *  takes over. What the user has set up is therefore in the Session, which all processes share. */
#ifndef SIM_DEBUG_DEBUGGER_H
#define SIM_DEBUG_DEBUGGER_H

#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/resource.h>

#include "sim/debug/state/source_map.h"
#include "sim/exec/machine.h"

/** A Tick has the number of the launch in its top 32 bits, and that of the block in the next. */
enum { BLOCK_SHIFT = 64, LAUNCH_SHIFT = 96 };

/** Later than every tick. */
#define END_OF_TIME (~(Tick)0)

/** The lengths of the Session's lists and texts. */
enum { MOST_BREAKPOINTS = 64, MOST_CHECKPOINTS = 8, MOST_INPUTS = 40, SHORT_TEXT = 240 };

/** One thread of one launch. */
typedef struct {
    WorkId work;     /**< 0 for no thread. */
    uint32_t block;  /**< Its block's index in the grid. */
    uint32_t thread; /**< Its index in the block. */
} ThreadId;

/** Some bytes of global or shared memory. */
typedef struct {
    uint64_t address;      /**< The first. */
    uint64_t size;         /**< How many. */
    ThreadId owner;        /**< For shared memory: a thread of the block that has it. */
    const DebugType *type; /**< NULL if it is not known. */
    char name[SHORT_TEXT]; /**< What the user calls them. */
} Element;

/** A breakpoint, a watchpoint or a display. */
typedef struct {
    enum { POINT_BREAK, POINT_TEMPORARY, POINT_WATCH, POINT_DISPLAY } kind; /**< Which. */
    int number;                    /**< What the user calls it. */
    int hits;                      /**< How often it has stopped the program. */
    SourceLine line;               /**< For a breakpoint. */
    const char *function;          /**< For a breakpoint on a function, or else NULL. */
    Element element;               /**< For a watchpoint. */
    struct Expression *expression; /**< The condition or what is displayed; may be NULL. */
    const char *text;              /**< That, as it was typed. */
    char format;                   /**< For a display. */
} Point;

/** What the program is run for. Only the first five also stop at breakpoints and findings. */
typedef enum {
    GOAL_CONTINUE,
    GOAL_STEP,   /**< The thread's next line. */
    GOAL_NEXT,   /**< The same, but not in a function that it calls. */
    GOAL_FINISH, /**< The thread leaves its function. */
    GOAL_UNTIL,  /**< The thread reaches a line, or leaves its function. */
    GOAL_THREAD, /**< The thread is at a line. */
    GOAL_ACCESS, /**< The thread touches an element. */
    GOAL_WRITE   /**< Anything writes an element. */
} GoalKind;

/** A goal, with what it is about. */
typedef struct {
    GoalKind kind;   /**< What is wanted. */
    ThreadId thread; /**< For whom; if for none, a step ends at any thread's next line. */
    unsigned depth;  /**< How many functions the thread was in. */
    SourceLine line; /**< Where it was, or is to be. */
    uint32_t past;   /**< For GOAL_NEXT: if not 0, only a later Mark::statement will do. */
    bool must_write; /**< For GOAL_ACCESS. */
    Element element; /**< For the last two kinds. */
} Goal;

/** Why the program stops. */
typedef enum {
    STOP_NONE,
    STOP_GOAL,
    STOP_BREAKPOINT,
    STOP_WATCHPOINT,
    STOP_FINDING,
    STOP_INTERRUPT,
    STOP_START /**< There is no earlier tick. */
} StopReason;

/** A moment at which the program stops. */
typedef struct {
    StopReason reason;       /**< Why. */
    Tick tick;               /**< When. */
    Tick block_began;        /**< A tick before the thread's block started. */
    ThreadId thread;         /**< Who gets the focus. */
    int point;               /**< The number of the breakpoint or watchpoint. */
    char what[SHORT_TEXT];   /**< The element written, or a condition's error. */
    char before[SHORT_TEXT]; /**< The element's old value. */
    char after[SHORT_TEXT];  /**< Its new value. */
} Stop;

/** What the process that runs is doing. */
typedef enum {
    MODE_LIVE,   /**< It runs until its goal. */
    MODE_TRAVEL, /**< It runs until Session::found. */
    MODE_FIRST,  /**< It puts the first stop after Session::after into found, and ends. */
    MODE_LAST,   /**< The same with the last stop before Session::before. */
    MODE_TRACE   /**< It says how the write at found came about, and ends. */
} RunMode;

/** Some blocks of a launch that sim/lockstep has proved independent. `origin` runs only those. */
typedef struct {
    WorkId work;    /**< 0 for none. */
    uint32_t first; /**< The first block. */
    Tick end;       /**< When the last is over; 0 if that is not known yet. */
} Slice;

/** A value that `origin` has listed, and can follow. */
typedef struct {
    Element element; /**< Where it was. */
    Tick read_at;    /**< When it was read. */
    Slice slice;     /**< The block that read it, if that can run alone. */
} Input;

/** What all of the debugger's processes share. It may point only into itself, or at what was made
 *  before the program started. */
typedef struct {
    int channel;                       /**< The socket to `clinic debug`. */
    pid_t active;                      /**< The process that the user is looking at, or 0. */
    volatile sig_atomic_t interrupted; /**< The user has pressed Ctrl-C. */
    bool has_failed;                   /**< The last command has. */
    Tick now;                          /**< The active process's tick; 0 before `run`. */
    Tick furthest;                     /**< Up to here, the program's output has been shown. */
    RunMode mode;                      /**< What a running process does. */
    Goal goal;                         /**< What it looks for. */
    bool is_backward;                  /**< The user is going back. */
    Tick after;                        /**< A search looks after this tick. */
    Tick before;                       /**< And before this one. */
    Stop found;                        /**< A search's answer. */
    Slice slice;                       /**< For GOAL_WRITE: where a replay may skip to. */
    Slice found_in;     /**< The write is among these blocks, and found is only its launch's end. */
    bool wants_nearest; /**< Every write to the element's array is to be looked at. */
    Stop nearest;       /**< For GOAL_WRITE: the write that missed by least. */
    uint64_t nearest_distance; /**< By how many bytes. */
    sem_t search_ended;        /**< Posted when its process has ended. */
    Stop stop;                 /**< The present stop. */
    Stop writer;               /**< The write that `origin` described last. */
    Stop other_side;           /**< Where `other` goes back to. */
    const char *last_command;  /**< What an empty line repeats. */
    bool restarts;             /**< The active process ends because the user has typed `run`. */
    uint64_t repeats;          /**< How many more times to do that unasked. */
    struct {
        pid_t process;
        Tick tick;
        long cpu_ms;                 /**< What the run up to there costs. */
    } checkpoints[MOST_CHECKPOINTS]; /**< Oldest first. */
    int checkpoint_count;            /**< Length of checkpoints. */
    Point points[MOST_BREAKPOINTS];  /**< In order of number. */
    int point_count;                 /**< Length of points. */
    int points_made;                 /**< The last number of a breakpoint or watchpoint. */
    int displays_made;               /**< The last number of a display. */
    Input inputs[MOST_INPUTS];       /**< What the last `origin` listed. */
    int input_count;                 /**< Length of inputs. */
    struct Printed *history;         /**< The newest of `$1`, `$2` and so on. */
    uint64_t moves;                  /**< How often the program or the focus has moved. */
    SourceLine listed;               /**< Where `list` goes on. */
    size_t pool_used;                /**< Bytes taken from pool. */
    _Alignas(16) char pool[];        /**< For session_allocate(). */
} Session;

/** What has just happened, at a tick. At most one of the pointers is set. */
typedef struct {
    LaneGroup group;          /**< Who did it; it has no lanes if no thread did. */
    const Mark *place;        /**< They have reached a place. */
    const Access *access;     /**< They are about to make an access. */
    const Transfer *transfer; /**< A copy is about to write. */
    const Finding *finding;   /**< A checker has found an error. */
    const Work *ended;        /**< A launch or a copy is over. */
} Event;

/** One value that a thread read from global or shared memory. */
typedef struct {
    Tick tick;            /**< When. */
    const Object *object; /**< From what. */
    uint32_t offset;      /**< The first byte. */
    uint32_t size;        /**< How many. */
    uint64_t bits;        /**< What it found. */
    Site site;            /**< Where it was. */
    bool is_undefined;    /**< Those bits are no value. */
} Load;

/** Loads, in the order in which they were made. */
typedef LIST(Load) Loads;

/** What a process with MODE_TRACE has learned of the write that it looks for. */
typedef struct {
    struct Tracer *tracer; /**< Follows the warp that makes it. */
    WorkId work;           /**< Its launch or copy. */
    Site site;             /**< Its line. */
    Element part;          /**< What it writes, if that is only a part of the element. */
    LaneMask lanes;        /**< All that write the element there. */
    Loads loads;           /**< What it was computed from. */
    bool is_complete;      /**< Those are all of them. */
    Transfer transfer;     /**< For a copy: what it wrote. */
    Transfer copied_from;  /**< And what it read, if that has the same work. */
} Trace;

/** What an editor knows by a number: a frame, or a value in one. */
typedef struct {
    ThreadId thread;        /**< Whose frame it is. */
    unsigned level;         /**< From the innermost. */
    const char *expression; /**< The value, or NULL for the frame itself. */
} Reference;

/** The debugger in one process. */
typedef struct Debugger {
    ProbeClock clock; /**< Has the present tick. */
    Tick next_look;   /**< When to look for Ctrl-C, and at the CPU time. */
    Slice writers;    /**< In a launch that runs in lockstep: who stores to the goal's element. */
    Tick block_began[MAX_RESIDENT_BLOCKS]; /**< By slot. */
    Stop watched;                          /**< A write to report at the next tick. */
    Element written;                       /**< What it writes. */
    Simulator *sim;                        /**< What it debugs. */
    Session *session;                      /**< What it shares. */
    SourceMap map;                         /**< The program's source. */
    struct rusage at_checkpoint;           /**< What this process had used when it made the last. */
    long cpu_ms;                           /**< What the whole run had cost by then. */
    size_t checker_count;       /**< The observers that were there before the debugger's. */
    Tick *page_writes;          /**< By a hash of its address: when a page was last written. */
    Launch *launch;             /**< The one that is running, or NULL. */
    const Function *kernel;     /**< The one that runs or ran last, or NULL. */
    Event event;                /**< What has just happened. */
    const Access *last_access;  /**< The one that the checkers are looking at, or NULL. */
    Transfer last_read;         /**< What a copy read last. */
    Goal last_line;             /**< Where a search last saw the goal's thread. */
    Trace trace;                /**< With MODE_TRACE. */
    LIST(Reference) references; /**< Those made since the program stopped. */
    jmp_buf *on_failure;        /**< Where fail() goes. */
    char failure[SHORT_TEXT];   /**< What it said. */
    RunMode mode;               /**< What this process does. */
    int real_streams[3];        /**< The standard streams while they are muted, or else zeros. */
    unsigned selected_frame;    /**< From the innermost. */
    bool is_first_process;      /**< This one never runs the program, and outlives the others. */
    bool watches_reads;         /**< No read is a quiet tick. */
    bool watches_writes;        /**< No other access is. */
    bool wants_checkpoint;      /**< A look has found one due. */
    bool is_in_lockstep;        /**< The launch is being tried that way. */
    bool resumes;               /**< The last command lets the program go on. */
} Debugger;

/** A new session that takes its commands from the socket @p channel. */
Session *session_create(int channel);

/** Zeroed memory that all processes see. */
void *session_allocate(Debugger *debugger, size_t size);

/** A copy of @p text in such memory. */
const char *session_copy(Debugger *debugger, const char *text);

/** Prints for the user. */
void say(const Debugger *debugger, const char *format, ...) PRINTF_LIKE(2);

/** Gives up the command or the condition in hand. */
_Noreturn void fail(Debugger *debugger, const char *format, ...) PRINTF_LIKE(2);

/** Ends the answer to the last command, and waits for the next. The caller frees it. */
char *session_next_command(Debugger *debugger);

/** Ends all of the debugger's processes. */
_Noreturn void session_end(void);

/** Obeys commands until one lets the program go on. */
void commands_serve(Debugger *debugger);

#endif
