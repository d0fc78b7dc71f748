/* Reads a grey PNG file as heights. */
#include "demo/models/modules.h"

#include "amble/sim.h"
#include "demo/base/fatal.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>

enum { WHITE = 65535, GREY_TOLERANCE = WHITE / 64, PIXEL_BYTES = 6 };

static void give_up(png_structp png, png_const_charp reason) {
    fail(png_get_error_ptr(png), "is damaged, or is not a PNG file (%s)", reason);
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp warning) { (void)png, (void)warning; }

/* 16-bit RGB, whatever the file holds, and with no gamma applied. Null on failure. */
static png_bytep *read_rows(png_structp png, png_infop info, Arena *arena, Problem *problem) {
    if (setjmp(png_jmpbuf(png))) return NULL;
    png_read_info(png, info);
    const size_t columns = png_get_image_width(png, info);
    const size_t rows = png_get_image_height(png, info);
    if (columns < 2 || rows < 2 || columns > AMBLE_MAX_SHAPE_ITEMS / rows) {
        fail(problem, "is %zu by %zu pixels; a heightmap is at least 2 by 2, and has at most %d", columns,
             rows, AMBLE_MAX_SHAPE_ITEMS);
        return NULL;
    }
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_strip_alpha(png);
    png_set_interlace_handling(png);
    png_read_update_info(png, info);
    png_bytep *lines = ARENA_ARRAY(arena, png_bytep, rows);
    for (size_t i = 0; i < rows; i++) lines[i] = ARENA_ARRAY(arena, png_byte, png_get_rowbytes(png, info));
    png_read_image(png, lines);
    png_read_end(png, NULL);
    return lines;
}

static bool copy_heights(const png_bytep *lines, Heightmap *map, Problem *problem) {
    for (size_t row = 0; row < map->rows; row++) {
        const png_byte *pixel = lines[map->rows - 1 - row];
        for (size_t column = 0; column < map->columns; column++, pixel += PIXEL_BYTES) {
            const int red = png_get_uint_16(pixel), green = png_get_uint_16(pixel + 2),
                      blue = png_get_uint_16(pixel + 4);
            /* Its brightness would be a guess: maps in colour code their heights in many ways. */
            if (abs(red - green) > GREY_TOLERANCE || abs(blue - green) > GREY_TOLERANCE)
                return fail(problem,
                            "is in colour, but a heightmap is grey, from black for low to white for high");
            map->heights[row * map->columns + column] = (double)green / WHITE;
        }
    }
    return true;
}

static bool read_heightmap(const char *path, Arena *arena, Heightmap *map, Problem *problem) {
    FILE *file = fopen(path, "rb");
    if (!file) return fail(problem, "cannot read it: %s", strerror(errno));
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, problem, give_up, ignore);
    png_infop info = png_create_info_struct(png);
    if (!info) out_of_memory();
    png_init_io(png, file);
    Arena pixels = {0};
    const png_bytep *lines = read_rows(png, info, &pixels, problem);
    if (lines) {
        map->columns = png_get_image_width(png, info);
        map->rows = png_get_image_height(png, info);
        map->heights = ARENA_ARRAY(arena, double, (size_t)map->columns * map->rows);
        copy_heights(lines, map, problem);
    }
    arena_free(&pixels);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return !problem->found;
}

HeightmapLoader *const amble_heightmap_reader = read_heightmap;
