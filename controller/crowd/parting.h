/* What two characters that have ended up in each other must each do to part. */
#ifndef AMBLE_CROWD_PARTING_H
#define AMBLE_CROWD_PARTING_H

#include "controller/character/character.h"

typedef struct amb_parting {
    vec normal; /* toward the first */
    double depth;
} amb_parting;

/* Returns whether they overlap, or have gone through each other in this tick. With `askew`, a deep overlap
 * is left at an angle, or a pile that lies in a line, as against a wall, would stay in one. */
bool amb_find_parting(const amb_character *a, const amb_character *b, bool askew, amb_parting *parting);

/* The share of the way that the first goes, where nothing else decides it. */
double amb_share_of_parting(const amb_character *a, const amb_character *b, vec normal);

/* Moves a character that has had its tick, as far as everything but other characters lets it. It gains no
 * speed. Returns how far it went. */
double amb_displace(amb_character *character, vec move);

#endif
