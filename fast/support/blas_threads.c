#include "support/blas_threads.h"
#include <cblas.h>
#include <omp.h>
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int holders, usual_threads;

/* OpenBLAS's OpenMP build changes OpenMP's default as well, which is the caller's. */
static void set_blas_threads(int threads)
{
    int openmp_threads = omp_get_max_threads();
    openblas_set_num_threads(threads);
    omp_set_num_threads(openmp_threads);
}

void fast_blas_serial_begin(void)
{
    pthread_mutex_lock(&lock);
    if (holders++ == 0) {
        usual_threads = openblas_get_num_threads();
        set_blas_threads(1);
    }
    pthread_mutex_unlock(&lock);
}

void fast_blas_serial_end(void)
{
    pthread_mutex_lock(&lock);
    if (--holders == 0)
        set_blas_threads(usual_threads);
    pthread_mutex_unlock(&lock);
}
