/* What amble render shows. */
#include "tests/demo/support.h"

#include <stb_image.h>
#include <stdlib.h>
#include <webp/demux.h>

#define RED_FLOOR "{'box': [8, 8, 1], 'position': [0, 0, -0.5], 'colour': '#ff0000'}"

/* The share of the pixels in which one channel is far above the others. */
static double share_of(int channel, const unsigned char *rgba, int count) {
    int found = 0;
    for (const unsigned char *pixel = rgba; pixel < rgba + (size_t)4 * (size_t)count; pixel += 4)
        found +=
            pixel[channel] > 60 + pixel[(channel + 1) % 3] && pixel[channel] > 60 + pixel[(channel + 2) % 3];
    return (double)found / count;
}

static double red_share(const char *path) {
    int width = 0;
    int height = 0;
    unsigned char *pixels = stbi_load(path, &width, &height, NULL, 4);
    CHECK(pixels);
    const double share = share_of(0, pixels, width * height);
    stbi_image_free(pixels);
    return share;
}

static void a_fall_out_of_the_level_leaves_the_level_in_the_picture(void) {
    write_file("scene.json", "{'duration': 20, 'bodies': [" RED_FLOOR
                             "], 'characters': [{'script': [{'move': [4, 0, 0]}]}]}");
    CHECK_EQUAL(AMBLE("render", "scene.json", "--out", "run.png", "--size", "160x120").status, 0);
    CHECK(red_share("run.png") > 0.08);
}

static void a_cut_takes_off_the_roof(void) {
    write_file("scene.json", "{'duration': 0.5, 'bodies': [" RED_FLOOR
                             ", {'box': [40, 40, 1], 'position': [0, 0, 2.5]}], 'characters': [{}]}");
    static const struct {
        const char *cut;
        bool shows_floor;
    } cases[] = {{"9", false}, {"1.5", true}, {"auto", true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_case("--cut %s", cases[i].cut);
        CHECK_EQUAL(
            AMBLE("render", "scene.json", "--out", "run.png", "--size", "160x120", "--cut", cases[i].cut)
                .status,
            0);
        CHECK_EQUAL(red_share("run.png") > 0.05, cases[i].shows_floor);
    }
}

static void an_automatic_cut_finds_the_floor_that_is_looked_at(void) {
    static const char scene[] =
        "{'duration': 0.5, 'bodies': [" RED_FLOOR ", {'box': [8, 8, 0.2], 'position': [0, 0, 2.1]}, %s], "
        "'stations': [{'name': 'room', 'position': [0, 0, 0]}], 'characters': [%s]}";
    static const char walls[] = "{'compound': [{'box': [8, 0.1, 2], 'position': [0, -4, 1]}, "
                                "{'box': [0.1, 8, 2], 'position': [-4, 0, 1]}]}";
    static const char *const characters[] = {"{'position': [20, 0, 9]}", "{'position': [20, 0, 9]}, {}"};
    for (size_t i = 0; i < COUNT_OF(characters); i++) {
        set_case("a station, and %s", characters[i]);
        char bodies[256];
        snprintf(bodies, sizeof bodies, "%s, {'box': [2, 2, 1], 'position': [20, 0, 8.5]}", walls);
        write_file("scene.json", scene, bodies, characters[i]);
        CHECK_EQUAL(AMBLE("render", "scene.json", "--out", "run.png", "--size", "160x120", "--cut", "auto",
                          "--station", "room")
                        .status,
                    0);
        CHECK(red_share("run.png") > 0.02);
    }
    set_case("nobody");
    write_file("scene.json", scene, walls, "");
    CHECK_EQUAL(
        AMBLE("render", "scene.json", "--out", "run.png", "--size", "160x120", "--cut", "auto").status, 0);
    CHECK(red_share("run.png") > 0.02);
    write_file("scene.json", "{'duration': 0, 'bodies': [{'cone': [1, 9]}]}");
    CHECK_HOLDS(AMBLE("render", "scene.json", "--out", "run.png", "--cut", "auto").err,
                "--cut needs a height");
    CHECK_HOLDS(AMBLE("render", "scene.json", "--out", "run.webp").err, "has no run to animate");
}

static void an_animation_has_a_frame_for_each_moment(void) {
    /* The floor goes half way through the part that is drawn. */
    write_file("scene.json", "{'duration': 2, 'rate': 50, 'bodies': [{'box': [8, 8, 1], 'position': [0, 0, "
                             "-0.5], 'colour': '#ff0000', "
                             "'script': [{'at': 0.7, 'remove': true}]}], 'characters': [{'name': 'ada', "
                             "'script': [{'move': [2, 0, 0]}]}]}");
    for (int follows = 0; follows < 2; follows++) {
        CHECK_EQUAL(AMBLE("render", "scene.json", "--out", "run.webp", "--size", "160x120", "--from", "0.5",
                          "--until", "0.9", follows ? "--follow" : NULL, "ada")
                        .status,
                    0);
        static unsigned char bytes[1 << 17];
        FILE *file = fopen("run.webp", "rb");
        const WebPData data = {bytes, fread(bytes, 1, sizeof bytes, file)};
        fclose(file);
        WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
        unsigned char *pixels = NULL;
        int frames = 0, end = 0;
        while (WebPAnimDecoderGetNext(decoder, &pixels, &end)) {
            frames++;
            const int lower_half = 160 * 60;
            CHECK_EQUAL(share_of(0, pixels + (size_t)4 * lower_half, lower_half) > 0.05, end <= 200);
        }
        CHECK(frames == 8 && end == 400);
        WebPAnimDecoderDelete(decoder);
    }
    CHECK_HOLDS(AMBLE("render", "scene.json", "--out", "run.webp", "--from", "3").err, "the run ends at 2 s");
    CHECK_HOLDS(AMBLE("render", "scene.json", "--out", "run.webp", "--follow", "adam").err,
                "did you mean \"ada\"");
    CHECK_HOLDS(AMBLE("render", "scene.json", "--out", "run.webp", "--cut", "roof").err, "a height or auto");
    CHECK_HOLDS(AMBLE("render", "scene.json", "--out", "run.webp", "--from", "1", "--until", "0.5").err,
                "later than --until");
}

const test_case picture_tests[] = {ONCE(a_fall_out_of_the_level_leaves_the_level_in_the_picture),
                                   ONCE(a_cut_takes_off_the_roof),
                                   ONCE(an_automatic_cut_finds_the_floor_that_is_looked_at),
                                   ONCE(an_animation_has_a_frame_for_each_moment), END_OF_TESTS};
