#include "train/loop.h"
#include "fast/support/blas_threads.h"
#include "kinds/coded/maps/network/initial.h"
#include "support/memory.h"
#include "support/options.h"
#include "support/team.h"
#include "train/batches.h"
#include <math.h>

enum { STEPS_PER_REPORT = 16, MOST_REVIEWS = 100, PRUNINGS = 50 };
/* Shares of the steps. */
static const double WARM_UP = 0.03, PRUNING_STARTS = 0.1, PRUNING_ENDS = 0.6;
/* Losses, in units of that of predicting the mean: one that ends training, and one that is no model. */
static const double HOPELESS = 1e6, USELESS = 10;

typedef struct {
    const network_examples *examples;
    const network_settings *settings;
    const opl_options *options;
    const fast_network *best;
    training_outcome *outcome;
    fast_trainer *trainer;
    network_batches batches;
    size_t step, steps; /* done, and planned */
    int prunings;       /* still to come */
    double unshared_loss, loss,
        rows; /* sums: this rank's since the last report; all ranks' since the last review */
    double decay;
} training;

static double rate_at(const training *run)
{
    double rate = run->settings->learning_rate, done = ((double)run->step + 0.5) / (double)run->steps;
    if (run->settings->network.schedule == OPL_SCHEDULE_CONSTANT)
        return rate;
    return rate * fmin(1, done / WARM_UP) * (1 + cos(M_PI * done)) / 2;
}

/* Removes the smallest weights in stages, most of them early (Zhu and Gupta, 2017), or all that must go. */
static opl_status prune(training *run, bool finally)
{
    double done = (double)run->step / (double)run->steps;
    double left = finally ? 0 : fmax(0, (PRUNING_ENDS - done) / (PRUNING_ENDS - PRUNING_STARTS));
    if (ceil(left * PRUNINGS) >= run->prunings)
        return OPL_OK;
    run->prunings = (int)ceil(left * PRUNINGS);
    size_t goal = (size_t)run->settings->network.nonzeros;
    double spare = (double)(network_parameters(&run->settings->shape) - goal) * pow(left, 3);
    return fast_trainer_prune(run->trainer, goal + (size_t)spare) == FAST_OK ? OPL_OK : out_of_memory();
}

static opl_status take_step(training *run)
{
    fast_examples examples = network_examples_view(run->examples);
    fast_batch batch;
    run->rows += (double)network_training_batch(&run->batches, run->step, &batch);
    run->unshared_loss += fast_trainer_propagate(run->trainer, &examples, &batch);
    if (team_ranks(run->options) > 1) {
        float *gradient;
        size_t count;
        if (fast_trainer_gradient(run->trainer, &gradient, &count) != FAST_OK)
            return out_of_memory();
        TRY(team_sum_floats(run->options, gradient, count));
    }
    fast_trainer_descend(run->trainer, (fast_step){rate_at(run), run->decay});
    run->step++;
    return prune(run, false);
}

static size_t epoch_of(const training *run)
{
    return (run->step - 1) / run->batches.per_epoch + 1;
}

static opl_status diverged(const training *run)
{
    return failure(OPL_ERROR_NUMERIC,
                   "training diverged by epoch %zu; lower --learning-rate (it was %g) or --weight-decay (%g)",
                   epoch_of(run), run->settings->learning_rate, run->decay);
}

/* Tells the caller, and agrees with the other ranks on the loss and on whether to stop. */
static opl_status report(training *run, bool *stop)
{
    TRY(team_sum(run->options, &run->unshared_loss, 1));
    run->loss += run->unshared_loss;
    run->unshared_loss = 0;
    double loss = run->loss / run->rows;
    if (!(loss <= HOPELESS * fmax(run->examples->blind_loss, 1)))
        return diverged(run);
    opl_reply reply =
        progress_ask(run->options, "training", run->step, run->steps, loss * run->examples->loss_unit);
    double votes[] = {reply == OPL_REPLY_FINISH, reply != OPL_REPLY_FINISH && reply != OPL_REPLY_CONTINUE};
    TRY(team_sum(run->options, votes, 2));
    if (votes[1] > 0)
        return failure(OPL_CANCELLED, "cancelled while training");
    *stop = votes[0] > 0 && run->step < run->steps;
    return OPL_OK;
}

static opl_status validate(training *run, double *loss)
{
    fast_examples examples = network_examples_view(run->examples);
    size_t rows = run->examples->held_out * run->examples->copies;
    *loss = 0;
    for (size_t first = 0; first < rows; first += run->batches.size) {
        fast_batch batch = network_validation_batch(&run->batches, first);
        *loss += fast_trainer_measure(run->trainer, &examples, batch.rows, batch.count) / (double)rows;
    }
    return team_sum(run->options, loss, 1);
}

/* No one decay suits both noisy and exact problems, so it follows the gap between the validation and training
 * errors, as a share of the error of predicting the mean. More decay narrows the gap, which keeps this stable. */
static void adapt_decay(training *run, double loss, double validation_loss)
{
    const double per_gap = 6, least = 0.002, pace = 0.3;
    double blind = run->examples->blind_loss, power = run->examples->relative ? 1 : 0.5;
    double gap = blind > 0 ? pow(validation_loss / blind, power) - pow(loss / blind, power) : 0;
    run->decay += pace * (fmax(per_gap * fmin(gap, 1), least) - run->decay);
}

/* Keeps the parameters if they are the best so far: by validation, or without it the latest. */
static opl_status review(training *run, bool last)
{
    double loss = run->loss / run->rows, validation_loss = NAN;
    run->loss = run->rows = 0;
    if (last)
        TRY(prune(run, true));
    if (run->examples->held_out > 0)
        TRY(validate(run, &validation_loss));
    if (!fast_trainer_is_finite(run->trainer) || (run->examples->held_out > 0 && !isfinite(validation_loss)))
        return diverged(run);
    if (run->prunings == 0 && !(validation_loss > run->outcome->validation_loss)) {
        fast_trainer_store(run->trainer, run->best);
        *run->outcome = (training_outcome){epoch_of(run), validation_loss, run->decay, false};
    }
    if (run->settings->adapts_decay)
        adapt_decay(run, loss, validation_loss);
    return OPL_OK;
}

static opl_status first_batch_loss(training *run, double *loss)
{
    fast_examples examples = network_examples_view(run->examples);
    fast_batch batch;
    double rows = (double)network_training_batch(&run->batches, 0, &batch);
    *loss = fast_trainer_measure(run->trainer, &examples, batch.rows, batch.count) / rows;
    return team_sum(run->options, loss, 1);
}

static opl_status take_steps(training *run)
{
    /* Whole epochs, and enough of them that reviewing costs little. */
    size_t per_epoch = run->batches.per_epoch;
    size_t interval = per_epoch * (size_max(STEPS_PER_REPORT, run->steps / MOST_REVIEWS) / per_epoch + 1);
    bool stop = false;
    while (run->step < run->steps && !stop) {
        TRY(take_step(run));
        bool due = run->step % interval == 0 || run->step == run->steps;
        if (due || run->step % STEPS_PER_REPORT == 0)
            TRY(report(run, &stop));
        if (due || stop)
            TRY(review(run, stop || run->step == run->steps));
    }
    run->outcome->stopped = stop;
    return OPL_OK;
}

/* The running loss lags a step behind, and the last step can be the one that ruins the network. */
static opl_status train_and_compare(training *run)
{
    double before, after;
    TRY(first_batch_loss(run, &before));
    TRY(take_steps(run));
    TRY(first_batch_loss(run, &after));
    return after <= USELESS * fmax(before, 1) ? OPL_OK : diverged(run);
}

/* The largest float that is within the bound. */
static float bound_of(const opl_network_options *network)
{
    float bound = network->weight_bound > 0 ? (float)network->weight_bound : INFINITY;
    return network->weight_bound > 0 && bound > network->weight_bound ? nextafterf(bound, 0) : bound;
}

opl_status network_train(const network_examples *examples, const network_settings *settings,
                         const opl_options *options, const fast_network *network, training_outcome *outcome)
{
    size_t nonzeros = (size_t)settings->network.nonzeros;
    training run = {examples,
                    settings,
                    options,
                    network,
                    outcome,
                    .decay = settings->network.weight_decay,
                    .prunings =
                        nonzeros > 0 && nonzeros < network_parameters(&settings->shape) ? PRUNINGS : 0};
    *outcome = (training_outcome){.validation_loss = NAN};
    network_initialise(network, examples->sides[SIDE_INPUT].scaled_variance, options->seed);
    if (fast_trainer_create(network, settings->batch_size, bound_of(&settings->network), options->threads,
                            &run.trainer) != FAST_OK)
        return failure(OPL_ERROR_MEMORY,
                       "out of memory for training; lower --width, --depth or --batch-size");
    opl_status status = network_batches_create(examples, settings->batch_size, options->seed, &run.batches);
    if (status == OPL_OK) {
        run.steps = size_product(settings->epochs, run.batches.per_epoch);
        fast_blas_serial_begin();
        status = train_and_compare(&run);
        fast_blas_serial_end();
    }
    network_batches_release(&run.batches);
    fast_trainer_free(run.trainer);
    return status;
}
