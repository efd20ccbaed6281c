/** @file marks.h
 *  From verdicts to one student's marks, with the reason for each step. Every report is written
 *  from these, one student at a time. */
#ifndef GRADING_MARKS_MARKS_H
#define GRADING_MARKS_MARKS_H

#include "harness/judge/verdict.h"
#include "run/grading.h"

/** How a lab stands. */
typedef enum {
    MARK_GRADED,    /**< It has a mark. */
    MARK_MISSING,   /**< Nothing was handed in, which is a mark of 0. */
    MARK_EXCUSED,   /**< It does not count. */
    MARK_NOT_GRADED /**< It has no mark yet. This is never a 0. */
} MarkStatus;

/** The names of the statuses in results.json, indexed by MarkStatus. */
extern const char *const mark_status_names[];

/** One student's mark for one lab. */
typedef struct {
    const GradedLab *lab;   /**< Which lab. */
    MarkStatus status;      /**< How it stands. */
    Points points;          /**< The mark, of GradedLab::worth. */
    const HandIn *file;     /**< What was graded, or NULL. */
    const Verdict *verdict; /**< The simulator's, or NULL. */
    const Verdict *gpu;     /**< The GPU's, or NULL. */
    int days_late;          /**< As counted for the penalty. */
    char *summary;          /**< One line that a student may see; the cause if not graded. */
    char *remedy;           /**< What the instructor can do if it is not graded, or NULL. */
    StrList steps;          /**< How the criteria's points became the mark; a student may see it. */
    StrList notices;        /**< For the instructor alone. */
    StrList flags;          /**< For the instructor alone: signs that the work may be copied. */
    StrList odd_imports;    /**< What the file imports that no lab needs. */
    Arena arena;            /**< Holds the verdicts. */
} LabMark;

/** One student's marks. */
typedef struct {
    const Student *student; /**< Whose. */
    LabMark *labs;          /**< In the order of Grading::labs. */
    int count;              /**< How many there are. */
    MarkStatus status;      /**< Graded if every lab has a mark; excused if every lab is. */
    Points total;           /**< Of Grading::worth; scaled up if some lab is excused. */
} Marks;

/** What an import does to one cell of a gradebook. */
typedef struct {
    MarkStatus status; /**< ::MARK_NOT_GRADED if the cell must stay as it is. */
    Points points;     /**< Out of the column's own maximum. */
} CellChange;

/** Frees a Marks variable when it leaves its scope. */
#define AUTO_MARKS __attribute__((cleanup(marks_free)))

/** Works out @p student's marks from the cache. */
Marks marks_for(const Grading *grading, const Student *student);

/** Frees what @p marks holds. */
void marks_free(Marks *marks);

/** @return What @p marks do to the student's cell in @p column of @p gradebook. */
CellChange marks_change_cell(const Marks *marks, const Column *column, Platform gradebook);

/** Adds a notice if the export already has a mark in @p column, which stays or is replaced. */
void marks_note_earlier(Marks *marks, const Column *column);

/** @return A mark in words: a number, "excused" or "not graded". */
PointsText mark_text(MarkStatus status, Points points);

/** Gives @p mark no points, for a @p cause that it takes over. @p remedy may be NULL. */
void mark_withhold(LabMark *mark, char *cause, const char *remedy);

/** Takes the late penalty off @p mark, or withholds it if the lateness is unknown. */
void mark_apply_lateness(LabMark *mark, const LatePolicy *policy, const Override *override);

/** @return Whether two sources are the same apart from names, layout and `main`. */
bool sources_have_one_shape(const char *one, const char *other);

/** Fills LabMark::flags, for a file that has its verdict. */
void mark_flag_integrity(const Grading *grading, LabMark *mark);

/** Fills LabMark::odd_imports. @p solution is the verdict on the lab's solution, or NULL. */
void mark_flag_imports(LabMark *mark, const Verdict *solution);

#endif
