#include "demo/models/load.h"

#include "demo/base/fatal.h"
#include "demo/base/files.h"
#include "demo/models/gltf_extensions.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD_SIZE = 64 };

typedef struct Module {
    const char *name, *reads, *library;
} Module;

static const Module ASSIMP = {"assimp", "model files", "Assimp"};
static const Module GLTF = {"gltf", "quantized or instanced glTF", "TinyGLTF"};
static const Module HEIGHTMAP = {"heightmap", "heightmaps", "libpng"};
static const Module BULLET = {"bullet", ".bullet files", "Bullet's extras"};

static bool is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* A pipe would lose what is read, so it gives nothing. */
static const char *read_head(const char *path, char head[HEAD_SIZE]) {
    FILE *file = is_regular_file(path) ? fopen(path, "rb") : NULL;
    head[file ? fread(head, 1, HEAD_SIZE - 1, file) : 0] = '\0';
    if (file) fclose(file);
    return head;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_quake_map(const char *path) {
    return has_extension(path, ".map") || has_extension(path, ".bsp") || has_extension(path, ".vmf");
}

FileKind file_kind(const char *path) {
    char head[HEAD_SIZE];
    read_head(path, head);
    if (has_extension(path, ".json") || !is_regular_file(path)) return FILE_SCENE;
    if (has_extension(path, ".png")) return FILE_HEIGHTMAP;
    if (has_extension(path, ".bullet") || starts_with(head, "BULLET")) return FILE_BULLET;
    const bool is_json = head[strspn(head, "\xEF\xBB\xBF \t\r\n")] == '{';
    return is_json && !has_extension(path, ".gltf") && !is_quake_map(path) ? FILE_SCENE : FILE_MODEL;
}

bool check_not_lfs_pointer(const char *path, Problem *problem) {
    char head[HEAD_SIZE];
    return !starts_with(read_head(path, head), "version https://git-lfs") ||
           fail(problem, "%s: is a Git LFS pointer, not the file itself; fetch it with git lfs pull", path);
}

static bool check_input(const char *path, Problem *problem) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return fail(problem, "%s: cannot read it: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode)) return fail(problem, "%s: is not a file", path);
    if (status.st_size == 0) return fail(problem, "%s: is empty", path);
    return check_not_lfs_pointer(path, problem);
}

/* The address of the module's export, or null. */
static const void *open_reader(const Module *module, Problem *problem) {
    Arena arena = {0};
    const char *path =
        find_own_file(&arena, arena_format(&arena, "amble-%s" DEMO_MODULE_SUFFIX, module->name));
    void *library = path ? dlopen(path, RTLD_LAZY) : NULL;
    const void *reader =
        library ? dlsym(library, arena_format(&arena, "amble_%s_reader", module->name)) : NULL;
    if (!path)
        fail(problem, "this build reads no %s: install %s and build again", module->reads, module->library);
    if (path && !reader) fail(problem, "%s", dlerror());
    arena_free(&arena);
    return reader;
}

static bool conclude_reading(const char *path, const Problem *why, Problem *problem) {
    end_reading();
    return !why->found || fail(problem, "%s: %s", path, why->text);
}

static bool check_is_model(const char *path, Problem *problem) {
    if (is_quake_map(path)) {
        return fail(problem,
                    "%s: is a map for Quake or an engine like it, which amble does not read; export it "
                    "from its editor as OBJ or glTF",
                    path);
    }
    const FileKind kind = file_kind(path);
    if (kind == FILE_HEIGHTMAP)
        return fail(problem, "%s: is a picture; use it as a heightfield's \"image\"", path);
    if (kind == FILE_BULLET)
        return fail(problem, "%s: is a whole world; use it as the scene's \"include\"", path);
    return true;
}

bool load_model(const char *path, Model *model, Problem *problem) {
    if (!check_input(path, problem) || !check_is_model(path, problem)) return false;
    Problem why = {0};
    begin_reading(path);
    const Module *module = gltf_is_beyond_assimp(path, &why) ? &GLTF : &ASSIMP;
    ModelLoader *const *read = why.found ? NULL : open_reader(module, &why);
    if (read && (*read)(path, model, &why) && model->indices.count == 0) fail(&why, "has no triangles");
    char head[HEAD_SIZE];
    if (why.found && (starts_with(read_head(path, head), "\xFF\xFE") || starts_with(head, "\xFE\xFF")))
        fail(problem, "%s: is UTF-16; save it as UTF-8", path);
    return conclude_reading(path, &why, problem);
}

bool load_heightmap(const char *path, Arena *arena, Heightmap *map, Problem *problem) {
    if (!check_input(path, problem)) return false;
    Problem why = {0};
    begin_reading(path);
    HeightmapLoader *const *read = open_reader(&HEIGHTMAP, &why);
    if (read) (*read)(path, arena, map, &why);
    return conclude_reading(path, &why, problem);
}

json_t *load_bullet_world(const char *path, struct Omissions *omissions, double units_per_metre,
                          Problem *problem) {
    if (!check_input(path, problem)) return NULL;
    Problem why = {0};
    begin_reading(path);
    WorldLoader *const *read = open_reader(&BULLET, &why);
    json_t *scene = read ? (*read)(path, omissions, units_per_metre, &why) : NULL;
    conclude_reading(path, &why, problem);
    return scene;
}
