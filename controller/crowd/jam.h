/* Right of way. Walkers that press through one gap form an arch that would stand for ever, so of two that
 * stall each other the one behind steps back, and passes that on to the walkers behind it. Nobody who stands
 * still, or comes head-on, is moved. */
#ifndef AMBLE_CROWD_JAM_H
#define AMBLE_CROWD_JAM_H

#include "controller/character/character.h"

/* The urgency with which a character that touches another asks it to step back, or 0. */
int amb_claim(const amb_character *claimant, const amb_character *other, vec toward_other);

/* After a move: takes up such a request as a detour, or notes who stalled it. */
void amb_note_jam(amb_character *character, const amb_mover *mover);

#endif
