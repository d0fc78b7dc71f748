/* One triangle mesh: three storeys of rooms, with uneven flagstones, doorways, pillars, rubble and stairs. */
#include "tests/benchmark/level.h"
#include "tests/benchmark/support.h"

#include <math.h>

enum { STOREYS = 3, ROOM_WIDTH = 8, WALKERS_PER_ROOM = 3, STEPS = 20, ROOMS_PER_STAIRCASE = 3 };

/* A staircase and the hole above it take these flagstones of a room. */
enum { STAIRS_FROM_X = 1, STAIRS_TO_X = 7, STAIRS_FROM_Y = 5, STAIRS_TO_Y = 7 };

static const float storey_height = 4, half_wall = 0.2F, unevenness = 0.03F;
static const float door_from = 2.8F, door_to = 4.8F, door_height = 2.6F;

typedef struct Room {
    Level *level;
    Point origin;
} Room;

static void add_triangle(Room room, Point a, Point b, Point c) {
    const Point corners[] = {a, b, c}, origin = room.origin;
    for (int i = 0; i < 3; i++) {
        const Point corner = {origin.x + corners[i].x, origin.y + corners[i].y, origin.z + corners[i].z};
        APPEND(room.level->corners, room.level->corner_count, corner);
    }
}

/* Anticlockwise, seen from outside. */
static void add_quad(Room room, Point a, Point b, Point c, Point d) {
    add_triangle(room, a, b, c);
    add_triangle(room, a, c, d);
}

static Point at_height(Point point, float z) { return (Point){point.x, point.y, z}; }

/* An upright prism over an anticlockwise outline. */
static void add_prism(Room room, const Point *outline, int count, float top) {
    for (int i = 0; i < count; i++) {
        const Point a = outline[i], b = outline[(i + 1) % count];
        add_quad(room, a, b, at_height(b, top), at_height(a, top));
        if (i == 0 || i == count - 1) continue;
        add_triangle(room, at_height(outline[0], top), at_height(a, top), at_height(b, top));
        add_triangle(room, outline[0], b, a);
    }
}

static void add_box(Room room, Point low, Point high) {
    const Point outline[] = {low, {high.x, low.y, low.z}, {high.x, high.y, low.z}, {low.x, high.y, low.z}};
    add_prism(room, outline, 4, high.z);
}

static void add_column(Room room, float x, float y, float radius, int sides, float top) {
    Point outline[8];
    for (int i = 0; i < sides; i++) {
        const float angle = FULL_TURN * (float)i / (float)sides + x;
        outline[i] = (Point){x + radius * cosf(angle), y + radius * sinf(angle), -unevenness};
    }
    add_prism(room, outline, sides, top);
}

static Point floor_corner(Room room, int x, int y) {
    const float phase = 12.9F * (room.origin.x + (float)x) + 7.3F * (room.origin.y + (float)y);
    return (Point){(float)x, (float)y, unevenness * sinf(phase)};
}

static void add_floor(Room room, bool stairwell) {
    for (int y = 0; y < ROOM_WIDTH; y++) {
        for (int x = 0; x < ROOM_WIDTH; x++) {
            if (stairwell && x >= STAIRS_FROM_X && x < STAIRS_TO_X && y >= STAIRS_FROM_Y && y < STAIRS_TO_Y)
                continue;
            add_quad(room, floor_corner(room, x, y), floor_corner(room, x + 1, y),
                     floor_corner(room, x + 1, y + 1), floor_corner(room, x, y + 1));
        }
    }
}

static void add_wall_part(Room room, bool along_x, float offset, float from, float to, float bottom) {
    const float near = offset - half_wall, far = offset + half_wall;
    if (along_x)
        add_box(room, (Point){from, near, bottom}, (Point){to, far, storey_height});
    else
        add_box(room, (Point){near, from, bottom}, (Point){far, to, storey_height});
}

static void add_wall(Room room, bool along_x, float offset, bool door) {
    add_wall_part(room, along_x, offset, 0, door_from, -unevenness);
    add_wall_part(room, along_x, offset, door_from, door_to, door ? door_height : -unevenness);
    add_wall_part(room, along_x, offset, door_to, ROOM_WIDTH, -unevenness);
}

static void add_stairs(Room room) {
    const float tread = (float)(STAIRS_TO_X - STAIRS_FROM_X) / STEPS, rise = storey_height / STEPS;
    for (int step = 0; step < STEPS; step++) {
        const float x = STAIRS_FROM_X + (float)step * tread;
        add_box(room, (Point){x, STAIRS_FROM_Y, -unevenness},
                (Point){x + tread, STAIRS_TO_Y, (float)(step + 1) * rise});
    }
}

static void furnish(Room room, uint64_t *random) {
    add_column(room, random_between(random, 2, 6), 3.6F, 0.4F, 8, storey_height);
    for (int stone = 0; stone < 2; stone++) {
        const float x = random_between(random, 1, 7), top = random_between(random, 0.1F, 0.6F);
        add_column(room, x, 2.6F + 1.8F * (float)stone, 0.45F, 5, top);
    }
}

Level level_storeys(size_t walkers) {
    Level level = {.bottom = -1};
    uint64_t random = 1;
    const int side = (int)ceil(sqrt((double)walkers / (STOREYS * WALKERS_PER_ROOM)));
    for (int index = 0; index < side * side * STOREYS; index++) {
        const int storey = index % STOREYS, column = index / STOREYS % side, row = index / STOREYS / side;
        const Room room = {
            &level, {(float)column * ROOM_WIDTH, (float)row * ROOM_WIDTH, (float)storey * storey_height}};
        const int turn = (column + row + storey) % ROOMS_PER_STAIRCASE;
        add_floor(room, storey > 0 && turn == 1);
        if (storey < STOREYS - 1 && turn == 0) add_stairs(room);
        add_wall(room, true, 0, row > 0);
        add_wall(room, false, 0, column > 0);
        if (row == side - 1) add_wall(room, true, ROOM_WIDTH, false);
        if (column == side - 1) add_wall(room, false, ROOM_WIDTH, false);
        furnish(room, &random);
        for (int i = 0; i < WALKERS_PER_ROOM && level.spawn_count < walkers; i++) {
            const Point feet = {room.origin.x + 2 * (float)(i + 1), room.origin.y + 1.4F,
                                room.origin.z + 0.1F};
            APPEND(level.spawns, level.spawn_count, feet);
        }
    }
    return level;
}
