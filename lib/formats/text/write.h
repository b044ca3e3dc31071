/* Writing CSV: a matrix as it is, and any other array as one sample a row, with digits enough to read it back. */
#ifndef FORMATS_TEXT_WRITE_H
#define FORMATS_TEXT_WRITE_H

#include "formats/container/format.h"

opl_status write_csv(output_file *output, const named_sources *arrays);

#endif
