/* What a move comes to. Finding it only reads the character, so a move can be run again on more geometry. */
#ifndef AMBLE_CHARACTER_OUTCOME_H
#define AMBLE_CHARACTER_OUTCOME_H

#include "controller/character/character.h"

typedef struct amb_outcome {
    /* From amb_move. */
    amb_mover mover;
    amb_travel travel;
    vec held_back;   /* of the base's velocity, what obstacles stopped */
    double eye_jump; /* of the head, by growing */
    bool crushed;
    amb_contact crush; /* only if crushed */

    /* From amb_sense, which leaves the ground itself in the mover. */
    amble_ground_state ground_state;
    bool ground_found;
    double ground_distance;
    const amb_object
        *base; /* that it stands on, or the ladder or water that it is in, if that can move; or null */
    bool in_static_medium;
    bool holds; /* one of the host's modes holds on to that base, or to something static */
    amb_medium medium;
    amb_object_set triggers;
    amb_contacts near; /* as far off as the engine makes contacts with loose bodies */

    amb_mode_states states; /* of the stack, if there is one */
} amb_outcome;

/* move.c: carries out the plan, with a mover that has just begun. */
void amb_move(const amb_character *character, amb_outcome *outcome);

/* sense.c: finds what is around the end of the move. */
void amb_sense(const amb_character *character, amb_outcome *outcome);

#endif
