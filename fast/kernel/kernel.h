/* The values of a kernel between points, which are codes in the units of its length scale.
 *
 * With shifts, a point meets every shifted copy of a centre. The inner products with them all are one inverse FFT of the
 * pair's cross spectrum. An FFT of the kernel's values then gives one complex number for each class (classes.h), which is all
 * that the output's entries of that class depend on. So each class that has such entries is a *system* of its own. */
#pragma once

#include "classes.h"

typedef enum { FAST_GAUSSIAN, FAST_MATERN, FAST_RATIONAL, FAST_LINEAR } fast_kernel_family;

enum { MOST_BLOCK = 64 };

/* Immutable once made, so threads may share one. */
typedef struct {
    fast_classes inputs, outputs;
    size_t system_count;
    size_t *systems; /* the class of each; the first is class 0 */
    size_t *rows;    /* [class][2]: where a class and its conjugate are among all of an FFT's results */
    size_t block;    /* centres that one FFT takes */
    size_t work;     /* doubles of aligned scratch that any function here or in classes.h needs */
    struct fftw_plan_s *to_shifts, *to_classes;
} fast_kernel;

/* Both layouts have the same shifts. It is safe to release even if this fails. */
fast_status fast_kernel_create(const fast_code_layout *inputs, const fast_code_layout *outputs,
                               fast_kernel *kernel);
void fast_kernel_release(fast_kernel *kernel);

typedef struct {
    size_t count, stride;
    double *packed;  /* [count][inputs.length], or with shifts [inputs.length][stride] */
    double *squares; /* [count]: the squared norms */
} fast_points;

/* Room for `count` points, which is safe to release even if this fails. */
fast_status fast_points_create(const fast_kernel *kernel, size_t count, fast_points *points);
void fast_points_release(fast_points *points);
/* Packs points->count codes. */
void fast_points_fill(const fast_kernel *kernel, const double *codes, const fast_points *points,
                      double *work);
fast_points fast_points_slice(const fast_kernel *kernel, const fast_points *points, size_t first,
                              size_t count);

/* Entry [system][point][centre] is at values + system * system_stride + point * point_stride + centre * parts. */
typedef struct {
    double *values;
    size_t system_stride, point_stride;
} fast_kernel_table;

/* Hold BLAS to one thread around it. With shifts, no point's values depend on the other points. */
void fast_kernel_tabulate(const fast_kernel *kernel, fast_kernel_family family, const fast_points *points,
                          const fast_points *centres, fast_kernel_table table, double *work);

/* With shifts: the least squared distance from a point that is packed alone to any shifted copy of a centre. */
double fast_kernel_nearest(const fast_kernel *kernel, const fast_points *point, const fast_points *centres,
                           double *work);

/* With shifts: fills a block [class][centre] with the spectra of a packed point's squared distances from up to
 * kernel->block centres. For the linear kernel they are those of its values instead, which the two FFTs in turn would only
 * multiply by the number of shifts. */
void kernel_fill_block(const fast_kernel *kernel, fast_kernel_family family, const double *point,
                       double square, const fast_points *centres, double *block);

/* Without shifts: turns one point's inner products with the centres into the kernel's values. */
void fast_kernel_from_products(fast_kernel_family family, double square, const fast_points *centres,
                               double *products);

/* The upper triangles of the tables [point][centre] of points with themselves, one after another, on threads. Each has
 * kernel->work doubles of `work`. */
void fast_kernel_gram(const fast_kernel *kernel, fast_kernel_family family, const fast_points *points,
                      double *matrices, int threads, double *work);
