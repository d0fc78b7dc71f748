/* Opens files for Assimp, and mends what it would misread. */
#ifndef DEMO_ASSIMP_FILES_H
#define DEMO_ASSIMP_FILES_H

#include <assimp/cfileio.h>

struct aiFileIO assimp_files(void);

#endif
