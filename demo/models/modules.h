/* The readers of level files. Their libraries are optional, and Assimp takes longer to load than most runs
 * take, so each is a module that is opened on first use. A reader's problem does not name the file. */
#ifndef DEMO_MODULES_H
#define DEMO_MODULES_H

#include "demo/models/model.h"

#include <jansson.h>

typedef struct Heightmap {
    double *heights; /* from 0 to 1, row by row from the bottom of the picture */
    uint32_t columns, rows;
} Heightmap;

typedef bool HeightmapLoader(const char *path, Arena *arena, Heightmap *map, Problem *problem);

/* Gives a saved Bullet world as a scene, whose "comment" says what it could not keep. `omissions` are its
 * bodies to leave out. Null on failure. */
struct Omissions;
typedef json_t *WorldLoader(const char *path, struct Omissions *omissions, double units_per_metre,
                            Problem *problem);

/* Each module's one export. */
extern ModelLoader *const amble_assimp_reader;
extern ModelLoader *const amble_gltf_reader;
extern HeightmapLoader *const amble_heightmap_reader;
extern WorldLoader *const amble_bullet_reader;

#endif
