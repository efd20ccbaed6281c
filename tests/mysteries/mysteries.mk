test-needs-mysteries: grader
