/* Draws each storey from above, with its walls and the findings. */
#include "demo/check/canvas.h"
#include "demo/check/storeys.h"

#include <stdlib.h>

enum { MARGIN = 12, LINE = 28, LEAST_WIDTH = 760, MARK_RADIUS = 12, BORDER_CELLS = 3 };

static const double USUAL_PIXELS = 1700; /* across the whole picture */
static const double MOST_PIXELS = 8000, LEAST_CELL_PIXELS = 2, MOST_CELL_PIXELS = 20;
static const double SCREEN_SHAPE = 2; /* of width to height, that the panels aim at together */
static const double WALL_TILT = 0.3;  /* the most of up that a wall's normal has */

static const Ink PAPER = 0xFFFFFF, VOID = 0xF1F1EF, OTHER_STOREY = 0xE2E2DF, TEXT = 0x222222, WALL = 0x30343A;
static const Ink SPAWN = 0x1B7F3B, ACCEPTED = 0x777777;
static const Ink MARKS[] = {
    [FINDING_LEAK] = 0xD7191C, [FINDING_TRAP] = 0xC96A00, [FINDING_UNREACHABLE] = 0x7B5EA7};
static const Ink TILES[] = {
    [TILE_FLOOR] = 0x8FBF8F, [TILE_WATER] = 0x6FB1E0, [TILE_TRAP] = 0xFDAE45, [TILE_UNREACHABLE] = 0xB9A8D6};

typedef struct Map {
    const Check *check;
    Storeys storeys;
    Canvas canvas;
    double scale;         /* pixels to a cell */
    double width, height; /* of a panel */
    size_t columns;
} Map;

typedef struct Pixel {
    double x, y;
} Pixel;

static Pixel corner_of(const Map *map, size_t storey) {
    const size_t row = storey / map->columns, column = storey % map->columns;
    return (Pixel){MARGIN + (double)column * (map->width + MARGIN),
                   MARGIN + 3 * LINE + (double)row * (map->height + LINE + MARGIN)};
}

static Pixel pixel_of(const Map *map, size_t storey, amble_vec3 place) {
    const Pixel corner = corner_of(map, storey);
    const Bounds *cells = &map->storeys.cells;
    return (Pixel){corner.x + map->width / 2 + (place.x - bounds_centre(cells).x) * map->scale,
                   corner.y + map->height / 2 - (place.y - bounds_centre(cells).y) * map->scale};
}

static void lay_out(Map *map, Arena *arena) {
    const amble_vec3 size =
        vec_along(vec_sub(map->storeys.cells.max, map->storeys.cells.min), vec(1, 1, 0), 2 * BORDER_CELLS);
    const double count = (double)map->storeys.count,
                 columns = fmax(1, fmin(round(sqrt(SCREEN_SHAPE * count * size.y / size.x)), count)),
                 rows = ceil(count / columns);
    const double cells = fmax(columns * size.x, rows * size.y);
    map->columns = (size_t)columns;
    map->scale = fmin(fmax(floor(USUAL_PIXELS / cells), LEAST_CELL_PIXELS),
                      fmin(MOST_CELL_PIXELS, MOST_PIXELS / cells));
    map->width = fmax(ceil(size.x * map->scale), text_width("Storey 16: -100.0 to -100.0 m"));
    map->height = ceil(size.y * map->scale);
    map->canvas = canvas_create(arena, (int)fmax(MARGIN + columns * (map->width + MARGIN), LEAST_WIDTH),
                                (int)(MARGIN + 2 * LINE + rows * (map->height + LINE + MARGIN)), PAPER);
}

static void draw_tile(Map *map, size_t storey, const Tile *tile, Ink ink) {
    const Pixel at = pixel_of(map, storey, vec(tile->x - 0.5, tile->y + 0.5, 0));
    canvas_box(&map->canvas, at.x, at.y, at.x + map->scale, at.y + map->scale, ink);
}

static void draw_storey(Map *map, size_t index, Arena *arena) {
    const Storey *storey = &map->storeys.items[index];
    const Pixel corner = corner_of(map, index);
    const double metre = map->check->metre;
    const amble_vec3 heights = tidy_vector(vec(storey->low / metre, storey->high / metre, 0), 1000);
    canvas_text(&map->canvas, corner.x, corner.y - LETTER_HEIGHT - 4,
                arena_format(arena, "Storey %zu: %.1f to %.1f m", index + 1, heights.x, heights.y), TEXT);
    canvas_box(&map->canvas, corner.x, corner.y, corner.x + map->width, corner.y + map->height, VOID);
    const Tile *tiles = map->storeys.tiles.items, *end = tiles + map->storeys.tiles.count;
    for (const Tile *tile = tiles; tile < end; tile++)
        if (tile->storey < index) draw_tile(map, index, tile, OTHER_STOREY);
    for (const Tile *tile = tiles; tile < end; tile++) {
        const double rise =
            (tile->height - storey->low) / fmax(storey->high - storey->low, map->check->player.height);
        if (tile->storey == index)
            draw_tile(map, index, tile, ink_between(TILES[tile->kind], PAPER, 0.6 * rise));
    }
}

/* A wall shows on the storey of any floor beside it that it rises from. */
static void draw_wall_point(Map *map, amble_vec3 place, double low, double high) {
    const amble_settings *player = &map->check->player;
    const Tile *end = map->storeys.tiles.items + map->storeys.tiles.count;
    const int x = (int)lround(place.x), y = (int)lround(place.y);
    for (int column = x - 1; column <= x + 1; column++) {
        for (const Tile *tile = first_tile_from(&map->storeys, column, y - 1);
             tile < end && tile->x == column && tile->y <= y + 1; tile++) {
            if (high <= tile->height + player->step_height || low >= tile->height + player->height) continue;
            const Pixel at = pixel_of(map, tile->storey, place);
            const double half = fmin(map->scale / 6, 1);
            canvas_box(&map->canvas, at.x - half, at.y - half, at.x + half, at.y + half, WALL);
        }
    }
}

static void draw_walls(Map *map) {
    const Check *check = map->check;
    const Vertices triangles = scenery_triangles(&check->recording.scene);
    for (size_t first = 0; first < triangles.count; first += 3) {
        if (fabs(vec_dot(vertex_normal(&triangles.items[first]), check->info.up)) > WALL_TILT) continue;
        amble_vec3 corners[3];
        Bounds bounds = {0};
        for (size_t i = 0; i < 3; i++)
            bounds_add(&bounds,
                       corners[i] = lattice_point(check, vertex_position(&triangles.items[first + i])));
        for (size_t i = 0; i < 3; i++) {
            const amble_vec3 from = corners[i], to = corners[(i + 1) % 3];
            const int steps =
                (int)fmin(ceil(hypot(to.x - from.x, to.y - from.y) * map->scale), 2 * MOST_PIXELS);
            for (int step = 0; step < steps; step++)
                draw_wall_point(map, vec_mix(from, to, (double)step / steps), bounds.min.z, bounds.max.z);
        }
    }
    free(triangles.items);
}

static void draw_mark(Canvas *canvas, Pixel at, const char *text, Ink ink) {
    const double width = text_width(text), radius = fmax(MARK_RADIUS, width / 2 + 2);
    canvas_disc(canvas, at.x, at.y, radius + 2, PAPER);
    canvas_disc(canvas, at.x, at.y, radius, ink);
    canvas_text(canvas, round(at.x - width / 2 + 1), round(at.y - LETTER_HEIGHT / 2.0 + 1), text, PAPER);
}

static Pixel pixel_at(const Map *map, amble_vec3 point) {
    const amble_vec3 place = lattice_point(map->check, point);
    return pixel_of(map, storey_at(&map->storeys, place.z), place);
}

static void draw_findings(Map *map, Arena *arena) {
    const Check *check = map->check;
    for (size_t i = 0; i < check->findings.count; i++) {
        const Finding *finding = &check->findings.items[i];
        for (size_t j = 0; finding->kind == FINDING_LEAK && !finding->doubt && j < finding->points.count;
             j++) {
            const Pixel at = pixel_at(map, finding->points.items[j]);
            canvas_disc(&map->canvas, at.x, at.y, fmax(1.5, map->scale / 4),
                        finding->accepted ? ACCEPTED : MARKS[FINDING_LEAK]);
        }
    }
    draw_mark(&map->canvas, pixel_at(map, spot_at(check, 0).position), "S", SPAWN);
    /* The gravest go on top. */
    for (size_t i = check->findings.count; i-- > 0;) {
        const Finding *finding = &check->findings.items[i];
        if (finding->kind == FINDING_UNREACHABLE && finding->number > MAX_LISTED_PATCHES) continue;
        draw_mark(&map->canvas, pixel_at(map, finding->position),
                  finding->doubt ? "?" : arena_format(arena, "%zu", finding->number),
                  finding->accepted ? ACCEPTED : MARKS[finding->kind]);
    }
}

static double draw_key(Canvas *canvas, double left, const char *text, Ink ink) {
    canvas_disc(canvas, left + LETTER_HEIGHT / 2.0, MARGIN + LETTER_HEIGHT / 2.0, LETTER_HEIGHT / 2.0, ink);
    canvas_text(canvas, left + LETTER_HEIGHT + 6, MARGIN, text, TEXT);
    return left + LETTER_HEIGHT + 6 + text_width(text) + MARGIN;
}

static const char *axis_name(Arena *arena, amble_vec3 axis) {
    const double parts[] = {axis.x, axis.y, axis.z};
    for (int i = 0; i < 3; i++)
        if (fabs(parts[i]) > 0.999) return arena_format(arena, "%c%c", parts[i] > 0 ? '+' : '-', 'x' + i);
    return arena_format(arena, "%.2f,%.2f,%.2f", axis.x, axis.y, axis.z);
}

static void draw_legend(Map *map, Arena *arena) {
    const Check *check = map->check;
    Canvas *canvas = &map->canvas;
    double left = draw_key(canvas, MARGIN, "spawn", SPAWN);
    left = draw_key(canvas, left, "reached", TILES[TILE_FLOOR]);
    left = draw_key(canvas, left, "water", TILES[TILE_WATER]);
    for (int kind = 0; kind < FINDING_KINDS; kind++)
        left = draw_key(canvas, left, FINDING_NAMES[kind], MARKS[kind]);
    draw_key(canvas, left, "accepted", ACCEPTED);

    const double per_metre = map->scale * check->metre / check->info.spacing,
                 metres = pow(10, floor(log10(200 / per_metre)));
    const double top = MARGIN + LINE, right = MARGIN + metres * per_metre;
    canvas_box(canvas, MARGIN, top + 6, right, top + 10, TEXT);
    canvas_text(canvas, round(right) + 6, top,
                arena_format(arena, "%g m.  Right is %s, top is %s.  Paler is higher.", metres,
                             axis_name(arena, check->info.axes[0]), axis_name(arena, check->info.axes[1])),
                TEXT);
}

bool write_map(const Check *check, FILE *file, Problem *problem) {
    Arena arena = {0};
    Map map = {.check = check, .storeys = find_storeys(check)};
    lay_out(&map, &arena);
    for (size_t i = 0; i < map.storeys.count; i++) draw_storey(&map, i, &arena);
    draw_walls(&map);
    draw_findings(&map, &arena);
    draw_legend(&map, &arena);
    if (!canvas_write_png(&map.canvas, file)) fail(problem, "the map could not be made");
    free(map.storeys.tiles.items);
    arena_free(&arena);
    return !problem->found;
}
