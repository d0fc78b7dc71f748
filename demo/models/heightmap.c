/* Reads a grey picture as heights. */
#include "demo/models/modules.h"

#include "amble/sim.h"

#include <stb_image.h>
#include <stdlib.h>

enum { WHITE = 65535, GREY_TOLERANCE = WHITE / 64 };

static bool read_heightmap(const char *path, Arena *arena, Heightmap *map, Problem *problem) {
    int columns = 0;
    int rows = 0;
    int channels = 0;
    if (!stbi_info(path, &columns, &rows, &channels))
        return fail(problem, "is not a PNG file, or is damaged");
    if (columns < 2 || rows < 2 || columns > AMBLE_MAX_SHAPE_ITEMS / rows) {
        return fail(problem, "is %d by %d pixels; a heightmap is at least 2 by 2, and has at most %d",
                    columns, rows, AMBLE_MAX_SHAPE_ITEMS);
    }
    stbi_us *pixels = stbi_load_16(path, &columns, &rows, &channels, 3);
    if (!pixels) return fail(problem, "cannot read it: the picture is damaged (%s)", stbi_failure_reason());
    *map = (Heightmap){ARENA_ARRAY(arena, double, (size_t)columns *(size_t)rows), (uint32_t)columns,
                       (uint32_t)rows};
    const stbi_us *pixel = pixels;
    for (size_t row = map->rows; row-- > 0 && !problem->found;) {
        for (size_t column = 0; column < map->columns; column++, pixel += 3) {
            /* Its brightness would be a guess: maps in colour code their heights in many ways. */
            if (abs(pixel[0] - pixel[1]) > GREY_TOLERANCE || abs(pixel[2] - pixel[1]) > GREY_TOLERANCE)
                fail(problem, "is in colour, but a heightmap is grey, from black for low to white for high");
            map->heights[row * map->columns + column] = (double)pixel[1] / WHITE;
        }
    }
    stbi_image_free(pixels);
    return !problem->found;
}

HeightmapLoader *const amble_heightmap_reader = read_heightmap;
