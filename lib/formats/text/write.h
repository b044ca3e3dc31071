/* Writing CSV: a matrix as it is, any other array a sample a row, with enough digits to read back. */
#pragma once

#include "formats/container/format.h"

opl_status write_csv(output_file *output, const named_sources *arrays);
