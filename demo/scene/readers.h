/* The parts of the scene reader. */
#ifndef DEMO_READERS_H
#define DEMO_READERS_H

#include "demo/models/load.h"
#include "demo/models/omissions.h"
#include "demo/scene/node.h"

/* Null on failure. */
json_t *load_document(const char *path, Problem *problem);

/* The names in the "without" of `owner`, and then the check that each has matched something. */
bool has_omissions(const Node *owner);
Omissions read_omissions(const Node *owner);
void check_omissions(const Node *owner, const char *path, Omissions *omissions);

/* The keys that name a shape, and those that qualify one. */
extern const char *const SHAPE_KEYS[];
extern const char *const SHAPE_OPTION_KEYS[];
void read_shape(const Node *owner, int depth, SceneShape *shape);

void read_body(const Node *node);
void read_character(const Node *node);
void read_station(const Node *node);
void read_region(const Node *node, Region *region);
void read_filter(const Node *owner, int32_t *group, int32_t *mask);

enum { MAX_SETTINGS = 128 };

/* Fills `keys` with the name of every setting, and returns it. */
Words setting_keys(const char *keys[MAX_SETTINGS + 1]);

/* The settings among an object's keys, ending with a null one. */
size_t read_setting_changes(const Node *object, SettingChange changes[MAX_SETTINGS + 1]);

/* The same two for the optional moves. `named` has a bit for each that is wanted anyway. Null if none is. */
Words move_keys(const char *keys[MAX_SETTINGS + 1]);
const MoveChanges *read_move_changes(const Node *object, uint32_t named);

bool add_name(Node node, const char *name, Actor actor);
bool read_actor(Node node, Actor *actor);

/* These take a body's or a character's node, once every name is known. */
void read_script(const Node *owner, Actor actor);
void read_expectations(const Node *owner, Actor actor);

void sort_timeline(Timeline *timeline);

#endif
