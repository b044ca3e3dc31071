/* Writing CSV: a matrix as it is, any other array a sample a row, with enough digits to read back. */
#ifndef FORMATS_TEXT_WRITE_H
#define FORMATS_TEXT_WRITE_H

#include "formats/container/format.h"

opl_status write_csv(output_file *output, const named_sources *arrays);

#endif
