#include "flags/arguments.h"
#include "report/report.h"
#include <assert.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long's codes: the flags follow the characters. */
enum { FIRST_FLAG_CODE = 256, HELP_COLUMN = 28 };

void add_flags(arguments *line, const char *heading, const flag *flags, size_t count)
{
    assert((size_t)line->flag_count + count <= MAX_FLAGS);
    line->headings[line->flag_count] = heading;
    for (size_t i = 0; i < count; i++)
        line->flags[line->flag_count++] = flags[i];
}

static const char *program_of(const command *self)
{
    return self->program ? self->program : "oplearn";
}

void usage_error(const arguments *line, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fprintf(stderr, "%s %s: ", program_of(line->command), line->command->name);
    vfprintf(stderr, format, values);
    fprintf(stderr, "\nTry '%s %s --help'.\n", program_of(line->command), line->command->name);
    va_end(values);
    exit(EXIT_USAGE);
}

static bool is_output(const flag *option)
{
    return strcmp(option->name, "output") == 0;
}

static void print_flag(const flag *option)
{
    int width = printf("  %s--%s %s", is_output(option) ? "-o, " : "", option->name,
                       option->value ? option->value : "");
    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

static void print_help(const arguments *line)
{
    const command *self = line->command;
    printf("Usage: %s %s%s%s", program_of(self), self->name, *self->operands ? " " : "", self->operands);
    for (const flag *option = line->flags; option < line->flags + line->flag_count; option++)
        if (option->required)
            printf(" %s%s %s", is_output(option) ? "-" : "--", is_output(option) ? "o" : option->name,
                   option->value);
    printf(" [OPTION...]\n%s.\n", self->summary);
    if (self->details)
        printf("\n%s\n", self->details);
    const char *heading = "";
    for (int i = 0; i < line->flag_count; i++) {
        if (line->headings[i] && strcmp(line->headings[i], heading) != 0) {
            heading = line->headings[i];
            printf("\n%s:\n", heading);
        }
        print_flag(&line->flags[i]);
    }
    printf("\nExample:\n  %s\n", self->example);
}

static void check_operands(const arguments *line)
{
    const char *names = line->command->operands;
    if (*names == '[' && line->operand_count == 0)
        return;
    int needed = *names != '\0';
    for (const char *c = names; *c; c++)
        needed += *c == ' ';
    if (line->operand_count < needed - (strstr(names, " [") != NULL))
        usage_error(line, "needs %s, but got %d of them", names, line->operand_count);
    if (line->operand_count > needed && !strstr(names, "..."))
        usage_error(line, "unexpected argument '%s' (put quotes around a name with spaces or a pattern)",
                    line->operands[needed]);
}

/* getopt_long accepts any unambiguous prefix, which a later flag could make ambiguous: ask for whole names. */
static void require_whole_name(const arguments *line, const flag *option, char **argv)
{
    const char *typed = argv[optind - (option->value && optarg == argv[optind - 1] ? 2 : 1)];
    size_t length = strcspn(typed, "=");
    if (length != strlen(option->name) + 2)
        usage_error(line, "unknown option '%.*s'; did you mean --%s?", (int)length, typed, option->name);
}

void parse_arguments(arguments *line, int argc, char **argv)
{
    struct option table[MAX_FLAGS + 2] = {{"help", no_argument, NULL, 'h'}};
    int output = -1;
    for (int i = 0; i < line->flag_count; i++) {
        const flag *option = &line->flags[i];
        table[i + 1] = (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                       FIRST_FLAG_CODE + i};
        output = is_output(option) ? i : output;
    }
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, output < 0 ? ":h" : ":ho:", table, NULL)) != -1;) {
        if (code == 'h') {
            print_help(line);
            exit(finish_output(EXIT_SUCCESS));
        }
        if (code == ':')
            usage_error(line, "%s needs a value", argv[optind - 1]);
        if (code == '?' && optopt > 0 && optopt < FIRST_FLAG_CODE)
            usage_error(line, "unknown option '-%c'", optopt);
        if (code == '?')
            usage_error(line, optopt ? "'%s' takes no value" : "unknown option '%s'", argv[optind - 1]);
        int index = code == 'o' ? output : code - FIRST_FLAG_CODE;
        const flag *option = &line->flags[index];
        if (code != 'o')
            require_whole_name(line, option, argv);
        const char *expected = option->parse(option, optarg);
        if (expected)
            usage_error(line, "--%s takes %s, not '%s'", option->name, expected, optarg);
        line->flags[index].given = true;
    }
    line->operands = argv + optind;
    line->operand_count = argc - optind;
    check_operands(line);
    for (int i = 0; i < line->flag_count; i++)
        if (line->flags[i].required && !line->flags[i].given)
            usage_error(line, "needs %s%s %s", i == output ? "-" : "--",
                        i == output ? "o" : line->flags[i].name, line->flags[i].value);
}
