/* A survey that is still being made. */
#ifndef AMBLE_SURVEY_SPREAD_H
#define AMBLE_SURVEY_SPREAD_H

#include "addons/navigation/survey/trial.h"

enum { batch_size = 256 };

typedef struct trial_queue {
    SURVEY_ARRAY(survey_trial) trials;
    size_t taken;
} trial_queue;

/* Walks go first, so that jumps find spots to land by. */
enum { WALKS, STUNTS, QUEUES };

struct survey_work {
    SURVEY_ARRAY(amble_surveyor) surveyors;
    survey_limits limits;
    trial_queue queues[QUEUES];
    survey_trial batch[batch_size];
    trial_outcome outcomes[batch_size];
    size_t batch_count;
    uint32_t round; /* of aimed jumps */
    size_t links_last_round;
    uint64_t columns, columns_scanned;
    amble_result failure;
};

static inline amble_result fed(bool had_memory) { return had_memory ? SURVEY_OK : SURVEY_NO_MEMORY; }

/* Adds a spot, and the steps to try from it. */
amble_result amb_survey_spread_from(amble_survey *survey, survey_spot place);

/* Has every column within the limits scanned for floor, once the moves have run out. */
amble_result amb_survey_plan_scan(amble_survey *survey);

void amb_survey_end_work(amble_survey *survey);

#endif
