/* Types and conventions that every Amble header shares.
 *
 * - Lengths are in the world's units. Defaults are given in metres and scale with `units_per_metre`.
 *   Angles are in degrees.
 * - A struct that starts with `size` may gain fields in later releases. Get one from its amble_default_*
 *   function, or for output from AMBLE_SIZED, so that `size` is set.
 * - A call that fails changes nothing. The library never prints, aborts or throws.
 * - One world is used from one thread at a time. Separate worlds share nothing. */
#ifndef AMBLE_BASE_H
#define AMBLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define AMBLE_VERSION_MAJOR 0
#define AMBLE_VERSION_MINOR 2
#define AMBLE_VERSION_PATCH 0

#if defined(_WIN32) && defined(AMBLE_EXPORTS)
#define AMBLE_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32) && !defined(AMBLE_HIDDEN)
#define AMBLE_VISIBLE __attribute__((visibility("default")))
#else
#define AMBLE_VISIBLE
#endif

#ifdef __cplusplus
#define AMBLE_API extern "C" AMBLE_VISIBLE
#else
#define AMBLE_API AMBLE_VISIBLE
#endif

/* Declares a zeroed struct with its size set: AMBLE_SIZED(amble_state, state); */
#define AMBLE_SIZED(type, name)                                                                              \
    type name;                                                                                               \
    memset(&(name), 0, sizeof(type));                                                                        \
    (name).size = sizeof(type)

/* For a limit that should never apply. Infinity itself is refused. */
#define AMBLE_UNLIMITED 1e30

/* No coordinate, speed or length may be larger than this. */
#define AMBLE_MAX_MAGNITUDE 1e12

typedef enum amble_code {
    AMBLE_OK = 0,
    AMBLE_INVALID_ARGUMENT = 1, /* null, not finite or out of range */
    AMBLE_STALE_ID = 2,         /* the character was destroyed, or never existed */
    AMBLE_OUT_OF_MEMORY = 3,
    AMBLE_UNSUPPORTED = 4, /* this world, body or shape cannot do that */
    AMBLE_MISMATCH = 5,    /* another precision or version of Bullet, or a newer struct or blob */
    AMBLE_BUSY = 6,        /* not allowed during a step, or while something else depends on it */
    AMBLE_NOT_FOUND = 7
} amble_code;

typedef struct amble_result {
    amble_code code;
    const char *message; /* names the cause; static, and never null */
} amble_result;

typedef struct amble_vec3 {
    double x, y, z;
} amble_vec3;

typedef struct amble_quat {
    double x, y, z, w;
} amble_quat;

/* The characters of one physics world. */
typedef struct amble_world amble_world;

/* Never 0, and never reused by its world. */
typedef uint64_t amble_character_id;

/* One of the host's collision objects, or 0 for none. With Bullet it is the btCollisionObject's address. */
typedef uint64_t amble_object;

/* A piece of an object. A field is -1 where it does not apply. */
typedef struct amble_sub_shape {
    int32_t child;    /* index in the outermost compound */
    int32_t part;     /* of a mesh, as Bullet numbers it */
    int32_t triangle; /* within that part */
} amble_sub_shape;

/* Both functions null selects malloc and free. Called on the stepping thread only. */
typedef struct amble_allocator {
    void *(*allocate)(void *user, size_t size); /* aligned to 16 bytes; may return null */
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} amble_allocator;

/* The library's version, as "major.minor.patch". */
AMBLE_API const char *amble_version(void);

#endif
