/** @file tests/grading/roster.c
 *  Rosters as spreadsheets save them, and their join with a download. */
#include "fixtures.h"

static Roster roster;

static const char *const same_people[] = {
    "Username,Name\ns1,St\u00fcdent One\ns2,Student Two\n",
    "\xef\xbb\xbfUSERNAME;Full Name\r\ns1;St\u00fcdent One\r\n;\r\ns2;Student Two\r\n\r\n",
    "sep=;\nGPU Programming, spring;\n\n\"User name\";\"Name\"\n s1 ; Stu\u0308dent  "
    "One\ns2;Student Two",
    "Remark\tLast Name\tFirst "
    "Name\tUsername\n\tOne\tSt\u00fcdent\t#s1\n\"a,\nb\"\tTwo\tStudent\ts2\n",
    "Student,SIS Login ID\n  Points Possible,\nSt\u00fcdent One,s1\nStudent,SIS Login ID\n"
    "Student Two,s2\nStudent Two,s2\n\"Student, Test\",0abc\n"};

TEST_EACH(every_export_gives_the_same_people, same_people) {
    ck_assert_pstr_eq(roster_load(test_file("roster.csv", same_people[_i]), &roster), NULL);
    ck_assert_uint_eq(roster.count, 2);
    ck_assert_str_eq(person_id(&roster.people[0]), "s1");
    ck_assert_str_eq(roster.people[0].cells[ROSTER_NAME], "St\u00fcdent One");
    ck_assert_str_eq(person_id(&roster.people[1]), "s2");
}

static const char *const faulty[][2] = {
    {"s1,Student One\n", "found no header"},
    {"", "found no header"},
    {"Username\n", "nobody is listed"},
    {"Username,Name\ns1,St\xfc"
     "dent\n",
     "roster.csv:2: this is not UTF-8"},
    {"Username,Name\ns1,One\nS1,Two\n", "row 3: 'One' and 'Two' have the same id"},
    {"Name,Username\nOne, Student,s1\n", "row 2: it has more cells than the header"},
    {"Username,Name\ns1,\"One\ns2,Two\n", "row 2: a quotation mark is never closed"},
    {"Username,Submitted\ns1,-\ns2,3/4/2030 9:05\n", "row 3: cannot tell when '3/4/2030 9:05' is"},
    {"Student ID\n2.03E+11\n", "has rounded the id 2.03E+11"}};

TEST_EACH(a_faulty_roster_is_refused_with_its_cause, faulty) {
    assert_contains(keep(roster_load(test_file("roster.csv", faulty[_i][0]), &roster)),
                    faulty[_i][1]);
}

TEST(an_id_that_became_a_decimal_is_still_the_id) {
    ck_assert_str_eq(
        choices(open_class(STRINGS("1001/lab3.cu", "A"), NULL, "ID\n1001.0\n1002.0\n")),
        "1001=A 1002=-");
}

TEST(those_who_handed_in_nothing_are_added) {
    ck_assert_str_eq(choices(open_class(STRINGS("S1/lab3.cu", "A"), NULL, same_people[0])),
                     "S1=A s2=-");
}

TEST(someone_who_has_left_the_course_is_graded_and_pointed_out) {
    const Grading *grading =
        open_class(STRINGS("s1/lab3.cu", "A", "s9/lab3.cu", "B"), NULL, same_people[0]);
    ck_assert_str_eq(choices(grading), "s1=A s2=- s9=B");
    assert_contains(report_text(grading, "index.html"), "s9 is not on the roster");
}

#define BRIGHTSPACE(id, name) id "-9001 - " name " - Mar 4, 2030 905 PM/lab3.cu"

TEST(brightspace_is_joined_by_name) {
    const Grading *grading =
        open_class(STRINGS(BRIGHTSPACE("11", "One, Student"), "A"), NULL, same_people[0]);
    ck_assert_str_eq(choices(grading), "s1=A s2=-");
}

TEST(nobody_gets_a_zero_while_work_that_may_be_theirs_is_unmatched) {
    const char *const *entries = STRINGS(BRIGHTSPACE("11", "Stu One"), "A");
    const Grading *grading = open_class(entries, NULL, same_people[0]);
    ck_assert_str_eq(choices(grading), "11=A s1=? s2=?");
    assert_contains(doubt_about(grading, "s1"), "that of 11 matches nobody");
    ck_assert_str_eq(choices(open_class(entries, "[student 11]\nroster = s1\n", same_people[0])),
                     "s1=A s2=-");
    ck_assert_str_eq(choices(open_class(entries, "[student 11]\nignore = yes\n", same_people[0])),
                     "s1=- s2=-");
}

TEST(two_people_of_one_name_are_never_guessed_between) {
    const char *twins = "Username,Name\ns1,Student One\ns2,Student One\n";
    const char *const *entries =
        STRINGS(BRIGHTSPACE("11", "Student One"), "A", BRIGHTSPACE("12", "Student One"), "B");
    ck_assert_str_eq(choices(open_class(entries, NULL, twins)), "11=? 12=? s1=? s2=?");
    const char *course = "[student 11]\nroster = s2\n[student 12]\nroster = s1\n";
    ck_assert_str_eq(choices(open_class(entries, course, twins)), "s1=B s2=A");
}

TEST(a_platforms_own_number_is_not_taken_for_a_student_number) {
    const Grading *grading =
        open_class(STRINGS("Student One_7001_assignsubmission_file/lab3.cu", "A"), NULL,
                   "ID number,Name\n7001,Student Two\n7002,Student One\n");
    assert_contains(report_text(grading, "gradebook-moodle.csv"), ",7002,");
    char *error = NULL;
    const Student *one = class_find(&grading->class, "Student One", &error);
    ck_assert_msg(one, "%s", error);
    ck_assert_uint_eq(one->file_count, 1);
    ck_assert_str_eq(one->listed->cells[ROSTER_NUMBER], "7002");
    ck_assert_uint_eq(grading->class.count, 2);
}
