#!/bin/sh
# Stands in for oplearn-mpi in a build without MPI.
echo "oplearn-mpi: built without MPI; install libopenmpi-dev and build again, or use fit --partial and merge" >&2
exit 1
