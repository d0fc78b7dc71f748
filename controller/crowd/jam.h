/* Right of way. Walkers that press through one gap form an arch that would stand for ever. So a walker that
 * is stalled by those behind it has them step back, and they pass that on. The one in front never steps
 * back, so it gets through, and then the next. Nobody who stands still, or comes head-on, is moved. */
#ifndef AMBLE_CROWD_JAM_H
#define AMBLE_CROWD_JAM_H

#include "controller/character/character.h"

/* Fills in the right of way on a character's plane against another that is at hand. */
void amb_settle_way(const amb_character *character, const amb_character *other,
                    amb_separation_plane *separation);

/* Whether the character may step back into the other. Two walkers in a doorway and a third behind them can
 * lock so that none has room to move, and if the third does not give way, nothing else would free them. */
bool amb_squeezes_past(const amb_character *character, const amb_character *other, bool overlapping);

/* After a move: takes up a request to step back as a detour, and notes who stalled it. */
void amb_note_jam(amb_character *character, const amb_mover *mover);

#endif
