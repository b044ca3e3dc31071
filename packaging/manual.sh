#!/bin/sh
# manual.sh PROGRAM VERSION: prints the man page, with each command's part taken from its --help.
set -eu
program=$1

cat <<HEAD
.TH OPLEARN 1 "" "oplearn $2" "User Commands"
.SH NAME
oplearn, oplearn-mpi \\- learn an operator from examples and predict on any grid
.SH SYNOPSIS
.B oplearn
.I COMMAND
.RI [ ARGUMENT ...]
.br
.B mpirun \\-n
.I P
.B oplearn\\-mpi fit
.RI [ ARGUMENT ...]
.SH DESCRIPTION
.B oplearn
learns a map from input fields to output fields, such as the solution map of a differential equation, and says
whether samples, grid or modes limit it.
Results go to standard output; progress and warnings go to standard error.
A file is written under a temporary name and then renamed, so a failure never damages an earlier one.
.SH COMMANDS
HEAD
commands=$("$program" --help)
for command in $(echo "$commands" | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p'); do
    printf '.SS %s\n.nf\n' "$command"
    "$program" "$command" --help | sed 's/\\/\\e/g; s/-/\\-/g; s/'\''/\\(aq/g; s/^\./\\\&./'
    echo .fi
done
cat <<TAIL
.SH EXIT STATUS
0 on success, 1 for bad data or a failure, 2 for bad usage, 130 after Ctrl-C.
.SH SEE ALSO
The manual in share/doc/oplearn, and the header oplearn.h.
TAIL
