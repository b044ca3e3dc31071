/* Holding OpenBLAS to one thread, so that results do not depend on how many there are and OpenMP regions do
 * not start more. The setting is process-wide: calls may nest or overlap, and the last to end restores it. */
#pragma once

void fast_blas_serial_begin(void);
void fast_blas_serial_end(void);
