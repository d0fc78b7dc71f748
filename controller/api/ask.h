/* Putting a question to the mover between ticks. */
#ifndef AMBLE_API_ASK_H
#define AMBLE_API_ASK_H

#include "controller/api/checks.h"

typedef void amb_answer(amb_mover *mover, const amb_character *character, void *question);

/* Gathers more until the mover can answer, so `answer` may be called several times. */
amble_result amb_ask(amble_world *world, amb_character *character, amb_answer *answer, void *question);

/* Frees characters that a filter destroyed meanwhile, once nothing points to them. Returns `result`. */
amble_result amb_end_questions(amble_world *world, amble_result result);

#endif
