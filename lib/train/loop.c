#include "train/loop.h"
#include "model/stored_options.h"
#include "support/options.h"
#include "support/team.h"
#include "train/batches.h"
#include "train/checkpoint.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { STEPS_PER_REPORT = 16, MOST_REVIEWS = 100, FEWEST_TO_VALIDATE = 50, SECONDS_PER_CHECKPOINT = 30 };
static const double WARM_UP = 0.03; /* as a share of the steps */
/* Training has diverged if its running loss passes HOPELESS times that of predicting the mean, or if the
 * first batch's loss ends above USELESS times what it was at the start. Both references count as at least 1. */
static const double HOPELESS = 1e6, USELESS = 10;

typedef struct {
    const model_trainer *model;
    const training_plan *plan;
    const opl_options *options;
    training_outcome *outcome;
    batch_order order;
    float *best;          /* the parameters that the outcome is of */
    size_t step, steps;   /* done, and planned */
    bool ready;           /* as the trainer's `constrain` last said */
    double unshared_loss; /* summed over this rank's rows since the last report */
    double loss, rows;    /* summed over all ranks' since the last review */
    double decay;
    json_t *identity; /* of the run, if it has a checkpoint */
    time_t saved_at;  /* the clock decides when that is written, which changes no result */
} training;

sample_split training_split(const sample_pairs *pairs, double validation, double usual, uint64_t seed)
{
    double share = validation == 0 ? usual : validation;
    size_t wanted = share > 0 ? size_max((size_t)round(share * (double)pairs->total), 1) : 0;
    sample_split split = split_off_blocks(pairs, wanted, seed);
    /* Unless validation is asked for, a handful of samples, or one of two trajectories, are worth more in training. */
    bool costly = pairs->total < FEWEST_TO_VALIDATE || split.held_out.count >= split.kept.count;
    return validation == 0 && costly ? split_off_last(pairs, 0) : split;
}

static double rate_at(const training *run)
{
    double rate = run->plan->learning_rate, done = ((double)run->step + 0.5) / (double)run->steps;
    if (run->plan->schedule == OPL_SCHEDULE_CONSTANT)
        return rate;
    if (run->plan->schedule == OPL_SCHEDULE_LINEAR)
        return rate * fmin(done / WARM_UP, (1 - done) / (1 - WARM_UP));
    return rate * fmin(1, done / WARM_UP) * (1 + cos(M_PI * done)) / 2;
}

static opl_status constrain(training *run, double done)
{
    return run->model->constrain ? run->model->constrain(run->model->self, done, &run->ready) : OPL_OK;
}

static opl_status take_step(training *run)
{
    const model_trainer *model = run->model;
    row_batch batch;
    double loss;
    float *gradient = NULL;
    run->rows += (double)training_batch(&run->order, run->step, &batch);
    TRY(model->differentiate(model->self, &batch, &loss, team_ranks(run->options) > 1 ? &gradient : NULL));
    run->unshared_loss += loss;
    if (gradient)
        TRY(team_sum_floats(run->options, gradient, model->parameter_count));
    TRY(model->step(model->self, rate_at(run), run->decay));
    run->step++;
    return constrain(run, (double)run->step / (double)run->steps);
}

static size_t epoch_of(const training *run)
{
    return (run->step - 1) / run->order.per_epoch + 1;
}

static opl_status diverged(const training *run)
{
    return failure(OPL_ERROR_NUMERIC,
                   "training diverged by epoch %zu; lower --learning-rate (it was %g) or --weight-decay (%g)",
                   epoch_of(run), run->plan->learning_rate, run->decay);
}

/* Tells the caller, and agrees with the other ranks on the loss and on whether to stop. */
static opl_status report(training *run, bool *stop, bool *cancel)
{
    TRY(team_sum(run->options, &run->unshared_loss, 1));
    run->loss += run->unshared_loss;
    run->unshared_loss = 0;
    double loss = run->loss / run->rows;
    if (!(loss <= HOPELESS * fmax(run->model->blind_loss, 1)))
        return diverged(run);
    opl_reply reply =
        progress_ask(run->options, "training", run->step, run->steps, loss * run->model->loss_unit);
    double votes[] = {reply == OPL_REPLY_FINISH, reply != OPL_REPLY_FINISH && reply != OPL_REPLY_CONTINUE};
    TRY(team_sum(run->options, votes, 2));
    *cancel = votes[1] > 0;
    *stop = votes[0] > 0 && run->step < run->steps;
    return OPL_OK;
}

static opl_status validate(training *run, double *mean)
{
    size_t rows = run->plan->split.held_out.count * run->plan->copies;
    *mean = 0;
    for (size_t first = 0; first < rows; first += run->plan->batch_size) {
        row_batch batch = validation_batch(&run->order, first);
        double loss;
        TRY(run->model->predict(run->model->self, &batch, &loss));
        *mean += loss / (double)rows;
    }
    return team_sum(run->options, mean, 1);
}

/* No one decay suits both noisy and exact problems, so it follows the gap between the validation and training
 * errors, as a share of the error of predicting the mean. More decay narrows the gap, which keeps this stable. */
static void adapt_decay(training *run, double loss, double validation_loss)
{
    const double per_gap = 6, least = 0.002, pace = 0.3;
    double blind = run->model->blind_loss, power = run->plan->loss == OPL_LOSS_RELATIVE ? 1 : 0.5;
    double gap = blind > 0 ? pow(validation_loss / blind, power) - pow(loss / blind, power) : 0;
    run->decay += pace * (fmax(per_gap * fmin(gap, 1), least) - run->decay);
}

static bool parameters_are_finite(const model_trainer *model)
{
    int finite = 1;
#pragma omp simd reduction(& : finite)
    for (size_t i = 0; i < model->parameter_count; i++)
        finite &= fabsf(model->parameters[i]) < INFINITY;
    return finite;
}

/* Keeps the parameters if they are the best so far: by validation, or without it the latest. */
static opl_status review(training *run, bool last)
{
    double loss = run->loss / run->rows, validation_loss = NAN;
    bool validates = run->plan->split.held_out.count > 0;
    run->loss = run->rows = 0;
    if (last)
        TRY(constrain(run, 1));
    if (validates)
        TRY(validate(run, &validation_loss));
    if (!parameters_are_finite(run->model) || (validates && !isfinite(validation_loss)))
        return diverged(run);
    if (run->ready && !(validation_loss > run->outcome->validation_loss)) {
        memcpy(run->best, run->model->parameters, run->model->parameter_count * sizeof *run->best);
        *run->outcome = (training_outcome){epoch_of(run), validation_loss, run->decay, false};
    }
    if (run->plan->adapts_decay)
        adapt_decay(run, loss, validation_loss);
    return OPL_OK;
}

static opl_status first_batch_loss(training *run, double *loss)
{
    row_batch batch;
    double rows = (double)training_batch(&run->order, 0, &batch);
    TRY(run->model->predict(run->model->self, &batch, loss));
    *loss /= rows;
    return team_sum(run->options, loss, 1);
}

typedef opl_status (*checkpoint_move)(const char *path, const json_t *identity, const archive_array *state,
                                      size_t count);

static archive_array floats_named(archive_array named, float *values, size_t count)
{
    named.view = opl_view_dense(values, OPL_FLOAT32, 1, &count);
    return named;
}

/* Writes or reads all that the run has come to. */
static opl_status move_state(training *run, checkpoint_move move)
{
    const model_trainer *model = run->model;
    training_outcome *outcome = run->outcome;
    double figures[] = {(double)run->step,     (double)outcome->epoch,  run->loss, run->rows, run->decay,
                        outcome->weight_decay, outcome->validation_loss};
    archive_array state[] = {
        {"progress", opl_view_dense(figures, OPL_FLOAT64, 1, (size_t[]){sizeof figures / sizeof *figures})},
        floats_named((archive_array){"parameters"}, model->parameters, model->parameter_count),
        floats_named((archive_array){"best"}, run->best, model->parameter_count),
        floats_named((archive_array){"optimizer"}, model->memory, model->memory_count)};
    TRY(move(run->plan->checkpoint, run->identity, state, sizeof state / sizeof *state));
    if (!(figures[0] >= 0 && figures[0] <= (double)run->steps && figures[1] >= 0 && figures[1] <= figures[0]))
        return failure(OPL_ERROR_FORMAT,
                       "%s is damaged: it counts steps that this run lacks; delete it to start again",
                       run->plan->checkpoint);
    run->step = (size_t)figures[0];
    run->loss = figures[2];
    run->rows = figures[3];
    run->decay = figures[4];
    *outcome = (training_outcome){(size_t)figures[1], figures[6], figures[5], false};
    return OPL_OK;
}

static opl_status save_if_due(training *run, bool ends)
{
    bool writes = run->plan->checkpoint && (!run->options->team || run->options->team->rank == 0);
    if (!writes || (!ends && difftime(time(NULL), run->saved_at) < SECONDS_PER_CHECKPOINT))
        return OPL_OK;
    opl_status status = move_state(run, checkpoint_write);
    run->saved_at = time(NULL);
    return status;
}

/* The first batch's loss stands for the starting weights. */
static opl_status resume(training *run, double first_loss)
{
    const training_plan *plan = run->plan;
    run->identity = json_copy(plan->identity);
    json_auto_t *planned = json_pack(
        "{sIsIsIsIsfsfsbsisisI}", "number of samples", (json_int_t)plan->pairs->total, "--validation",
        (json_int_t)plan->split.held_out.count, "--epochs", (json_int_t)plan->epochs, "--batch-size",
        (json_int_t)plan->batch_size, "--learning-rate", plan->learning_rate, "--weight-decay",
        plan->weight_decay, "choice of --weight-decay", plan->adapts_decay, "--schedule", (int)plan->schedule,
        "--loss", (int)plan->loss, "--seed", (json_int_t)run->options->seed);
    if (json_object_update(run->identity, planned) != 0)
        return out_of_memory();
    TRY(json_put(run->identity, "data or starting weights", json_finite(first_loss)));
    TRY(move_state(run, checkpoint_read));
    double steps = (double)run->step;
    TRY(team_sum(run->options, &steps, 1));
    if (steps != (double)run->step * team_ranks(run->options))
        return failure(OPL_ERROR_DATA,
                       "the ranks see different files at %s; keep the checkpoint where all can read it",
                       plan->checkpoint);
    if (run->step > 0)
        options_warn(run->options, "resuming from %s, with %zu of %zu steps done", plan->checkpoint,
                     run->step, run->steps);
    return OPL_OK;
}

static opl_status take_steps(training *run)
{
    /* Reviews come after whole epochs, and enough of them that reviewing costs little. */
    size_t per_epoch = run->order.per_epoch;
    size_t interval = per_epoch * (size_max(STEPS_PER_REPORT, run->steps / MOST_REVIEWS) / per_epoch + 1);
    bool stop = false;
    while (run->step < run->steps && !stop) {
        TRY(take_step(run));
        bool due = run->step % interval == 0 || run->step == run->steps;
        if (!due && run->step % STEPS_PER_REPORT != 0)
            continue;
        bool cancel = false;
        TRY(report(run, &stop, &cancel));
        bool ends = stop || run->step == run->steps;
        if (due)
            TRY(review(run, ends));
        /* An unbroken run would not have the review that stopping adds. */
        TRY(save_if_due(run, ends || cancel));
        if (cancel)
            return failure(OPL_CANCELLED, "cancelled while training");
        if (stop && !due)
            TRY(review(run, true));
    }
    run->outcome->stopped = stop;
    return OPL_OK;
}

static opl_status run_training(training *run)
{
    TRY(batch_order_create(run->plan, run->options->seed, &run->order));
    ALLOCATE(run->best, run->model->parameter_count);
    run->steps = size_product(run->plan->epochs, run->order.per_epoch);
    /* The running loss lags a step behind, and the last step can be the one that ruins the model. */
    double before, after;
    TRY(first_batch_loss(run, &before));
    if (run->plan->checkpoint)
        TRY(resume(run, before));
    TRY(take_steps(run));
    TRY(first_batch_loss(run, &after));
    if (!(after <= USELESS * fmax(before, 1)))
        return diverged(run);
    memcpy(run->model->parameters, run->best, run->model->parameter_count * sizeof *run->best);
    run->outcome->validation_loss *= run->model->loss_unit;
    return OPL_OK;
}

opl_status train(const model_trainer *model, const training_plan *plan, const opl_options *options,
                 training_outcome *outcome)
{
    *outcome = (training_outcome){.validation_loss = NAN};
    training run = {model, plan, options, outcome, .ready = true, .decay = plan->weight_decay};
    opl_status status = run_training(&run);
    batch_order_release(&run.order);
    free(run.best);
    json_decref(run.identity);
    return status;
}

opl_status training_record(opl_model *model, const training_plan *plan, const training_outcome *outcome)
{
    opl_options used = {.epochs = (int)plan->epochs,
                        .batch_size = (int)plan->batch_size,
                        .learning_rate = plan->learning_rate};
    opl_network_options network = {
        .loss = plan->loss, .schedule = plan->schedule, .weight_decay = outcome->weight_decay};
    TRY(options_record(model, "epochs batch_size learning_rate schedule weight_decay", &used, &network));
    TRY(json_put(json_object_get(model->settings, "network"), "adaptive_decay",
                 json_boolean(plan->adapts_decay)));
    TRY(options_record(model, "loss", NULL, &network));
    json_t *summary = model_training_settings(model);
    /* A squared loss is summed over the channels, and an mse is their mean. */
    int channels = plan->loss == OPL_LOSS_MSE ? model->sides[SIDE_OUTPUT].shape.channels : 1;
    TRY(json_put(summary, "epoch", json_integer((json_int_t)outcome->epoch)));
    TRY(json_put(summary, "interrupted", json_boolean(outcome->stopped)));
    TRY(json_put(summary, "validation_samples", json_integer((json_int_t)plan->split.held_out.count)));
    return json_put(summary, "validation_loss", json_finite(outcome->validation_loss / channels));
}
