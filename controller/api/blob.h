/* A character's saved state as bytes. Objects come back with a rank and a pose, and no id. */
#ifndef AMBLE_API_BLOB_H
#define AMBLE_API_BLOB_H

#include "controller/character/character.h"
#include "controller/result.h"

#define AMB_NO_RANK UINT32_MAX

amble_result amb_write_blob(amb_saved state, double wanted_height, void *blob, size_t capacity, size_t *size);

/* `state` starts as all zeros. */
amble_result amb_read_blob(const unsigned char *bytes, size_t size, amb_saved *state, double *wanted_height);

#endif
