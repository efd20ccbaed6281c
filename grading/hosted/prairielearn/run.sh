#!/usr/bin/env bash
# PrairieLearn starts this as /grade/tests/run.sh.
# An image made from the Dockerfile beside it has the grader built already.
cd "$(dirname "$0")/.." || exit
kit=tests/kernel-clinic
[ -d /opt/kernel-clinic ] && kit=/opt/kernel-clinic && chmod go-rwx tests
[ -x $kit/build/bin/clinic-grade ] || bash tests/setup.sh >&2
mkdir -p results && chmod go-rwx tests/kernel-clinic/course.ini
exec $kit/build/bin/clinic-grade student --autograder prairielearn --labs '@LABS@' \
    --course tests/kernel-clinic/course.ini --out grader >results/results.json
