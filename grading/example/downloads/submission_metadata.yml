---
submission_3001:
  :submitters:
  - :name: Student One
    :sid: '203001'
    :email: student-01@example.edu
  :created_at: 2030-03-04 21:05:00.000000000 Z
submission_3002:
  :submitters:
  - :name: Student Two
    :sid: '203002'
    :email: student-02@example.edu
  :created_at: 2030-03-04 09:30:00.000000000 Z
submission_3003:
  :submitters:
  - :name: Student Three
    :sid: '203003'
    :email: student-03@example.edu
  :created_at: 2030-03-05 08:15:00.000000000 Z
submission_3004:
  :submitters:
  - :name: Student Four
    :sid: '203004'
    :email: student-04@example.edu
  :created_at: 2030-03-04 23:58:00.000000000 Z
submission_3005:
  :submitters:
  - :name: Student Five
    :sid: '203005'
    :email: student-05@example.edu
  :created_at: 2030-03-03 13:05:00.000000000 Z
