#include "spectrum/wisdom.h"
#include <errno.h>
#include <fftw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char OPENING[] = "(fftw-";

static void forget(void)
{
    fftw_forget_wisdom();
    fftwf_forget_wisdom();
}

static fast_status import(FILE *file)
{
    char start[sizeof OPENING] = "";
    if (fread(start, 1, sizeof OPENING - 1, file) == 0 && !ferror(file))
        return FAST_OK;
    if (strcmp(start, OPENING) != 0)
        return FAST_BAD_WISDOM;
    /* FFTW reads ahead, so each precision starts from its own opening. Each refuses the other's part. */
    char line[128];
    rewind(file);
    for (long at = 0; fgets(line, sizeof line, file); at = ftell(file)) {
        long next = ftell(file);
        if (strncmp(line, OPENING, sizeof OPENING - 1) != 0 || fseek(file, at, SEEK_SET) != 0)
            continue;
        (strstr(line, "fftwf_") ? fftwf_import_wisdom_from_file : fftw_import_wisdom_from_file)(file);
        if (fseek(file, next, SEEK_SET) != 0)
            return FAST_BAD_WISDOM;
    }
    return FAST_OK;
}

fast_status wisdom_swap_in(const char *path, wisdom_stock *before)
{
    *before = (wisdom_stock){fftw_export_wisdom_to_string(), fftwf_export_wisdom_to_string()};
    if (!before->doubles || !before->floats)
        return FAST_NO_MEMORY;
    forget();
    struct stat about;
    if (stat(path, &about) != 0)
        return errno == ENOENT ? FAST_OK : FAST_BAD_WISDOM;
    FILE *file = S_ISREG(about.st_mode) ? fopen(path, "r") : NULL;
    if (!file)
        return FAST_BAD_WISDOM;
    fast_status status = import(file);
    fclose(file);
    return status;
}

fast_status wisdom_save(const fast_effort *effort)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return FAST_NO_MEMORY;
    fftw_export_wisdom_to_file(stream);
    fftwf_export_wisdom_to_file(stream);
    bool whole = !ferror(stream);
    fast_status status = FAST_NO_MEMORY;
    if (fclose(stream) == 0 && whole && text)
        status = effort->save_wisdom(effort->wisdom, text, size) ? FAST_OK : FAST_BAD_WISDOM;
    free(text);
    return status;
}

void wisdom_swap_out(wisdom_stock *before)
{
    if (before->doubles && before->floats) {
        forget();
        fftw_import_wisdom_from_string(before->doubles);
        fftwf_import_wisdom_from_string(before->floats);
    }
    free(before->doubles);
    free(before->floats);
}
