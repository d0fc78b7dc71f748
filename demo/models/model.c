#include "demo/models/model.h"

#include "demo/base/files.h"

#include <dlfcn.h>

bool load_model(const char *path, Arena *arena, Model *model, Problem *problem) {
    const char *module_path = find_own_file(arena, DEMO_MODEL_MODULE);
    if (!module_path) return fail(problem, "this build reads no model files: install Assimp and build again");
    void *module = dlopen(module_path, RTLD_LAZY);
    ModelLoader *const *loader = module ? dlsym(module, "amble_model_loader") : NULL;
    return loader ? (*loader)(path, arena, model, problem) : fail(problem, "%s", dlerror());
}
