/* Public structs that start with `size` grow at the end, so a caller's may be shorter than the library's.
 * A call works on a whole struct of its own, and copies only as much as the caller's holds. */
#ifndef AMBLE_SIZED_H
#define AMBLE_SIZED_H

#include "controller/result.h"

/* Where each struct ended when it was first released. No caller's is shorter. These never change. */
#define AMB_END_OF(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))
#define AMB_FIRST_SIZE_amble_character_def AMB_END_OF(amble_character_def, body)
#define AMB_FIRST_SIZE_amble_contact AMB_END_OF(amble_contact, distance)
#define AMB_FIRST_SIZE_amble_event AMB_END_OF(amble_event, value)
#define AMB_FIRST_SIZE_amble_forecast AMB_END_OF(amble_forecast, landing_object)
#define AMB_FIRST_SIZE_amble_movement AMB_END_OF(amble_movement, has_footing)
#define AMB_FIRST_SIZE_amble_simulation AMB_END_OF(amble_simulation, scenery_only)
#define AMB_FIRST_SIZE_amble_settings AMB_END_OF(amble_settings, keep_static_contacts)
#define AMB_FIRST_SIZE_amble_state AMB_END_OF(amble_state, user)
#define AMB_FIRST_SIZE_amble_surface AMB_END_OF(amble_surface, drag)
#define AMB_FIRST_SIZE_amble_view AMB_END_OF(amble_view, eye)
#define AMB_FIRST_SIZE_amble_world_def AMB_END_OF(amble_world_def, event_capacity)
#define AMB_FIRST_SIZE_amble_world_stats AMB_END_OF(amble_world_stats, vector_kernels)

#define AMB_REQUIRE_SIZED(type, pointer)                                                                     \
    do {                                                                                                     \
        AMB_REQUIRE_SET(pointer);                                                                            \
        AMB_REQUIRE((pointer)->size >= AMB_FIRST_SIZE_##type, #pointer "->size is not set");                 \
        if ((pointer)->size > sizeof(type))                                                                  \
            return amb_fail(AMBLE_MISMATCH, #pointer "->size is from a newer release, or is not set");       \
    } while (0)

/* Copies the fields that lie within the caller's `size`, other than the size itself. */
static inline void amb_copy_fields(void *to, const void *from, size_t size) {
    memcpy((char *)to + sizeof size, (const char *)from + sizeof size, size - sizeof size);
}

/* Fields that the caller's struct lacks keep what `whole` had. */
#define AMB_READ_SIZED(whole, callers) amb_copy_fields(whole, callers, (callers)->size)
#define AMB_WRITE_SIZED(callers, whole) amb_copy_fields(callers, whole, (callers)->size)

#endif
