/* The names of what to leave out of a level. Each may hold a shell's wildcards. */
#ifndef DEMO_OMISSIONS_H
#define DEMO_OMISSIONS_H

#include "demo/base/suggest.h"
#include "demo/models/model.h"

typedef struct Omission {
    Suggestion pattern;
    bool is_used;
} Omission;

typedef struct Omissions {
    Arena arena;
    Omission *items;
    size_t count;
} Omissions;

/* `patterns` must outlast it. End it with omissions_close. */
Omissions omissions_open(const char *const *patterns, size_t count);

bool omits(Omissions *omissions, const char *name);

/* Finds a problem if a pattern has matched nothing, since that is a slip. */
bool omissions_close(Omissions *omissions, Problem *problem);

/* For each piece, whether it stays. A node takes everything under it along. */
bool *pieces_kept(const Model *model, Omissions *omissions, Arena *arena);

#endif
