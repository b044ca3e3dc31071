#include "support/error.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_BYTES = 2048 };
static _Thread_local char message[MESSAGE_BYTES];

void set_error(const char *format, ...)
{
    char text[MESSAGE_BYTES] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(message, text, sizeof message);
}

const char *opl_last_error(void)
{
    return message;
}

const char *opl_version(void)
{
    return OPLEARN_VERSION;
}
