/* Assimp ignores the glTF extensions that it does not know, even those that a file requires, and then gives
 * the wrong triangles. So a file's list of them is read first. */
#ifndef DEMO_GLTF_EXTENSIONS_H
#define DEMO_GLTF_EXTENSIONS_H

#include "demo/base/problem.h"

/* Whether `path` is quantized or instanced glTF. It finds a problem if no reader can give its triangles. */
bool gltf_is_beyond_assimp(const char *path, Problem *problem);

#endif
