/* amble render: a picture of a run as it ends, or an animation of it. */
#include "demo/cli/commands.h"

#include "demo/draw/animation.h"
#include "demo/draw/framing.h"
#include "demo/draw/labels.h"
#include "demo/draw/offscreen.h"
#include "demo/play/camera.h"
#include "demo/play/rival.h"
#include "demo/play/spawn.h"
#include "demo/run/playback.h"

#include <stdlib.h>
#include <strings.h>

enum { MOST_NAMED_CHARACTERS = 12, MOST_FRAMES = 20000 };

typedef struct Format {
    int width, height, shadow_size;
} Format;

static const Format PICTURE = {1600, 900, 4096}, ANIMATION = {640, 360, 2048};
static const double FRAME_RATE = 20;
static const double BODY_LABEL_METRES = 36, STATION_LABEL_METRES = 12, OWN_SIGN_METRES = 1;
static const double WARM_UP_SECONDS = 2; /* for which figures are animated before they are first drawn */
static const double CHASE_ANGLE = 0.75;  /* from straight behind, a stride hardly shows */
static const double CHASE_ARM_METRES = 3.8;

typedef struct Shoot {
    Stage *stage;
    const Arguments *arguments;
    Problem *problem;
    bool is_animated;
    Format format;
    const Station *station; /* or null */
    Paths paths;
    View fixed_view; /* unless the camera follows a character */
    Camera camera;
    Rival rival;
    Offscreen offscreen;
    Props props;
    Renderer renderer;
    Animation animation;
} Shoot;

static LabelRange label_range(const Shoot *shoot, const View *view) {
    const Stage *stage = shoot->stage;
    const double metre = stage->scene->units_per_metre;
    if (shoot->arguments->follow) {
        LabelRange range = labels_near(stage_character(stage, shoot->props.subject).position);
        range.station_metres = 0; /* the caption names it */
        return range;
    }
    if (shoot->station)
        return (LabelRange){shoot->station->sign, OWN_SIGN_METRES, STATION_LABEL_METRES, false};
    return (LabelRange){view->eye, view->far / metre, BODY_LABEL_METRES, false};
}

static void draw_words(const Shoot *shoot, const View *view, double blend, bool has_paths) {
    const Stage *stage = shoot->stage;
    const Scene *scene = stage->scene;
    overlay_begin(view->width, view->height, NULL);
    if (shoot->arguments->follow) {
        const Station *station = station_at(scene, stage_character(stage, shoot->props.subject).position);
        if (station) overlay_caption(station->name);
    }
    for (size_t i = 0; i < scene->characters.count; i++) {
        const bool is_named = shoot->arguments->follow
                                  ? i == shoot->props.subject && shoot->arguments->compare
                                  : scene->characters.count <= MOST_NAMED_CHARACTERS;
        if (is_named) label_character(stage, i, view, blend);
    }
    rival_label(&shoot->rival, stage, view, blend);
    labels_draw(stage, view, label_range(shoot, view));
    if (has_paths) overlay_legend(GROUND_NAMES);
    overlay_end();
}

static View choose_view(Shoot *shoot, double blend, double seconds) {
    const Arguments *arguments = shoot->arguments;
    View view = shoot->fixed_view;
    if (arguments->follow) {
        const amble_state state = stage_character(shoot->stage, shoot->props.subject);
        view = camera_view(&shoot->camera, shoot->stage, shoot->props.subject, blend, seconds);
        view.cut_height = cut_height_over(shoot->stage->scene, state.position, state.height);
    }
    view.width = shoot->format.width;
    view.height = shoot->format.height;
    view.has_cut = arguments->cut != CUT_NONE;
    if (arguments->cut == CUT_AT_HEIGHT) view.cut_height = arguments->cut_height;
    return view;
}

/* Leaves the frame ready to be read. */
static void draw(Shoot *shoot, double blend, double seconds) {
    const View view = choose_view(shoot, blend, seconds);
    const bool has_paths = shoot->paths.samples.count > 0;
    props_arrange(&shoot->props, shoot->stage, blend, &view,
                  shoot->arguments->follow && camera_is_inside(&shoot->camera));
    rival_arrange(&shoot->rival, shoot->stage, &shoot->props, blend);
    renderer_draw(&shoot->renderer, &shoot->props, &view);
    if (has_paths) paths_draw(&shoot->paths, shoot->stage->tick, &shoot->renderer, &view);
    draw_words(shoot, &view, blend, has_paths);
    offscreen_resolve(&shoot->offscreen);
}

/* Adds the frames whose moments lie in the last tick. */
static void add_frames(Shoot *shoot) {
    const double ticks_apart = shoot->stage->scene->rate / FRAME_RATE;
    while (!shoot->problem->found) {
        const double moment = (double)shoot->paths.first_tick + (shoot->animation.frames + 1) * ticks_apart;
        const double due = fmin(moment, (double)shoot->paths.last_tick);
        if (due > (double)shoot->stage->tick || moment - ticks_apart >= (double)shoot->paths.last_tick)
            return;
        draw(shoot, due - (double)shoot->stage->tick + 1, 1 / FRAME_RATE);
        animation_add(&shoot->animation, shoot->problem);
    }
}

static void follow(void *user, const Stage *stage) {
    Shoot *shoot = user;
    const int64_t first_drawn = shoot->is_animated ? shoot->paths.first_tick : shoot->paths.last_tick;
    if ((double)(first_drawn - stage->tick) <= WARM_UP_SECONDS * stage->scene->rate)
        props_follow(&shoot->props, stage);
    if (shoot->arguments->follow) camera_chase(&shoot->camera, stage, shoot->props.subject);
    rival_follow(&shoot->rival, stage);
    if (shoot->is_animated) {
        add_frames(shoot);
    } else {
        paths_follow(&shoot->paths, stage);
    }
}

/* Where nobody has stood, the floor is the station's, or else the level's main one. */
static bool cut_over_floor(Shoot *shoot) {
    const Scene *scene = shoot->stage->scene;
    const amble_settings person = amble_default_settings(scene->units_per_metre);
    Station main_floor;
    if (!shoot->station && !find_spawn(shoot->stage, &person, &main_floor))
        return fail(shoot->problem, "%s: no floor has room for a person, so --cut needs a height",
                    scene->path);
    const amble_vec3 feet = shoot->station ? shoot->station->position : main_floor.position;
    shoot->fixed_view.cut_height = cut_height_over(scene, feet, person.height);
    return true;
}

static bool fix_view(Shoot *shoot) {
    const Scene *scene = shoot->stage->scene;
    shoot->fixed_view =
        frame_run(scene, &shoot->paths, shoot->station, shoot->format.width, shoot->format.height);
    return shoot->arguments->cut != CUT_AUTO ||
           find_cut_height(scene, &shoot->paths, shoot->station, &shoot->fixed_view.cut_height) ||
           cut_over_floor(shoot);
}

static void sample_paths(void *paths, const Stage *stage) { paths_follow(paths, stage); }

/* An animation's view must take in paths that are still to come, so the scene is run once beforehand. */
static bool rehearse(Shoot *shoot) {
    Stage stage;
    if (stage_open(&stage, shoot->stage->scene, &shoot->arguments->stage, shoot->problem)) {
        paths_follow(&shoot->paths, &stage);
        play_until(&stage, shoot->paths.last_tick, sample_paths, &shoot->paths, shoot->problem);
    }
    stage_close(&stage);
    return !shoot->problem->found && fix_view(shoot);
}

static void make_animation(Shoot *shoot) {
    if (animation_open(&shoot->animation, shoot->arguments->out, shoot->format.width, shoot->format.height,
                       FRAME_RATE, shoot->arguments->follow != NULL, shoot->problem) &&
        (shoot->arguments->follow || rehearse(shoot))) {
        play_until(shoot->stage, shoot->paths.last_tick, follow, shoot, shoot->problem);
    }
    animation_close(&shoot->animation, shoot->problem);
}

static void make_picture(Shoot *shoot) {
    paths_follow(&shoot->paths, shoot->stage);
    if (!play_until(shoot->stage, shoot->paths.last_tick, follow, shoot, shoot->problem)) return;
    if (!shoot->arguments->follow && !fix_view(shoot)) return;
    draw(shoot, 1, INFINITY); /* with all the time that the camera needs to settle */
    save_picture(shoot->arguments->out, shoot->format.width, shoot->format.height, shoot->problem);
}

static bool choose_times(Shoot *shoot) {
    const Scene *scene = shoot->stage->scene;
    const double first = round(shoot->arguments->from * scene->rate);
    const double last = fmin(round(shoot->arguments->until * scene->rate), (double)scene->ticks);
    if (shoot->is_animated && scene->ticks == 0)
        return fail(shoot->problem, "%s: has no run to animate; draw it to a .png, or animate a recording",
                    scene->path);
    if (first > last || (shoot->is_animated && first == last)) {
        return fail(shoot->problem, "%s: there is nothing to draw from %g s, as the run ends at %g s",
                    scene->path, shoot->arguments->from, last / scene->rate);
    }
    if (shoot->is_animated && (last - first) / scene->rate * FRAME_RATE > MOST_FRAMES) {
        return fail(shoot->problem,
                    "%s: an animation lasts at most %g s; choose a part with --from and --until", scene->path,
                    MOST_FRAMES / FRAME_RATE);
    }
    shoot->paths = paths_between(scene, (int64_t)first, (int64_t)last);
    return true;
}

static void shoot_scene(Shoot *shoot, size_t subject) {
    Stage *stage = shoot->stage;
    props_open(&shoot->props, stage, subject);
    if (shoot->arguments->follow) {
        camera_open(&shoot->camera, stage, subject);
        camera_start_chase(&shoot->camera, CHASE_ANGLE, CHASE_ARM_METRES);
    }
    if (shoot->arguments->compare) rival_open(&shoot->rival, stage, subject);
    if (renderer_open(&shoot->renderer, stage->scene, &shoot->props, shoot->format.shadow_size,
                      shoot->problem) &&
        labels_open(stage->scene, shoot->format.height, shoot->problem)) {
        (shoot->is_animated ? make_animation : make_picture)(shoot);
        overlay_close();
    }
    rival_close(&shoot->rival);
    props_close(&shoot->props);
}

static void render(Stage *stage, const Arguments *arguments, Problem *problem) {
    const Scene *scene = stage->scene;
    const char *extension = strrchr(arguments->out, '.');
    Shoot shoot = {.stage = stage, .arguments = arguments, .problem = problem};
    shoot.is_animated = extension && strcasecmp(extension, ".webp") == 0;
    shoot.format = shoot.is_animated ? ANIMATION : PICTURE;
    if (arguments->width)
        shoot.format = (Format){arguments->width, arguments->height, shoot.format.shadow_size};
    size_t station = 0, subject = SIZE_MAX;
    if (arguments->station && find_station(scene, arguments->station, &station, problem))
        shoot.station = &scene->stations.items[station];
    if (arguments->follow || arguments->compare) find_subject(scene, arguments->follow, &subject, problem);
    if (!problem->found && choose_times(&shoot) && check_output(scene, arguments->out, problem) &&
        offscreen_open(&shoot.offscreen, shoot.format.width, shoot.format.height, problem)) {
        shoot_scene(&shoot, subject);
    }
    free(shoot.paths.samples.items);
}

int command_render(const Arguments *arguments) { return with_stage(arguments, render); }
