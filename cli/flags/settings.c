#include "flags/settings.h"
#include "report/report.h"

void settings_init(settings *chosen)
{
    *chosen = (settings){.options = {.size = sizeof(opl_options),
                                     .progress = show_progress,
                                     .progress_context = &chosen->quiet}};
}

void add_output_flags(arguments *line, settings *chosen)
{
    ADD_FLAGS(line, "General",
              {"json", NULL, "print the result as JSON", parse_switch, .target = &chosen->json},
              {"quiet", NULL, "no progress, warnings or summary", parse_switch, .target = &chosen->quiet});
}

void add_run_flags(arguments *line, settings *chosen)
{
    static const char *const backends[] = {"fast", "ref", NULL}, *const precisions[] = {"auto", "double",
                                                                                        NULL};
    opl_options *o = &chosen->options;
    add_output_flags(line, chosen);
    ADD_FLAGS(line, NULL,
              {"backend", "fast|ref", "ref is the proved reference, and slow", parse_word, &o->backend,
               .words = backends},
              {"precision", "auto|double", "auto transforms float32 and float16 data in floats", parse_word,
               &o->precision, .words = precisions},
              {"threads", "T", "default: every core; results do not depend on it", parse_positive_int,
               .target = &o->threads},
              {"seed", "S", "for whatever is random (default 0)", parse_seed, .target = &o->seed},
              {"wisdom", "FILE", "measure FFTW's plans once and keep them in FILE", parse_text,
               .target = &o->wisdom});
}

void add_data_flags(arguments *line, settings *chosen)
{
    static const char *const points[] = {"periodic", "closed", "centered", NULL};
    opl_options *o = &chosen->options;
    ADD_FLAGS(line, "Data",
              {"layout", "AXES", "a letter per axis: n sample (may repeat), c channel, x y z t space",
               parse_text, .target = &o->layout},
              {"points", "KIND[,KIND...]", "periodic (j/N, the default), closed (j/(N-1)) or centered",
               parse_axis_words, &o->points, .words = points},
              {"output-layout", "AXES", "for outputs that differ", parse_text, .target = &o->output_layout},
              {"output-points", "KIND[,KIND...]", "for outputs that differ", parse_axis_words,
               &o->output_points, .words = points});
    add_coordinate_flags(line, chosen);
}
