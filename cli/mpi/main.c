/* oplearn-mpi: `fit`, with the samples shared among the ranks. Rank 0 speaks and saves; of several ranks that
 * fail, only the lowest prints its error. */
#include "mpi/cores.h"
#include "mpi/team.h"
#include "report/interrupt.h"
#include "report/report.h"
#include "support/fitting.h"
#include "support/startup.h"
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

static mpi_team world;

/* At exit, since parsing exits by itself on --help and on bad usage. */
static void leave(void)
{
    fflush(NULL);
    MPI_Finalize();
}

/* Rank 0 parses first and alone, so a usage error is printed once. Its exit is the others' signal to stop. */
static bool parsing_alone;

static void release_others(void)
{
    if (parsing_alone)
        mpi_roll_call(&world, EXIT_USAGE);
}

static void parse(fit_job *job, int argc, char **argv)
{
    if (world.team.rank != 0 && !mpi_roll_call(&world, 0))
        exit(EXIT_SUCCESS);
    parsing_alone = world.team.rank == 0;
    if (argc < 2 || strcmp(argv[1], "fit") != 0) {
        bool help = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs("Usage: mpirun -n P oplearn-mpi fit INPUTS OUTPUTS -o MODEL [OPTION...]\n"
              "It takes the options of 'oplearn fit'. The other commands are oplearn's.\n",
              help ? stdout : stderr);
        exit(help ? EXIT_SUCCESS : EXIT_USAGE);
    }
    command described = fit_command;
    described.program = "oplearn-mpi";
    described.example = "mpirun -n 4 oplearn-mpi fit train.npz:x train.npz:y --modes 12 -o model.npz";
    fit_parse(job, &described, argc - 1, argv + 1);
    if (parsing_alone)
        mpi_roll_call(&world, 0);
    parsing_alone = false;
}

static bool all_succeeded(opl_status status)
{
    if (mpi_roll_call(&world, exit_code_for(status)))
        return true;
    if (world.failed_rank == world.team.rank && status != OPL_OK)
        report_error("rank %d: %s", world.team.rank, opl_last_error());
    return false;
}

static int fit(fit_job *job)
{
    bool first = world.team.rank == 0;
    opl_options *options = &job->chosen.options;
    options->team = &world.team;
    job->chosen.quiet |= !first;
    options->threads = mpi_choose_threads(options->threads, job->chosen.quiet);
    if (!all_succeeded(fit_open(job)) || !mpi_roll_call(&world, first ? fit_check_destination(job) : 0))
        return world.exit_code;
    catch_interrupt();
    if (!all_succeeded(fit_compute(job)))
        return world.exit_code;
    /* A signal to any one rank ends the training of all. */
    note_interrupt(mpi_largest(interrupt_signal()));
    return first ? finish_output(fit_save(job)) : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    start_up();
    int thread_level;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_level);
    mpi_team_init(&world);
    atexit(leave);
    atexit(release_others);
    fit_job job;
    parse(&job, argc, argv);
    int code = fit(&job);
    fit_release(&job);
    return code;
}
