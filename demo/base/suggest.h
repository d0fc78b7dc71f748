/* Finds the word that a misspelt one was meant to be. */
#ifndef DEMO_SUGGEST_H
#define DEMO_SUGGEST_H

#include <stddef.h>

/* Set `given`, zero the rest, and offer each candidate. `best` stays null if none is close. */
typedef struct Suggestion {
    const char *given;
    const char *best;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

#endif
