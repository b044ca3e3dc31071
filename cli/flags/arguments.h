/* Parsing a command line against a list of flags, and printing --help from the same list. */
#pragma once

#include "oplearn.h"
#include <stdbool.h>

enum { EXIT_USAGE = 2, MAX_FLAGS = 96 };

typedef struct flag flag;

/* Stores `text` through flag->target. Returns NULL, or what was expected instead ("a whole number"). */
typedef const char *(*flag_parser)(const flag *self, const char *text);

struct flag {
    const char *name;  /* without the dashes; "output" is also -o */
    const char *value; /* what --help calls its value; NULL for a switch */
    const char *help;
    flag_parser parse;
    void *target;
    const char *const *words; /* for the parsers that take words: the choices in order, then NULL */
    bool required;
    bool given; /* set by parse_arguments */
};

typedef struct {
    const char *name;
    const char *
        operands; /* as in "MODEL INPUTS"; "[A B]" is both or none; "A [B]" may lack B; a last "WORD..." repeats */
    const char *summary; /* one line, for the list of commands */
    const char *details; /* more for --help, or NULL */
    const char *example; /* a whole command line, for --help */
    int (*run)(int argc, char **argv);
    const char *program; /* NULL for oplearn */
} command;

typedef struct {
    const command *command;
    flag flags[MAX_FLAGS];
    const char *headings[MAX_FLAGS];
    int flag_count;
    char **operands; /* set by parse_arguments, as is their count; NULL after the last */
    int operand_count;
} arguments;

/* Adds flags that --help lists under `heading`, or with NULL under the previous heading. */
void add_flags(arguments *line, const char *heading, const flag *flags, size_t count);
#define ADD_FLAGS(line, heading, ...)                                                                        \
    add_flags(line, heading, (const flag[]){__VA_ARGS__}, sizeof((const flag[]){__VA_ARGS__}) / sizeof(flag))

/* Exits with 0 after --help, and with EXIT_USAGE on bad usage. argv[0] is the command's name. */
void parse_arguments(arguments *line, int argc, char **argv);

_Noreturn void usage_error(const arguments *line, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
