/* The scenes in a folder. */
#ifndef DEMO_FOLDERS_H
#define DEMO_FOLDERS_H

#include "demo/base/memory.h"

typedef LIST(const char *) Paths;

bool is_folder(const char *path);

/* Adds every .json file in it and below, in order of name. Hidden ones and links to folders are left out. */
bool list_json_files(const char *folder, Arena *arena, Paths *paths, Problem *problem);

/* False only for sound JSON that cannot be a whole scene, such as exported settings. */
bool may_be_scene(const char *path);

#endif
