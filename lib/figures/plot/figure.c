#include "figures/plot/figure.h"
#include "support/json.h"
#include "support/memory.h"
#include <stdlib.h>
#include <string.h>

struct kept_block {
    struct kept_block *next;
    max_align_t bytes[];
};

/* NULL if `from` is, or if memory ran out, which the figure then notes. */
static void *keep(opl_figure *figure, const void *from, size_t count, size_t size)
{
    struct kept_block *block = from ? malloc(sizeof *block + count * size) : NULL;
    figure->lacks_memory |= from && !block;
    if (!block)
        return NULL;
    block->next = figure->blocks;
    figure->blocks = block;
    return memcpy(block->bytes, from, count * size);
}

static const char *keep_text(opl_figure *figure, const char *text)
{
    unsigned char *kept = text ? keep(figure, text, strlen(text) + 1, 1) : NULL;
    json_auto_t *utf8 = json_string(text);
    for (unsigned char *c = kept; c && *c; c++)
        *c = *c < ' ' || *c == 127 || (*c > 127 && !utf8) ? '?' : *c;
    return (const char *)kept;
}

static void keep_series(opl_figure *figure, plot_series *s)
{
    s->label = keep_text(figure, s->label);
    s->x = keep(figure, s->x, s->count, sizeof *s->x);
    s->y = keep(figure, s->y, series_value_count(s), sizeof *s->y);
    s->low = keep(figure, s->low, s->count, sizeof *s->low);
    s->high = keep(figure, s->high, s->count, sizeof *s->high);
    const char **names = keep(figure, s->names, s->count, sizeof *names);
    for (size_t i = 0; names && i < s->count; i++)
        names[i] = keep_text(figure, names[i]);
    s->names = names;
}

static void keep_panel(opl_figure *figure, plot_panel *panel)
{
    panel->title = keep_text(figure, panel->title);
    panel->x_label = keep_text(figure, panel->x_label);
    panel->y_label = keep_text(figure, panel->y_label);
    plot_series *series = keep(figure, panel->series, panel->series_count, sizeof *series);
    for (size_t i = 0; series && i < panel->series_count; i++)
        keep_series(figure, &series[i]);
    panel->series = series;
}

opl_status figure_keep(const plot_figure *plot, opl_figure **figure)
{
    opl_figure *made;
    ALLOCATE(made, 1);
    plot_panel *panels = keep(made, plot->panels, plot->panel_count, sizeof *panels);
    for (size_t i = 0; panels && i < plot->panel_count; i++)
        keep_panel(made, &panels[i]);
    plot_row *rows = keep(made, plot->rows, plot->row_count, sizeof *rows);
    for (size_t i = 0; rows && i < plot->row_count; i++)
        rows[i].heading = keep_text(made, rows[i].heading);
    const char *title = keep_text(made, plot->title);
    made->plot = (plot_figure){title, panels, plot->panel_count, plot->columns, rows, plot->row_count};
    return HAND_OVER(made->lacks_memory ? out_of_memory() : OPL_OK, made, figure, opl_figure_free);
}

opl_status opl_figure_add_subject(opl_figure *figure, const char *subject)
{
    REQUIRE(figure);
    REQUIRE(subject);
    const char *rest = figure->plot.title ? figure->plot.title : "";
    size_t size = strlen(subject) + sizeof ": " + strlen(rest);
    AUTO_FREE char *joined = NULL;
    ALLOCATE(joined, size);
    snprintf(joined, size, "%s%s%s", subject, *rest ? ": " : "", rest);
    const char *title = keep_text(figure, joined);
    if (!title)
        return out_of_memory();
    figure->plot.title = title;
    return OPL_OK;
}

void opl_figure_free(opl_figure *figure)
{
    while (figure && figure->blocks) {
        struct kept_block *block = figure->blocks;
        figure->blocks = block->next;
        free(block);
    }
    free(figure);
}
