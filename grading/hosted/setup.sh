#!/usr/bin/env bash
# Builds the grader into an autograder's image. This is the one step that needs the network.
set -eu
cd "$(dirname "$0")/kernel-clinic"
command -v make >/dev/null || { apt-get update && apt-get install -y make; }
# Where students' code is confined as a separate user, these must be closed to it.
chmod -R a+rX .
chmod -R go-rwx labs solutions grading course.ini
make -j2 grader
