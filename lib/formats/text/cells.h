/* Splitting a line into cells, and reading a cell as a number. */
#pragma once

#include "support/error.h"
#include <locale.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *text; /* without quotes and surrounding blanks; not terminated */
    size_t length;
} cell;

/* Takes a cell from *rest, which is NULL after the last. The separator ' ' means any run of blanks. */
cell cell_take(const char **rest, char separator);

typedef struct {
    double value;
    char mark;      /* the decimal mark, or 0 */
    bool may_group; /* its comma might instead separate thousands: 1,234 */
} number;

/* Reads 1.5, 1,5, 1.5D+00, 1.5-100, nan and inf. The thread must be in the C locale. */
bool cell_number(cell text, number *read);

/* Puts this thread in the C locale, whatever the program chose, until c_locale_leave. */
opl_status c_locale_enter(locale_t *previous);
void c_locale_leave(locale_t previous);
