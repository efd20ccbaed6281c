#!/usr/bin/env bash
# Builds the grader into an autograder's image. This is the one step that needs the network.
set -eu
cd "$(dirname "$0")/kernel-clinic"
if ! printf '%s\n' 'glibc 2.34' "$(getconf GNU_LIBC_VERSION)" | sort --version-sort --check=quiet; then
    echo 'This base image is too old. Choose Ubuntu 22.04, Debian 12 or later.' >&2
    exit 1
fi
command -v make >/dev/null || { apt-get update && apt-get install -y make; }
packages=$(sed -n 's/^[[:blank:]]*packages[[:blank:]]*[=:]//Ip' labs/*/lab.ini 2>/dev/null | sed 's/ [#;].*//' | tr ',\r' '  ')
[ -z "$packages" ] || { apt-get update && apt-get install -y $packages; }
# Where students' code is confined as a separate user, the course must be closed to it.
chmod -R a+rX .
[ ! -e course.ini ] || chmod -R go-rwx labs solutions grading course.ini
umask 022
make -j2 grader headers
