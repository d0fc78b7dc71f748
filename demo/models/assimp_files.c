#include "demo/models/assimp_files.h"

#include "demo/base/fatal.h"
#include "demo/base/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct OpenFile {
    struct aiFile calls;
    FILE *stream;
    char *text; /* what `stream` reads, if not the file itself */
    size_t size;
} OpenFile;

static OpenFile *own(struct aiFile *file) { return (OpenFile *)file; }

static size_t read_items(struct aiFile *file, char *into, size_t size, size_t count) {
    return fread(into, size, count, own(file)->stream);
}

static size_t tell(struct aiFile *file) { return (size_t)ftell(own(file)->stream); }
static size_t measure(struct aiFile *file) { return own(file)->size; }

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    const int from = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(own(file)->stream, (long)offset, from) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

/* Assimp skips an OBJ line that starts with a byte-order mark or a space, and then every later face has the
 * wrong corners. */
static void trim_lines(OpenFile *file) {
    char *text = file->text = allocate_or_exit(file->size + 1);
    const size_t size = fread(text, 1, file->size, file->stream);
    size_t kept = 0;
    bool is_at_start = true;
    for (size_t i = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < size; i++) {
        if (is_at_start && (text[i] == ' ' || text[i] == '\t')) continue;
        /* After a backslash the line goes on, and a space may be all that parts two numbers. */
        if (text[i] != '\n' || !kept || text[kept - 1] != '\r')
            is_at_start = (text[i] == '\n' || text[i] == '\r') && !(kept && text[kept - 1] == '\\');
        text[kept++] = text[i];
    }
    text[kept++] = '\n';
    fclose(file->stream);
    file->size = kept;
    file->stream = fmemopen(text, kept, "rb");
    if (!file->stream) out_of_memory();
}

static struct aiFile *open_file(struct aiFileIO *files, const char *path, const char *mode) {
    (void)files, (void)mode;
    Arena arena = {0};
    struct stat status;
    if (stat(path, &status) != 0) path = path_of_uri(&arena, path); /* glTF names its buffers so */
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    const bool is_obj = has_extension(path, ".obj") || has_extension(path, ".mtl");
    arena_free(&arena);
    if (!stream) return NULL;
    OpenFile *file = allocate_or_exit(sizeof *file);
    *file = (OpenFile){{.ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek},
                       .stream = stream,
                       .size = (size_t)status.st_size};
    if (is_obj) trim_lines(file);
    return &file->calls;
}

static void close_file(struct aiFileIO *files, struct aiFile *file) {
    (void)files;
    fclose(own(file)->stream);
    free(own(file)->text);
    free(file);
}

struct aiFileIO assimp_files(void) {
    return (struct aiFileIO){.OpenProc = open_file, .CloseProc = close_file};
}
