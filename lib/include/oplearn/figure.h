/* Pictures of a model, an evaluation, a diagnosis and an experiment. */
#ifndef OPLEARN_FIGURE_H
#define OPLEARN_FIGURE_H

#include "diagnose.h"
#include "evaluation.h"

/* Panels of curves, bars and images. A figure does not need what it was made from. */
typedef struct opl_figure opl_figure;

/* What the model has learned, with its error bands and the trials of --auto if it has any. */
OPL_API opl_status opl_model_figure(const opl_model *model, opl_figure **figure);

OPL_API opl_status opl_diagnosis_figure(const opl_diagnosis *diagnosis, opl_figure **figure);

/* Where the nodes of a model's mesh are. */
typedef struct opl_mesh opl_mesh;

/* From one array of (nodes, 2 or 3), or one for each of up to 3 coordinates. If the nodes move, the arrays have an
 * axis for the samples or trajectories too. The axes may be in any order. The sources must outlive the mesh. */
OPL_API opl_status opl_mesh_create(const opl_model *model, size_t count, opl_source *const *positions,
                                   opl_mesh **mesh);
OPL_API void opl_mesh_free(opl_mesh *mesh);

/* The errors of all the samples, and the median and the worst of them if the request had `examples`. If `mesh` is
 * NULL, a mesh's values are drawn against the numbers of its nodes. */
OPL_API opl_status opl_evaluation_figure(const opl_evaluation *evaluation, const opl_mesh *mesh,
                                         opl_figure **figure);

/* These two take the JSON that opl_experiment gave, and use the curves whose "figure" is `name`. The second writes
 * them as a table, with a row for each point. */
OPL_API opl_status opl_experiment_figure(const char *json, const char *name, opl_figure **figure);
OPL_API opl_status opl_experiment_write_csv(const char *json, const char *name, const char *path);

/* Puts any text, such as the name of the data, at the start of the title. */
OPL_API opl_status opl_figure_add_subject(opl_figure *figure, const char *subject);

/* All that it takes to draw the figure, as a JSON object. Texts are "" where there are none.
 *   "title", and "rows": each has a "heading" and "panels"
 *   a panel: "title", "x" and "y" (each with "label", "log" and "range"), and a "raster", or "series" and a "legend"
 *   a series: "style", "label", "colour", "x" and "y" (null for a gap), and any "low" and "high" of a band or error
 *     bars, and "names" of bars
 *   a raster: "columns", "rows", "to_scale", the "range" of its values, the evenly spaced "colours" of that range,
 *     and "levels": two hexadecimal digits a pixel, from the bottom row up; 00 to fe span the range, and ff is a gap */
OPL_API opl_status opl_figure_describe(const opl_figure *figure, char **json);

/* Has gnuplot draw an .svg or .png file; OPL_ERROR_UNSUPPORTED if it is not on the PATH. An earlier file is replaced
 * only once the new one is whole. */
OPL_API opl_status opl_figure_write(const opl_figure *figure, const char *path);

OPL_API void opl_figure_free(opl_figure *figure);

#endif
