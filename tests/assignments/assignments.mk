test-needs-assignments: grader
