/* The optional moves as scene keys. A key is a move's name and a field of its definition. */
#ifndef DEMO_MOVES_H
#define DEMO_MOVES_H

#include "amble/moves/dash.h"
#include "amble/moves/glide.h"
#include "amble/moves/grapple.h"
#include "amble/moves/ledge_hang.h"
#include "amble/moves/mantle.h"
#include "amble/moves/quake.h"
#include "amble/moves/slide.h"
#include "amble/moves/wall_jump.h"
#include "amble/moves/wall_run.h"
#include "amble/moves/wall_slide.h"

/* All but the grapple, which is added in a way of its own. */
#define EACH_PLAIN_MOVE(apply)                                                                               \
    apply(dash) apply(slide) apply(glide) apply(quake) apply(wall_slide) apply(wall_jump) apply(wall_run)    \
        apply(mantle) apply(ledge_hang)
#define EACH_MOVE(apply) EACH_PLAIN_MOVE(apply) apply(grapple)

#define MOVE_ENUMERATOR(name) MOVE_##name,
typedef enum Move { EACH_MOVE(MOVE_ENUMERATOR) MOVE_COUNT } Move;

#define MOVE_DEF(name) amble_##name##_def name;
typedef struct MoveDefs {
    EACH_MOVE(MOVE_DEF)
} MoveDefs;

/* NOLINTNEXTLINE(*.Padding): a short table, whose rows read best in this order */
typedef struct MoveKey {
    const char *key; /* null ends the list */
    Move move;
    size_t offset; /* in MoveDefs */
    bool is_count;
} MoveKey;

extern const MoveKey MOVE_KEYS[];
extern const char *const MOVE_NAMES[];

typedef struct MoveValue {
    const MoveKey *key;
    double value;
} MoveValue;

/* What a character, or a `settings` event, says of moves. */
typedef struct MoveChanges {
    uint32_t named; /* a bit for each move */
    size_t count;
    MoveValue values[];
} MoveChanges;

#endif
