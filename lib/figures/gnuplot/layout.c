/* Placing a figure's panels. */
#include "figures/gnuplot/script.h"

/* In pixels, for a figure in columns. */
enum { PANEL_WIDTH = 520, PANEL_HEIGHT = 380, TITLE_HEIGHT = 30 };
/* For a figure in rows. */
enum { PAGE_WIDTH = 1440, PAGE_TITLE = 44, PAGE_RIGHT = 24, ROW_HEIGHT = 330, ROW_HEADING = 22 };
/* The margins of each of its panels. An image has a bar of colours on its right. */
enum { LEFT = 92, RIGHT = 14, TOP = 68, BOTTOM = 56, IMAGE_LEFT = 70, IMAGE_RIGHT = 78 };

/* The same text comes out smaller in an SVG. */
static int font_size(int points, bool png)
{
    return png ? points : points * 5 / 4;
}

static void set_terminal(FILE *script, bool png, size_t width, size_t height, int points)
{
    fprintf(script,
            "set encoding utf8\nset terminal %s size %zu,%zu noenhanced font 'sans,%d' background 'white'\n"
            "set pointintervalbox 0\n",
            png ? "pngcairo" : "svg", width, height, font_size(points, png));
}

/* Fixed margins line the frames up, whatever their ticks say. */
static void put_row(FILE *script, const plot_row *row, const plot_panel *panels, double foot, double height,
                    bool png)
{
    fputs("set label 1 ", script);
    put_text(script, row->heading, false);
    fprintf(script, " at screen 0.012,%.4f left font 'sans Bold,%d'\n",
            (foot + ROW_HEIGHT - ROW_HEADING) / height, font_size(12, png));
    double width = (double)(PAGE_WIDTH - PAGE_RIGHT) / (double)row->length;
    for (size_t i = 0; i < row->length; i++) {
        bool is_image = panels[i].series->style == PLOT_IMAGE;
        fprintf(script,
                "set lmargin at screen %.4f\nset rmargin at screen %.4f\n"
                "set bmargin at screen %.4f\nset tmargin at screen %.4f\n",
                ((double)i * width + (is_image ? IMAGE_LEFT : LEFT)) / PAGE_WIDTH,
                ((double)(i + 1) * width - (is_image ? IMAGE_RIGHT : RIGHT)) / PAGE_WIDTH,
                (foot + BOTTOM) / height, (foot + ROW_HEIGHT - TOP) / height);
        put_panel(script, &panels[i], true);
        fputs("unset label 1\n", script);
    }
}

static void put_rows(FILE *script, const plot_figure *figure, bool png)
{
    size_t height = figure->row_count * ROW_HEIGHT + PAGE_TITLE;
    set_terminal(script, png, PAGE_WIDTH, height, 11);
    fputs("set multiplot title ", script);
    put_text(script, figure->title, false);
    fprintf(script, " font 'sans,%d'\nset title font 'sans,%d' offset 0,-0.7\n", font_size(15, png),
            font_size(12, png));
    fputs("set border lc '#505050'\nset xlabel offset 0,0.5\nset cbtics scale 0 "
          "offset -0.5,0\n"
          "unset mxtics\nunset mytics\n",
          script);
    const plot_panel *panels = figure->panels;
    for (size_t i = 0; i < figure->row_count; panels += figure->rows[i++].length)
        put_row(script, &figure->rows[i], panels, (double)((figure->row_count - 1 - i) * ROW_HEIGHT),
                (double)height, png);
}

static void put_columns(FILE *script, const plot_figure *figure, bool png)
{
    size_t columns = figure->columns ? figure->columns : 1,
           rows = (figure->panel_count + columns - 1) / columns;
    set_terminal(script, png, columns * PANEL_WIDTH, rows * PANEL_HEIGHT + (figure->title ? TITLE_HEIGHT : 0),
                 10);
    fprintf(script, "set multiplot layout %zu,%zu", rows, columns);
    if (figure->title) {
        fputs(" title ", script);
        put_text(script, figure->title, false);
    }
    fputc('\n', script);
    for (size_t i = 0; i < figure->panel_count; i++)
        put_panel(script, &figure->panels[i], false);
}

void write_plot_script(FILE *script, const plot_figure *figure, bool png)
{
    (figure->rows ? put_rows : put_columns)(script, figure, png);
    fputs("unset multiplot\n", script);
}
