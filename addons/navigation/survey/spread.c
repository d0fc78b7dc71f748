/* Spreads a survey. Trials wait in queues and run in batches, whose outcomes are taken in order. So the
 * number of threads makes no difference. */
#include "addons/navigation/survey/spread.h"

enum { jump_ranks = 3, fan_headings = 20, fan_cells = 3 };

/* A swimmer tries this share of its height up and down, which is more than a storey. */
static const double dive_share = 0.75;
/* Of the columns that are scanned for floor, to `most_spots`. */
static const double columns_per_spot = 16;

static amble_result too_large(void) {
    return survey_result(AMBLE_UNSUPPORTED, "the world is too large for most_spots at this spacing");
}

/* ---- What to try ---- */

static bool enqueue(amble_survey *survey, int which, survey_trial trial) {
    trial_queue *queue = &survey->work->queues[which];
    if (queue->taken > queue->trials.count / 2) {
        queue->trials.count -= queue->taken;
        memmove(queue->trials.items, queue->trials.items + queue->taken, queue->trials.count * sizeof trial);
        queue->taken = 0;
    }
    return SURVEY_ADD(&survey->memory, queue->trials, trial);
}

static bool enqueue_move(amble_survey *survey, int which, uint32_t from, int heading, survey_move move) {
    return enqueue(
        survey, which,
        (survey_trial){.type = TRIAL_MOVE, .heading = (uint8_t)heading, .subject = from, .move = move});
}

static amble_vec3 step_from(const amble_survey *survey, uint32_t from, int heading) {
    const survey_spot *spot = &survey->spots.items[from];
    return amble_sub(amb_survey_centre(survey, cell_toward(spot->cell, heading), spot->position),
                     spot->position);
}

/* At full speed, from a cell further back if there is one. With a `takeoff` from the spot of 0 or more, it
 * jumps. */
static bool enqueue_leap(amble_survey *survey, uint32_t from, int heading, double takeoff) {
    const survey_spot *spots = survey->spots.items;
    const amble_vec3 ahead =
        amb_survey_centre(survey, cell_toward(spots[from].cell, heading), spots[from].position);
    const uint32_t behind = spots[from].beside[opposite_heading(heading)],
                   start = behind == AMBLE_NO_SPOT ? from : behind;
    survey_move move = amb_survey_move_by(amble_flatten(amble_sub(ahead, spots[start].position), survey->up));
    move.runs_on = true;
    if (takeoff >= 0) {
        move.jumps = survey->work->limits.jumps;
        move.takeoff = (float)(takeoff + level_distance(survey, spots[start].position, spots[from].position));
    }
    return enqueue_move(survey, STUNTS, start, NO_HEADING, move);
}

/* A gap that is crossed in passing may swallow a character that stops over it. */
static bool enqueue_stop(amble_survey *survey, uint32_t from, amble_vec3 point) {
    const amble_vec3 way = amble_flatten(amble_sub(point, survey->spots.items[from].position), survey->up);
    return enqueue_move(survey, STUNTS, from, NO_HEADING, amb_survey_move_by(way));
}

static bool enqueue_steps(amble_survey *survey, uint32_t from) {
    const survey_spot *spot = &survey->spots.items[from];
    bool ok = true;
    for (int heading = 0; ok && heading < HEADINGS; heading++)
        ok = enqueue_move(survey, WALKS, from, heading, amb_survey_move_by(step_from(survey, from, heading)));
    for (int side = -1; ok && spot->submerged && side <= 1; side += 2) {
        const amble_vec3 dive = amble_scale(survey->up, side * dive_share * survey->settings.height);
        ok = enqueue_move(survey, WALKS, from, NO_HEADING, amb_survey_move_by(dive));
    }
    return ok;
}

/* ---- What came of it ---- */

amble_result amb_survey_spread_from(amble_survey *survey, survey_spot place) {
    if (survey->spots.count >= survey->def.most_spots) return too_large();
    return fed(amb_survey_add_spot(survey, place) &&
               enqueue_steps(survey, (uint32_t)survey->spots.count - 1));
}

static bool is_linked(const amble_survey *survey, const survey_link *link) {
    for (uint32_t i = survey->spots.items[link->from].first_link; i != AMBLE_NO_LINK;
         i = survey->links.items[i].next) {
        const survey_link *known = &survey->links.items[i];
        if (known->to == link->to && (known->kind == link->kind || known->kind == AMBLE_LEG_WALK))
            return true;
    }
    return false;
}

static void note_neighbour(amble_survey *survey, int heading, const survey_link *link) {
    survey_spot *from = &survey->spots.items[link->from];
    const survey_spot *to = &survey->spots.items[link->to];
    const amble_leg_kind plain = from->swimming ? AMBLE_LEG_SWIM : AMBLE_LEG_WALK;
    if (!from->centred || !to->centred || from->swimming != to->swimming || link->kind != plain) return;
    from->beside[heading] = link->to;
    from->open = true;
    for (int i = 0; i < HEADINGS; i++) from->open &= from->beside[i] != AMBLE_NO_SPOT;
}

/* Where a step meets a wall or an edge, there may be a way at a run or by a jump. Open ground is sampled too,
 * for what hangs over it and for what a rise in it brings into reach: each cell jumps along one heading. */
static bool follow_up_step(amble_survey *survey, const survey_trial *trial, const trial_outcome *outcome) {
    const survey_cell cell = survey->spots.items[trial->subject].cell;
    const bool is_sampled = ((uint32_t)cell.x + 3 * (uint32_t)cell.y) % HEADINGS == trial->heading;
    if (outcome->dipped && !enqueue_stop(survey, trial->subject, outcome->dip)) return false;
    if (outcome->left_ground && !enqueue_leap(survey, trial->subject, trial->heading, -1)) return false;
    if (survey->work->limits.jumps == 0 || (outcome->straight && !is_sampled)) return true;
    return enqueue_leap(survey, trial->subject, trial->heading, 0);
}

/* A run off an edge shows the last moment for a jump. It is made a tick before, to be sure of it. */
static bool follow_up_run(amble_survey *survey, const trial_outcome *outcome) {
    survey_move move = outcome->link.move;
    if (!move.runs_on || move.jumps || !outcome->left_ground || survey->work->limits.jumps == 0) return true;
    move.jumps = survey->work->limits.jumps;
    move.takeoff = (float)amble_max(outcome->edge - 1.5 * survey->def.speed * survey->def.tick_seconds, 0);
    return enqueue_move(survey, STUNTS, outcome->link.from, NO_HEADING, move);
}

static amble_result take_move(amble_survey *survey, const survey_trial *trial, const trial_outcome *outcome,
                              uint32_t spots_seen) {
    survey_link link = outcome->link;
    if (outcome->end == TRIAL_AT_NEW_PLACE) {
        /* Another trial of the batch got there first. This one may have to walk on to that spot. */
        if (amb_survey_has_spot_at(survey, outcome->place.position, spots_seen))
            return fed(enqueue_move(survey, WALKS, link.from, trial->heading, link.move));
        link.to = (uint32_t)survey->spots.count;
        SURVEY_TRY(amb_survey_spread_from(survey, outcome->place));
    }
    if (outcome->end == TRIAL_LEFT_WORLD) {
        const survey_leak leak = {link, outcome->last_ground, outcome->brink};
        SURVEY_TRY(fed(SURVEY_ADD(&survey->memory, survey->leaks, leak)));
    } else if (outcome->end != TRIAL_NOTHING && link.to != link.from) {
        if (!is_linked(survey, &link)) SURVEY_TRY(fed(amb_survey_add_link(survey, link)));
        if (trial->heading != NO_HEADING && outcome->straight) note_neighbour(survey, trial->heading, &link);
    }
    return fed(trial->heading == NO_HEADING ? follow_up_run(survey, outcome)
                                            : follow_up_step(survey, trial, outcome));
}

static amble_result take_scan(amble_survey *survey, survey_trial trial, const trial_outcome *outcome) {
    if (outcome->end == TRIAL_NOTHING) return SURVEY_OK;
    const survey_floor floor = {outcome->place.position, 0};
    if (outcome->end == TRIAL_MET_FLOOR) {
        if ((double)survey->floor.count >= columns_per_spot * (double)survey->def.most_spots)
            return too_large();
        SURVEY_TRY(fed(SURVEY_ADD(&survey->memory, survey->floor, floor)));
    }
    trial.column.top = outcome->below;
    return fed(enqueue(survey, STUNTS, trial));
}

/* ---- Batches ---- */

static void run_share(void *job, size_t begin, size_t end) {
    const amble_survey *survey = job;
    survey_work *work = survey->work;
    for (size_t share = begin; share < end; share++) {
        const trial_context context = {survey, &work->limits, work->surveyors.items[share]};
        for (size_t i = share; i < work->batch_count; i += work->surveyors.count) {
            const survey_trial *trial = &work->batch[i];
            trial_outcome *outcome = &work->outcomes[i];
            *outcome = (trial_outcome){.result = SURVEY_OK};
            if (trial->type == TRIAL_MOVE)
                amb_survey_try_move(&context, trial->subject, trial->move, outcome);
            else if (trial->type == TRIAL_SCAN)
                amb_survey_scan(&context, trial, outcome);
            else
                amb_survey_try_jump(&context, trial, outcome);
        }
    }
}

static amble_result run_batch(amble_survey *survey) {
    survey_work *work = survey->work;
    if (survey->def.parallel_for && work->surveyors.count > 1)
        survey->def.parallel_for(survey->def.parallel_user, work->surveyors.count, run_share, survey);
    else
        run_share(survey, 0, work->surveyors.count);
    const uint32_t spots_seen = (uint32_t)survey->spots.count;
    for (size_t i = 0; i < work->batch_count; i++) {
        const trial_outcome *outcome = &work->outcomes[i];
        SURVEY_TRY(outcome->result);
        SURVEY_TRY(work->batch[i].type == TRIAL_SCAN
                       ? take_scan(survey, work->batch[i], outcome)
                       : take_move(survey, &work->batch[i], outcome, spots_seen));
        survey->ticks += outcome->ticks;
    }
    survey->trials += work->batch_count;
    return SURVEY_OK;
}

static void fill_batch(survey_work *work) {
    work->batch_count = 0;
    for (trial_queue *queue = work->queues; queue < work->queues + QUEUES && work->batch_count == 0; queue++)
        while (queue->taken < queue->trials.count && work->batch_count < batch_size)
            work->batch[work->batch_count++] = queue->trials.items[queue->taken++];
    if (work->batch_count > 0) return;
    const uint64_t width = (uint64_t)((int64_t)work->limits.most.x - work->limits.least.x + 1);
    for (; work->columns_scanned < work->columns && work->batch_count < batch_size; work->columns_scanned++) {
        const survey_cell cell = {work->limits.least.x + (int32_t)(work->columns_scanned % width),
                                  work->limits.least.y + (int32_t)(work->columns_scanned / width)};
        work->batch[work->batch_count++] =
            (survey_trial){.type = TRIAL_SCAN, .column = {cell, work->limits.top}};
    }
}

/* ---- Rounds of aimed jumps ---- */

amble_result amb_survey_plan_scan(amble_survey *survey) {
    survey_work *work = survey->work;
    const survey_cell least = work->limits.least, most = work->limits.most;
    const double columns = ((double)most.x - least.x + 1) * ((double)most.y - least.y + 1);
    if (columns > columns_per_spot * (double)survey->def.most_spots) return too_large();
    work->columns = (uint64_t)columns;
    return SURVEY_OK;
}

static void drop_reached_floor(amble_survey *survey) {
    size_t kept = 0;
    for (size_t i = 0; i < survey->floor.count; i++)
        if (!amb_survey_has_spot_at(survey, survey->floor.items[i].position, 0))
            survey->floor.items[kept++] = survey->floor.items[i];
    survey->floor.count = kept;
}

static bool enqueue_jumps(amble_survey *survey, trial_type type, uint32_t subject, uint32_t oldest) {
    bool ok = true;
    for (uint8_t rank = 0; ok && rank < jump_ranks; rank++)
        ok = enqueue(survey, STUNTS,
                     (survey_trial){.type = (uint8_t)type,
                                    .heading = NO_HEADING,
                                    .rank = rank,
                                    .subject = subject,
                                    .oldest = oldest});
    return ok;
}

/* Off the lattice: a walk, a standing jump and a running one along each heading. */
static bool enqueue_fan(amble_survey *survey, uint32_t from) {
    const double spacing = survey->def.spacing, turn = 6.283185307179586;
    const int tries = survey->work->limits.jumps ? 3 : 1;
    bool ok = true;
    for (int i = 0; ok && i < tries * fan_headings; i++) {
        const int kind = i % tries;
        const double angle = turn * (i + 0.5) / (tries * fan_headings);
        const amble_vec3 ahead =
            amble_along(amble_scale(survey->axes[0], amble_cos(angle)), survey->axes[1], amble_sin(angle));
        survey_move move = amb_survey_move_by(amble_scale(ahead, fan_cells * spacing));
        move.jumps = kind > 0 ? survey->work->limits.jumps : 0;
        move.takeoff = kind > 1 ? (float)spacing : 0;
        ok = enqueue_move(survey, STUNTS, from, NO_HEADING, move);
    }
    return ok;
}

/* The last resort, before a spot is said to have no way back. */
static bool fan_out(amble_survey *survey) {
    const trial_context context = {.survey = survey, .limits = &survey->work->limits};
    bool ok = true;
    for (uint32_t i = 0; ok && i < survey->spots.count; i++) {
        survey_spot *spot = &survey->spots.items[i];
        if (spot->returns_since || spot->fanned || spot->open || !amb_survey_is_near_home(&context, i))
            continue;
        spot->fanned = true;
        ok = enqueue_fan(survey, i);
    }
    return ok;
}

/* Jumps at what is still cut off, from or to the spots that have not been tried for it. */
static amble_result begin_round(amble_survey *survey) {
    survey_work *work = survey->work;
    drop_reached_floor(survey);
    bool ok = amb_survey_mark_returns(survey, ++work->round);
    if (work->round > 1 && survey->links.count == work->links_last_round) return fed(ok && fan_out(survey));
    work->links_last_round = survey->links.count;
    for (uint32_t i = 0; ok && i < survey->floor.count; i++) {
        survey_floor *floor = &survey->floor.items[i];
        if (floor->spots_tried < survey->spots.count)
            ok = enqueue_jumps(survey, TRIAL_JUMP_TO, i, floor->spots_tried);
        floor->spots_tried = (uint32_t)survey->spots.count;
    }
    for (uint32_t i = 0; ok && i < survey->spots.count; i++) {
        survey_spot *spot = &survey->spots.items[i];
        if (!spot->returns_since) ok = enqueue_jumps(survey, TRIAL_JUMP_HOME, i, spot->tried_in + 1);
        spot->tried_in = work->round;
    }
    return fed(ok);
}

void amb_survey_end_work(amble_survey *survey) {
    survey_work *work = survey->work;
    if (!work) return;
    for (int i = 0; i < QUEUES; i++) SURVEY_FREE(&survey->memory, work->queues[i].trials);
    SURVEY_FREE(&survey->memory, work->surveyors);
    amb_survey_release(&survey->memory, work, sizeof *work);
    survey->work = NULL;
}

static amble_result advance(amble_survey *survey) {
    survey_work *work = survey->work;
    fill_batch(work);
    /* A round with nothing to aim at is followed at once by the last resort. */
    for (int rounds = 0; rounds < 2 && work->batch_count == 0; rounds++) {
        SURVEY_TRY(begin_round(survey));
        fill_batch(work);
    }
    SURVEY_TRY(run_batch(survey));
    survey->trials_waiting = work->columns - work->columns_scanned;
    for (int i = 0; i < QUEUES; i++)
        survey->trials_waiting += work->queues[i].trials.count - work->queues[i].taken;
    return SURVEY_OK;
}

amble_result amble_survey_advance(amble_survey *survey, bool *done) {
    SURVEY_REQUIRE_SET(survey);
    SURVEY_REQUIRE_SET(done);
    survey_work *work = survey->work;
    if (work) {
        if (work->failure.code == AMBLE_OK) work->failure = advance(survey);
        SURVEY_TRY(work->failure);
        if (work->batch_count == 0) amb_survey_end_work(survey);
    }
    *done = !survey->work;
    return SURVEY_OK;
}
