#include "demo/test/folders.h"

#include "demo/scene/readers.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int is_shown(const struct dirent *entry) { return entry->d_name[0] != '.'; }

bool list_json_files(const char *folder, Arena *arena, Paths *paths, Problem *problem) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_shown, alphasort);
    if (count < 0) return fail(problem, "%s: cannot read it: %s", folder, strerror(errno));
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        const char *path = arena_format(arena, "%s%s%s", folder, slash, entries[i]->d_name);
        const char *extension = strrchr(entries[i]->d_name, '.');
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            list_json_files(path, arena, paths, problem);
        else if (extension && strcasecmp(extension, ".json") == 0)
            LIST_ADD(*paths, path);
        free(entries[i]);
    }
    free((void *)entries);
    return !problem->found;
}

bool may_be_scene(const char *path) {
    Problem unreadable = {0};
    json_t *document = load_document(path, &unreadable);
    const bool may = !document || json_object_get(document, "duration") ||
                     json_object_get(document, "include") || json_object_get(document, "characters");
    json_decref(document);
    return may;
}
