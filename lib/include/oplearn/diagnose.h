/* Which error limits a model. */
#ifndef OPLEARN_DIAGNOSE_H
#define OPLEARN_DIAGNOSE_H

#include "options.h"

#endif
