/* From a file's bytes to JSON. */
#include "demo/scene/readers.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool starts_with(const char *text, size_t size, const char *prefix) {
    return size >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static const char *advice_on(const json_error_t *error) {
    if (json_error_code(error) == json_error_invalid_utf8) return "; save it as UTF-8";
    return strstr(error->text, "near '/'")
               ? "; JSON has no comments, but any object may have a \"comment\" key"
               : "";
}

json_t *scene_parse(const char *path, const char *text, size_t size, Problem *problem) {
    static const char utf8_mark[] = "\xEF\xBB\xBF";
    if (starts_with(text, size, "\xFF\xFE") || starts_with(text, size, "\xFE\xFF")) {
        fail(problem, "%s: is UTF-16; save it as UTF-8", path);
        return NULL;
    }
    const size_t skipped = starts_with(text, size, utf8_mark) ? strlen(utf8_mark) : 0;
    json_error_t error;
    json_t *document = json_loadb(text + skipped, size - skipped, JSON_REJECT_DUPLICATES, &error);
    if (!document) {
        fail(problem, "%s:%d:%d: not valid JSON: %s%s", path, error.line, error.column, error.text,
             advice_on(&error));
    }
    return document;
}

json_t *load_document(const char *path, Problem *problem) {
    if (!check_not_lfs_pointer(path, problem)) return NULL;
    if (file_kind(path) != FILE_SCENE) {
        fail(problem,
             "%s: is not a scene. If it is a level, amble play and amble render take it, and a scene can "
             "name it",
             path);
        return NULL;
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail(problem, "%s: cannot read it: %s", path, strerror(errno));
        return NULL;
    }
    struct stat status;
    bool too_large = fstat(fileno(file), &status) == 0 && status.st_size > SCENE_MAX_BYTES;
    LIST(char) text = {0};
    while (!too_large && !feof(file) && !ferror(file)) { /* a pipe has no size to ask for */
        text.items = list_with_room(text.items, text.count, &text.capacity, 1);
        text.count += fread(text.items + text.count, 1, text.capacity - text.count, file);
        too_large = text.count > SCENE_MAX_BYTES;
    }
    json_t *document = NULL;
    if (too_large) {
        fail(problem, "%s: is larger than %d MB", path, SCENE_MAX_BYTES >> 20);
    } else if (ferror(file)) {
        fail(problem, "%s: cannot read it: %s", path, strerror(errno));
    } else {
        document = scene_parse(path, text.items ? text.items : "", text.count, problem);
    }
    free(text.items);
    fclose(file);
    return document;
}
