/* A scene file as plain data. docs/scenes.md describes the format. */
#ifndef DEMO_SCENE_H
#define DEMO_SCENE_H

#include "amble/sim.h"
#include "demo/base/memory.h"
#include "demo/models/model.h"
#include "demo/scene/moves.h"

#include <jansson.h>

enum {
    SCENE_VERSION = 1,
    SCENE_MAX_BYTES = 256 << 20,
    SCENE_MAX_ITEMS = 1000000, /* bodies, characters, joints, stations, or parts of a compound */
    SCENE_MAX_INCLUDES = 8,
    SCENE_MAX_RATE = 10000,
    SCENE_MAX_SUBSTEPS = 100,
    SCENE_MAX_SECONDS = 10000000
};

typedef struct Colour {
    float red, green, blue;
    bool given;
} Colour;

typedef struct SceneShape {
    amble_shape_def def; /* but for its children, which are `parts` */
    struct ScenePart *parts;
    size_t part_count;
    const uint32_t *colours; /* of a model file's triangles, or null */
} SceneShape;

typedef struct ScenePart {
    SceneShape shape;
    amble_vec3 position;
    amble_quat rotation;
} ScenePart;

/* A body or a character. */
typedef struct Actor {
    enum { ACTOR_NONE, ACTOR_BODY, ACTOR_CHARACTER } kind;
    uint32_t index;
} Actor;

/* Where something was written, for errors that only building the world can find. */
typedef struct Source {
    const char *file;
    size_t index;
} Source;

typedef struct SceneBody {
    const char *name, *label; /* either may be null */
    Source source;
    SceneShape shape;
    amble_body_def def;
    amble_surface surface;
    bool has_surface;
    double gravity_range;
    Colour colour;
} SceneBody;

typedef struct SceneCharacter {
    const char *name;
    Source source;
    amble_character_def def; /* but for its settings */
    amble_settings settings;
    const MoveChanges *moves; /* or null */
    bool has_facing, has_gravity, has_plane;
    amble_vec3 gravity, plane_normal;
    Colour colour;
} SceneCharacter;

typedef struct SceneJoint {
    Source source;
    amble_joint_def def; /* but for its bodies */
    Actor a, b;
} SceneJoint;

typedef struct Region {
    amble_vec3 min, max;
    double radius; /* around that box, which is a point for a ball */
} Region;

typedef struct Station {
    const char *name, *note;
    amble_vec3 position, facing;
    amble_vec3 sign; /* where its name is shown */
    Region region;   /* in which its note shows */
    uint32_t moves;  /* a bit for each that the player has while there */
} Station;

/* The keys of an event, in the order in which one event applies them. */
typedef enum ActionType {
    ACTION_ENABLED,
    ACTION_RESET,
    ACTION_SETTINGS,
    ACTION_MODE,
    ACTION_LOCOMOTION,
    ACTION_GRAVITY,
    ACTION_UP,
    ACTION_TELEPORT,
    ACTION_CORRECT,
    ACTION_FACING,
    ACTION_PLANE_NORMAL,
    ACTION_HEIGHT,
    ACTION_CROUCH,
    ACTION_IGNORE,
    ACTION_MEET,
    ACTION_HOLD,
    ACTION_BASE,
    ACTION_VELOCITY,
    ACTION_MOVE,
    ACTION_FORWARD,
    ACTION_TURN,
    ACTION_DISPLACE,
    ACTION_GO_TO,
    ACTION_PARENT_VELOCITY,
    ACTION_JUMP,
    ACTION_JUMP_HEIGHT,
    ACTION_RELEASE,
    ACTION_LAUNCH,
    ACTION_IMPULSE,
    ACTION_FORCE,
    ACTION_DASH,
    ACTION_GLIDE,
    ACTION_GRAPPLE,
    ACTION_REEL,
    ACTION_LET_GO,
    ACTION_REMOVE_MOVE,
    ACTION_BODY_TELEPORT,
    ACTION_BODY_VELOCITY,
    ACTION_BODY_SPIN,
    ACTION_BODY_IMPULSE,
    ACTION_BODY_REMOVE,
    ACTION_TYPE_COUNT
} ActionType;

typedef struct SettingChange {
    const amble_setting_info *setting; /* null ends a list */
    double value;
} SettingChange;

/* One key of one event. */
typedef struct Action {
    int64_t tick;
    uint32_t order;  /* in the file, among those of the same tick */
    uint32_t target; /* a character or a body, by the type */
    ActionType type;
    uint8_t choice; /* a mode, a locomotion, an anchor or a truth value */
    bool has_vector;
    amble_vec3 vector;
    union {
        double number;
        Actor other;
        struct {
            const SettingChange *changes;
            const MoveChanges *move_changes; /* or null */
        };
        struct {
            const amble_vec3 *via; /* or null */
            size_t via_count;
        };
    };
} Action;

/* Actions sorted by tick. */
typedef struct Timeline {
    LIST(Action) actions;
    int64_t period; /* in ticks, or 0 to play once */
} Timeline;

typedef enum ExpectationType {
    EXPECT_REACHES,
    EXPECT_STAYS_IN,
    EXPECT_AVOIDS,
    EXPECT_NEVER_BELOW,
    EXPECT_NEVER_ABOVE,
    EXPECT_STAYS_GROUNDED, /* this and those below are for characters */
    EXPECT_REPORTS,
    EXPECT_NEVER_REPORTS,
    EXPECT_NEVER_STUCK,
    EXPECT_STAYS_IN_WORLD
} ExpectationType;

/* Of the `never_below` that a recording starts with. */
#define RECORDED_FLOOR_LABEL "goes no lower"

typedef struct Expectation {
    ExpectationType type;
    Actor actor;
    const char *label;
    int64_t first_tick, last_tick; /* counted from 1, as in a trace */
    Region region;
    Actor trigger; /* in place of the region */
    double height, seconds;
    bool forbids_falls; /* out of the world */
    const char *report; /* the name of an event, or of the end of a trip */
} Expectation;

typedef struct Scene {
    Arena arena;
    const char *path;
    LIST(const char *) files; /* all that were read */
    json_t *names;            /* of bodies and characters */
    double rate, units_per_metre;
    int64_t ticks;
    uint32_t substeps;
    amble_vec3 gravity, up, gravity_toward;
    bool has_gravity_toward, has_camera;
    amble_vec3 camera_position, camera_target;
    LIST(SceneBody) bodies;
    LIST(SceneCharacter) characters;
    LIST(SceneJoint) joints;
    LIST(Station) stations;
    LIST(Expectation) expectations;
    LIST(Timeline) timelines; /* the first holds every script that plays once */
} Scene;

/* Call scene_free afterwards, even on failure. */
bool scene_load(Scene *scene, const char *path, Problem *problem);

/* The same, for the contents of `path`. With no `load_model`, a scene may name no other file. */
bool scene_read(Scene *scene, const char *path, json_t *document, ModelLoader *load_model, Problem *problem);

/* Null on failure. */
json_t *scene_parse(const char *path, const char *text, size_t size, Problem *problem);

/* Adds the actions of one more event to `timeline`, just as if it stood in the character's script. */
bool scene_read_event(Scene *scene, uint32_t character, json_t *event, Timeline *timeline, Problem *problem);

/* Adds the keys of the settings file at `path` to `character`, which has no other keys than a preset. */
bool scene_add_settings(json_t *character, const char *path, double units_per_metre, Problem *problem);

/* The settings that these keys give a character. */
amble_settings scene_settings_of(json_t *character, double units_per_metre);

void scene_free(Scene *scene);

const char *actor_name(const Scene *scene, Actor actor);
/* The index of the station with this name, in any case. */
bool find_station(const Scene *scene, const char *name, size_t *index, Problem *problem);

/* Of the stations whose regions hold this point, the one that starts nearest to it; or null. */
const Station *station_at(const Scene *scene, amble_vec3 point);

/* 0 inside. */
double region_distance(const Region *region, amble_vec3 point);

const char *action_key(ActionType type);

double setting_get(const amble_settings *settings, const amble_setting_info *setting);
void setting_set(amble_settings *settings, const amble_setting_info *setting, double value);

/* Each list ends with null, and is in the order of its enum. */
extern const char *const MODE_NAMES[];
extern const char *const CHARACTER_SHAPE_NAMES[];
extern const char *const PRESET_NAMES[];
extern const char *const LOCOMOTION_NAMES[];
extern const char *const GROUND_NAMES[];
extern const char *const EVENT_NAMES[];
extern const char *const TRIP_STATUS_NAMES[];

#endif
