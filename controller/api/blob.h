/* A character's saved state as bytes. Objects come back with a rank and a pose, and no id. */
#ifndef AMBLE_API_BLOB_H
#define AMBLE_API_BLOB_H

#include "controller/character/character.h"
#include "controller/result.h"

#define AMB_NO_RANK UINT32_MAX

typedef struct amb_snapshot {
    amb_saved saved;
    amble_settings settings; /* of which only the height and the shape are saved */
    amb_mode_states states;
} amb_snapshot;

/* `stack` is the character's, and may be null. */
amble_result amb_write_blob(amb_snapshot snapshot, const amb_stack *stack, void *blob, size_t capacity,
                            size_t *size);

/* `snapshot` starts as zeros, but for the settings. */
amble_result amb_read_blob(const unsigned char *bytes, size_t size, const amb_stack *stack,
                           amb_snapshot *snapshot);

#endif
