/* Tells the kinds of file apart, and hands each to its reader. */
#ifndef DEMO_LOAD_H
#define DEMO_LOAD_H

#include "demo/models/modules.h"

typedef enum FileKind { FILE_SCENE, FILE_MODEL, FILE_HEIGHTMAP, FILE_BULLET } FileKind;

/* By its name, or else by how it starts. */
FileKind file_kind(const char *path);

/* Refuses the text that Git leaves in place of a large file that was not fetched. */
bool check_not_lfs_pointer(const char *path, Problem *problem);

ModelLoader load_model;
HeightmapLoader load_heightmap;
WorldLoader load_bullet_world;

#endif
