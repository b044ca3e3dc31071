#include "formats/text/cells.h"
#include "support/memory.h"
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER_LENGTH = 400 };
static const char no_break_space[] = "\xc2\xa0", minus_sign[] = "\xe2\x88\x92";

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* The length of the blank at `at`, or 0. A tab that separates cells is not one. */
static size_t blank_length(const char *at, char separator)
{
    if (*at == ' ' || *at == '\f' || *at == '\x1a' || (*at == '\t' && separator != '\t'))
        return 1;
    return at[0] == no_break_space[0] && at[1] == no_break_space[1] ? 2 : 0;
}

static const char *skip_blanks(const char *at, char separator)
{
    for (size_t length; (length = blank_length(at, separator)) > 0;)
        at += length;
    return at;
}

static cell trimmed(const char *start, const char *end)
{
    start = skip_blanks(start, ' ');
    while (end > start && blank_length(end - 1, ' ') == 1)
        end--;
    if (end - start >= 2 && blank_length(end - 2, ' ') == 2)
        end -= 2;
    return (cell){start, end > start ? (size_t)(end - start) : 0};
}

cell cell_take(const char **rest, char separator)
{
    const char *start = skip_blanks(*rest, separator);
    const char *closing = *start == '"' ? strchr(start + 1, '"') : NULL, *end = closing ? closing : start;
    end += strcspn(end, separator == ' ' ? " \t" : (const char[]){separator, '\0'});
    *rest = separator == ' ' ? skip_blanks(end, ' ') : end + (*end != '\0');
    if (!*end || (separator == ' ' && !**rest))
        *rest = NULL;
    cell whole = trimmed(start, end);
    return closing && closing == start + whole.length - 1 ? trimmed(start + 1, closing) : whole;
}

/* Rewrites a number as strtod expects it. False for hexadecimal, and for a comma without a digit after it. */
static bool respell(cell text, char *spelt, number *read)
{
    const char *at = text.text, *end = at + text.length;
    for (char previous = ' '; at < end; previous = *spelt++) {
        char c = *at++;
        bool after_digits = is_digit(previous) || previous == '.';
        if (c == minus_sign[0] && end - at >= 2 && memcmp(at - 1, minus_sign, 3) == 0) {
            c = '-';
            at += 2;
        }
        if (c == '.' || c == ',')
            read->mark = c;
        if (c == 'x' || c == 'X' || (c == ',' && (at == end || !is_digit(*at))))
            return false;
        /* Fortran leaves the letter out of an exponent of three digits. */
        if ((c == '-' || c == '+') && after_digits && read->mark && end - at == 3)
            *spelt++ = 'e';
        *spelt = (char)(c == ',' ? '.' : after_digits && (c == 'D' || c == 'd') ? 'e' : c);
    }
    *spelt = '\0';
    return true;
}

static bool could_group_thousands(const char *spelt)
{
    static const char digits[] = "0123456789";
    spelt += *spelt == '-' || *spelt == '+';
    size_t before = strspn(spelt, digits);
    return before >= 1 && before <= 3 && *spelt != '0' && strspn(spelt + before + 1, digits) == 3 &&
           !spelt[before + 4];
}

bool cell_number(cell text, number *read)
{
    char spelt[MAX_NUMBER_LENGTH + 8], *end;
    *read = (number){0};
    if (text.length == 0 || text.length > MAX_NUMBER_LENGTH || !respell(text, spelt, read))
        return false;
    read->value = strtod(spelt, &end);
    if (*end)
        return false;
    read->may_group = read->mark == ',' && could_group_thousands(spelt);
    return true;
}

opl_status c_locale_enter(locale_t *previous)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return out_of_memory();
    *previous = uselocale(plain);
    return OPL_OK;
}

void c_locale_leave(locale_t previous)
{
    freelocale(uselocale(previous));
}
