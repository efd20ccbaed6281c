#!/bin/sh
# Writes the results: sbatch --dependency=afterany:ARRAY merge.sbatch clinic-grade SUBMISSIONS ...
#SBATCH --job-name=clinic-merge
exec "$@" --merge
