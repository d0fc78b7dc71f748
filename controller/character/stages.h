/* The stages of a tick, in their order. turns.c says which thread may run them. */
#ifndef AMBLE_STAGES_H
#define AMBLE_STAGES_H

#include "controller/world/world.h"

/* ---- body.c: read the body, and, last, write it ---- */

/* Takes what was done to its velocity and filter, and notes whether the host has moved it. */
void amb_take_news(const amble_world *world, amb_character *character, bool stepped);
void amb_follow_host(amble_world *world, amb_character *character);

/* Between ticks: both of those, or the first as though the host had not moved it. */
void amb_read_body(amble_world *world, amb_character *character);
void amb_take_kick(amble_world *world, amb_character *character);

void amb_write_body(amble_world *world, const amb_character *character);
/* Returns false, having done nothing, where it takes the stepping thread. */
bool amb_write_body_alone(const amble_world *world, const amb_character *character);

/* Puts the lower sphere's centre there, with no ground under it yet. */
void amb_place(amble_world *world, amb_character *character, vec centre);

/* Turns the capsule about its lower sphere. */
void amb_turn_up(amble_world *world, amb_character *character, vec up);

/* ---- prepare.c ---- */

/* Decides whether the character rests, and if not, its plan. */
void amb_prepare(amble_world *world, amb_character *character, double seconds);

/* Whether `amb_prepare` would change nothing else, so that any thread may run it. */
bool amb_prepares_alone(const amble_world *world, const amb_character *character);

/* A quick way to tell that one which rested in the last tick needs no preparing. */
bool amb_rests_on(const amble_world *world, const amb_character *character);

void amb_clear_plan(amb_plan *plan, double seconds);

/* ---- carry.c ---- */

/* Plans the displacement that the ground's own motion gives. */
void amb_plan_carry(amble_world *world, amb_character *character);

/* Whether the ground has gone without moving for longer than any frame of the host's. */
bool amb_ground_is_still(const amb_support *support);

/* Records the object under a footing. */
void amb_take_support(const amb_mover *mover, amb_support *support);

/* ---- jump.c, velocity.c ---- */

void amb_leave_ground(amb_character *character);
bool amb_can_jump(const amb_character *character);
void amb_try_jump(amb_character *character);
void amb_decide_velocity(const amble_world *world, amb_character *character);

/* The mean velocity of the coming tick, if nothing interferes. */
vec amb_coming_velocity(const amble_world *world, const amb_character *character);

/* ---- medium.c ---- */

amble_locomotion amb_choose_locomotion(const amb_character *character, vec wanted);

/* What a climber's input comes to. */
vec amb_climbing_velocity(const amb_motion *motion, vec wanted);

/* Whether the water lifts more than the character weighs. */
bool amb_floats(const amb_medium *medium);

void amb_sense_medium(amb_mover *mover, const amb_character *character, amb_medium *medium,
                      amb_object_set *sensors);

/* ---- gather.c ---- */

bool amb_is_gathered_for(const amb_character *character, vec move);

/* Makes the character's nearby geometry hold a move from where it is. Returns false for want of memory. */
bool amb_gather_for(amble_world *world, amb_character *character, vec move);

void amb_begin_mover(const amble_world *world, const amb_character *character, const amb_nearby *nearby,
                     amb_mover *mover);

/* A job asks its questions of a fresh mover, and changes nothing if the probe has escaped. */
typedef void amb_job(amb_mover *mover, amb_character *character, void *context);

/* Runs a job on the stepping thread, gathering more until its questions are covered. Geometry other than the
 * character's own is gathered afresh, with the other characters in it. Returns false for want of memory. */
bool amb_run_job(amble_world *world, amb_character *character, amb_nearby *nearby, amb_job *job,
                 void *context);

/* Runs `amb_move` so. For want of memory the character stands still. */
void amb_move_here(amble_world *world, amb_character *character, amb_nearby *nearby);

/* ---- crowd.c ---- */

/* Where the character may be during this tick. */
amb_aabb amb_reach_of(const amble_world *world, const amb_character *character);

/* Gives each character its fences, and wakes those that another is about to meet. */
void amb_fence_crowd(amble_world *world);

/* ---- fence.c ---- */

/* Returns whether the two are near enough to need fences. */
bool amb_fence_pair(amble_world *world, amb_character *a, amb_character *b);

/* ---- jam.c ---- */

/* The urgency with which a character that touches another asks it to step back, or 0. */
int amb_claim(const amb_character *claimant, const amb_character *other, vec toward_other);

/* Turns the plan of a character that has been asked to step back. */
void amb_give_way(amb_character *character);

void amb_note_jam(const amb_mover *mover, amb_character *character);

/* ---- move.c ---- */

/* What a move came to, beyond what is left in the mover. */
typedef struct amb_travel {
    vec fall;      /* at the end, before it is clipped */
    vec impact;    /* the velocity at landing */
    vec held_back; /* of the ground's velocity, what obstacles stopped */
    bool left_ground, landed, crushed;
    amb_contact crush; /* only if crushed */
    double hover;
    double eye_jump; /* of the head, by growing */
} amb_travel;

/* Travels, and then concludes. */
amb_job amb_move;

void amb_travel_by_plan(amb_mover *mover, const amb_character *character, amb_travel *travel);

/* Holds a flat foot up, level with the edge that the round one sinks around. Returns by how much. */
double amb_hover(amb_mover *mover);

/* ---- sense.c ---- */

typedef struct amb_below {
    amble_ground_state state;
    bool found;
    double distance;
} amb_below;

/* For a capsule without support. Leaves what it finds in the mover's footing. */
amb_below amb_look_below(amb_mover *mover, amble_locomotion locomotion);

/* What is touched, and then the loose bodies that are only `near`. */
void amb_list_touches(const amb_mover *mover, amb_character *character, const amb_contacts *near);

/* ---- clip.c ---- */

/* Takes from the velocity what the blockers stopped, and notes a hit to the head or on another character. */
void amb_clip_velocity(const amb_mover *mover, amb_character *character);

vec amb_real_velocity(const amb_mover *mover, const amb_character *character);

/* ---- conclude.c ---- */

/* Senses what is around the end of a move and, unless the probe escapes, makes it the character's state. */
void amb_conclude(amb_mover *mover, amb_character *character, const amb_travel *travel);

/* ---- push.c, report.c ---- */

/* Whether committing may change more than the character's own body. */
bool amb_pushes(const amb_character *character);

/* Pushes what the character ran into or stands on, and writes its body. */
void amb_commit(amble_world *world, amb_character *character);

bool amb_has_events(const amb_character *character);
void amb_report(amble_world *world, amb_character *character);

/* ---- turns.c ---- */

void amb_take_turns(amble_world *world, double seconds, bool stepped);

/* ---- tick.c ---- */

/* Brings the backend and gravity up to date, between ticks. */
void amb_refresh_gravity(amble_world *world);

/* Ends a span in which callbacks may have run, and frees the characters that they destroyed. */
void amb_end_work(amble_world *world);

#endif
