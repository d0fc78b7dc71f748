/* One question to the world. Trials only read the survey, so a batch of them can run on many threads. */
#ifndef AMBLE_SURVEY_TRIAL_H
#define AMBLE_SURVEY_TRIAL_H

#include "addons/navigation/survey/graph.h"

typedef enum trial_type {
    TRIAL_MOVE,      /* from a spot */
    TRIAL_SCAN,      /* for the next floor down a column of the lattice */
    TRIAL_JUMP_TO,   /* a point of floor, from a spot near it */
    TRIAL_JUMP_HOME, /* from a spot with no way to a start, to one near it that has */
} trial_type;

typedef struct survey_trial {
    uint8_t type;
    uint8_t heading;  /* of a step to the next cell; otherwise NO_HEADING */
    uint8_t rank;     /* of a jump: 0 takes the nearest spot, 1 the next, and so on */
    uint32_t subject; /* the spot, or the point of floor */
    uint32_t oldest;  /* of a jump: the first spot, or round, that has not been tried */
    union {
        survey_move move;
        struct {
            survey_cell cell;
            double top;
        } column;
    };
} survey_trial;

typedef enum trial_end {
    TRIAL_NOTHING,
    TRIAL_AT_SPOT,
    TRIAL_AT_NEW_PLACE,
    TRIAL_LEFT_WORLD,
    TRIAL_MET_FACE, /* a scan, which goes on below it */
    TRIAL_MET_FLOOR
} trial_end;

typedef struct trial_outcome {
    amble_result result;
    trial_end end;
    survey_link link;
    survey_spot place;
    amble_vec3 last_ground, brink; /* of a leak */
    amble_vec3 dip;                /* the middle of the gap, if it `dipped` */
    double below;                  /* the height from which a scan goes on */
    double edge;      /* how far it had gone when it could last jump, before it first could not */
    bool left_ground; /* for more than a bump */
    bool dipped;      /* it sank or lost its footing on the way, and came up again */
    bool straight;    /* it came to rest at its aim */
    uint64_t ticks;
} trial_outcome;

/* Where the survey looks, and how far a jump can go. */
typedef struct survey_limits {
    survey_cell least, most;
    double bottom, top;
    double jump_range, jump_rise;
    uint8_t jumps; /* between landings */
} survey_limits;

typedef struct trial_context {
    const amble_survey *survey;
    const survey_limits *limits;
    amble_surveyor surveyor;
} trial_context;

survey_move amb_survey_move_by(amble_vec3 aim);

/* trial.c */
void amb_survey_try_move(const trial_context *context, uint32_t from, survey_move move,
                         trial_outcome *outcome);
void amb_survey_try_start(const trial_context *context, amble_vec3 start, trial_outcome *outcome);

/* floor.c */
bool amb_survey_cast_ray(const trial_context *context, amble_vec3 from, amble_vec3 to, amble_contact *hit,
                         trial_outcome *outcome);
/* Whether a spot that has a way to a start is within a jump. */
bool amb_survey_is_near_home(const trial_context *context, uint32_t spot);
void amb_survey_scan(const trial_context *context, const survey_trial *trial, trial_outcome *outcome);
void amb_survey_try_jump(const trial_context *context, const survey_trial *trial, trial_outcome *outcome);

#endif
