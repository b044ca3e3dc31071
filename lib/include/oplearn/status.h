/* How calls report failure. */
#ifndef OPLEARN_STATUS_H
#define OPLEARN_STATUS_H

#ifdef __cplusplus
#define OPL_API extern "C" __attribute__((visibility("default")))
#else
#define OPL_API __attribute__((visibility("default")))
#endif

typedef enum opl_status {
    OPL_OK = 0,
    OPL_ERROR_ARGUMENT = 1,    /* a null pointer, or an option that is wrong whatever the data */
    OPL_ERROR_DATA = 2,        /* values or shapes that cannot be used, or do not suit the options */
    OPL_ERROR_FILE = 3,        /* the system could not read or write a file */
    OPL_ERROR_FORMAT = 4,      /* a truncated or damaged file, or one of another format */
    OPL_ERROR_MEMORY = 5,      /* an allocation failed, or a size is past the limits */
    OPL_ERROR_UNSUPPORTED = 6, /* needs a later version, or a library this build lacks */
    OPL_ERROR_NUMERIC = 7,     /* a computation diverged or failed its own check */
    OPL_CANCELLED = 8          /* the progress callback asked to stop */
} opl_status;

/* A sentence on this thread's latest failure: the file, the cause and what to do. Options are named as on the
 * command line, so --output-layout is opl_options.output_layout. */
OPL_API const char *opl_last_error(void);

/* The library's version, as "major.minor.patch". */
OPL_API const char *opl_version(void);

/* Frees text that a call returned through a `char **`. */
OPL_API void opl_text_free(char *text);

#endif
