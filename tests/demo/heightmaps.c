/* Grey pictures as terrain. */
#include "tests/demo/levels.h"

#include <png.h>
#include <unistd.h>

static void write_png(uint32_t columns, uint32_t rows, uint32_t format, const void *pixels) {
    png_image image = {.version = PNG_IMAGE_VERSION, .width = columns, .height = rows, .format = format};
    CHECK(png_image_write_to_file(&image, "hills.png", false, pixels, 0, NULL));
}

/* 3 by 2 pixels, with the top row first. */
static void write_picture(int channels) {
    static const uint8_t greys[] = {0, 51, 255, 102, 102, 204};
    uint8_t pixels[4 * COUNT_OF(greys)];
    for (size_t i = 0; i < (size_t)channels * COUNT_OF(greys); i++) pixels[i] = greys[i / (size_t)channels];
    static const uint32_t formats[] = {PNG_FORMAT_GRAY, PNG_FORMAT_GA, PNG_FORMAT_RGB, PNG_FORMAT_RGBA};
    write_png(3, 2, formats[channels - 1], pixels);
}

static void a_picture_lies_with_its_top_to_the_north(void) {
    for (int channels = 1; channels <= 4; channels++) {
        set_case("%d channels", channels);
        write_picture(channels);
        Opened opened;
        open_level(&opened, "hills.png", (Arguments){.scale = 10, .relief = 5});
        CHECK_NEAR(floor_at(&opened, -9.99, 4.99), 0, 0.01);
        CHECK_NEAR(floor_at(&opened, 9.99, 4.99), 5, 0.01);
        CHECK_NEAR(floor_at(&opened, -9.99, -4.99), 2, 0.01);
        CHECK(!opened.level.advice);
        check_recording_replays(&opened);
        close_level(&opened);
    }
    Opened opened;
    open_level(&opened, "hills.png", (Arguments){.scale = 10});
    CHECK_HOLDS(opened.level.advice, "white is 2 m above black");
    close_level(&opened);
}

static void sixteen_bits_are_kept(void) {
    write_png(2, 2, PNG_FORMAT_LINEAR_Y, (const uint16_t[]){0x8001, 0xFFFF, 0, 1});
    write_file("scene.json", "{'duration': 0, 'bodies': [{'heightfield': {'image': 'hills.png', 'spacing': "
                             "1, 'relief': 65535}}]}");
    Scene scene;
    Problem problem = {0};
    if (!scene_load(&scene, "scene.json", &problem)) fail_msg("%s", problem.text);
    const double expected[] = {0, 1, 0x8001, 0xFFFF};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        CHECK_NEAR(scene.bodies.items[0].shape.def.heights[i], expected[i], 1e-6);
    scene_free(&scene);
}

static void other_pictures_are_refused(void) {
    static const uint8_t colours[12] = {200, 40, 40};
    write_png(2, 2, PNG_FORMAT_RGB, colours);
    CHECK_HOLDS(refusal_of("hills.png", (Arguments){0}), "hills.png: is in colour");
    write_png(1, 9, PNG_FORMAT_GRAY, colours);
    CHECK_HOLDS(refusal_of("hills.png", (Arguments){0}), "is 1 by 9 pixels");
    write_picture(1);
    write_file("scene.json", "{'duration': 0, 'bodies': [{'mesh': 'hills.png'}]}");
    CHECK_HOLDS(AMBLE("run", "scene.json").err, "use it as a heightfield's \"image\"");
    CHECK_EQUAL(truncate("hills.png", 60), 0);
    CHECK_HOLDS(refusal_of("hills.png", (Arguments){0}), "damaged");
}

const test_case heightmap_tests[] = {ONCE(a_picture_lies_with_its_top_to_the_north),
                                     ONCE(sixteen_bits_are_kept), ONCE(other_pictures_are_refused),
                                     END_OF_TESTS};
