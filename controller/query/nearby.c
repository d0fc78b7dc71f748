#include "controller/query/environment.h"
#include "controller/query/foresight.h"

/* Looking ahead, objects are sought as far off as this many metres a second, and the base's speed, would
 * bring them. */
static const double fastest_foreseen = 10;

struct amb_gather {
    amb_nearby *nearby;
    amb_environment *environment;
    const amb_gather_request *request;
    amb_packer packer;
    bool is_query, out_of_memory;
    bool foresees;    /* this pass takes the objects that move, and puts them where they will be */
    amb_pose motion;  /* that does so, for the last of them */
    amb_pose present; /* its pose before that */
};

static int32_t current_source(const amb_gather *gather) { return (int32_t)gather->nearby->sources.count - 1; }

bool amb_gather_is_query(const amb_gather *gather) { return gather->is_query; }

bool amb_gather_is_solid(const amb_gather *gather) {
    return !(gather->nearby->sources.items[current_source(gather)].object.flags & AMB_OBJECT_SENSOR);
}

static bool has_room(amb_gather *gather, bool reserved) {
    gather->out_of_memory = gather->out_of_memory || !reserved;
    return reserved;
}

static bool ask_filter(amb_gather *gather, const amb_object *object) {
    amb_environment *environment = gather->environment;
    amb_nearby *nearby = gather->nearby;
    if (!environment->filter) return true;
    const bool meets = environment->filter(environment->filter_user, gather->request->character, object->id);
    if (has_room(gather, AMB_ROOM(&environment->memory, nearby->answers, 1)))
        nearby->answers.items[nearby->answers.count++] = (amb_filter_answer){object->id, object->rank, meets};
    return meets;
}

static bool is_moving(const amb_object *object) {
    return (object->flags & AMB_OBJECT_MOVABLE) && is_sane_vec(object->velocity) &&
           is_sane_vec(object->spin) && !(is_zero(object->velocity) && is_zero(object->spin));
}

bool amb_gather_object(amb_gather *gather, const amb_object *object) {
    amb_nearby *nearby = gather->nearby;
    if (gather->request->ahead > 0 && is_moving(object) != gather->foresees) return false;
    /* A body that has blown up in the host's simulation must not take characters with it. */
    if (!is_sane_pose(&object->pose) || amb_is_listed(gather->request->ignored, object->id) ||
        !ask_filter(gather, object))
        return false;
    if (!has_room(gather, AMB_ROOM(&gather->environment->memory, nearby->sources, 1))) return false;
    amb_source *source = &nearby->sources.items[nearby->sources.count++];
    source->object = *object;
    source->character = 0;
    if (gather->foresees) {
        gather->present = object->pose;
        /* A loose body is held up by what is under it, whatever a load has just done to its velocity. */
        if (object->flags & AMB_OBJECT_LOOSE) {
            const vec up = gather->request->up;
            source->object.velocity = flatten(object->velocity, up);
            source->object.spin = scale(up, dot(object->spin, up));
        }
        gather->motion = amb_motion_ahead(&source->object, gather->request->ahead);
        source->object.pose = pose_to_world(&gather->motion, &object->pose);
    }
    if (!is_sane_vec(object->velocity) || !is_sane_vec(object->spin))
        source->object.velocity = source->object.spin = AMB_ZERO;
    if (object->flags & AMB_OBJECT_LOOSE)
        source->object.flags |= (object->mass < gather->request->least_mass ? AMB_OBJECT_LIGHT : 0) |
                                (object->width < gather->request->least_width ? AMB_OBJECT_SMALL : 0) |
                                (object->mass >= gather->request->heavy_mass ? AMB_OBJECT_HEAVY : 0);
    source->has_surfaces = amb_has_surfaces(&gather->environment->surfaces, object->id);
    if (source->has_surfaces &&
        amb_surface_of(&gather->environment->surfaces, object->id, AMB_WHOLE_OBJECT)->medium != AMBLE_SOLID)
        source->object.flags |= AMB_OBJECT_SENSOR;
    nearby->flags |= source->object.flags;
    return true;
}

static vec foreseen_point(const amb_gather *gather, vec point) {
    return gather->foresees ? point_to_world(&gather->motion, point) : point;
}
static vec foreseen_direction(const amb_gather *gather, vec direction) {
    return gather->foresees ? direction_to_world(&gather->motion, direction) : direction;
}
static amb_pose foreseen_pose(const amb_gather *gather, const amb_pose *pose) {
    return gather->foresees ? pose_to_world(&gather->motion, pose) : *pose;
}

/* Null where the solid is out of the region. */
static amb_solid *add_solid(amb_gather *gather, amb_solid_kind kind, amb_aabb bounds, double margin,
                            int32_t child) {
    amb_nearby *nearby = gather->nearby;
    if (!boxes_meet(&bounds, &nearby->region)) return NULL;
    if (!has_room(gather, AMB_ROOM(&gather->environment->memory, nearby->solids, 1))) return NULL;
    amb_solid *solid = &nearby->solids.items[nearby->solids.count++];
    solid->bounds = bounds;
    solid->kind = kind;
    solid->source = current_source(gather);
    solid->child = child;
    solid->margin = margin;
    return solid;
}

void amb_gather_triangle(amb_gather *gather, const vec corners[3], double margin, amble_sub_shape id) {
    vec foreseen[3];
    if (gather->foresees) {
        for (int i = 0; i < 3; i++) foreseen[i] = point_to_world(&gather->motion, corners[i]);
        corners = foreseen;
    }
    const amb_mesh mesh = {current_source(gather), id.child, margin};
    amb_packing packing = amb_pack_triangle(&gather->packer, corners, &mesh, id);
    if (!has_room(gather, packing != AMB_NO_ROOM) || packing != AMB_TOO_LARGE) return;
    if (!is_sane_vec(corners[0]) || !is_sane_vec(corners[1]) || !is_sane_vec(corners[2])) return;
    amb_aabb bounds = box_around(lowest(corners[0], lowest(corners[1], corners[2])),
                                 highest(corners[0], highest(corners[1], corners[2])), margin);
    amb_solid *solid = add_solid(gather, AMB_TRIANGLE, bounds, margin, id.child);
    if (solid)
        solid->shape.triangle = (amb_triangle){{corners[0], corners[1], corners[2]}, id, mesh.source, margin};
}

void amb_gather_box(amb_gather *gather, const amb_pose *pose, vec half_extents, double margin,
                    int32_t child) {
    const amb_pose foreseen = foreseen_pose(gather, pose);
    pose = &foreseen;
    amb_pose outward = {AMB_ZERO, absolute(pose->x), absolute(pose->y), absolute(pose->z)};
    vec reach = direction_to_world(&outward, add(half_extents, splat(margin)));
    if (!is_sane_vec(reach) || !is_sane_vec(pose->origin)) return;
    amb_aabb bounds = {sub(pose->origin, reach), add(pose->origin, reach)};
    amb_solid *solid = add_solid(gather, AMB_BOX, bounds, margin, child);
    if (!solid) return;
    solid->shape.box = (amb_oriented_box){*pose, half_extents};
    solid->is_aligned = same_pose(pose, &(amb_pose){pose->origin, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
}

void amb_gather_capsule(amb_gather *gather, const amb_capsule *capsule, int32_t child) {
    const amb_capsule foreseen = {foreseen_point(gather, capsule->low), foreseen_point(gather, capsule->high),
                                  capsule->radius};
    capsule = &foreseen;
    if (!is_sane_vec(capsule->low) || !is_sane_vec(capsule->high) || !is_sane(capsule->radius)) return;
    amb_aabb bounds = box_around(capsule->low, capsule->high, capsule->radius);
    amb_solid *solid = add_solid(gather, AMB_CAPSULE, bounds, capsule->radius, child);
    if (solid) solid->shape.core = (amb_segment){capsule->low, sub(capsule->high, capsule->low)};
}

void amb_gather_frustum(amb_gather *gather, const amb_frustum *frustum, double margin, int32_t child) {
    amb_frustum foreseen = *frustum;
    foreseen.base = foreseen_point(gather, frustum->base);
    foreseen.axis = foreseen_direction(gather, frustum->axis);
    frustum = &foreseen;
    if (!is_sane_vec(frustum->base) || !is_sane_vec(frustum->axis) ||
        !is_sane(frustum->height + frustum->base_radius + frustum->top_radius + margin))
        return;
    amb_solid *solid = add_solid(gather, AMB_FRUSTUM, amb_frustum_bounds(frustum, margin), margin, child);
    if (solid) solid->shape.frustum = *frustum;
}

void amb_gather_plane(amb_gather *gather, amb_plane plane, int32_t child) {
    plane.normal = foreseen_direction(gather, plane.normal);
    if (gather->foresees) plane.offset += dot(plane.normal, gather->motion.origin);
    if (!is_sane_vec(plane.normal) || !is_sane(plane.offset)) return;
    amb_solid *solid = add_solid(gather, AMB_PLANE, gather->nearby->region, 0, child);
    if (solid) solid->shape.plane = plane;
}

void amb_gather_hull(amb_gather *gather, const amb_pose *pose, const amb_hull *hull, double margin,
                     int32_t child) {
    amb_nearby *nearby = gather->nearby;
    amb_memory *memory = &gather->environment->memory;
    const amb_pose foreseen = foreseen_pose(gather, pose);
    pose = &foreseen;
    size_t vertices = (size_t)hull->vertex_count, faces = (size_t)hull->face_count,
           edges = (size_t)hull->edge_count;
    if (!is_sane_pose(pose) || !has_room(gather, AMB_ROOM(memory, nearby->hull_vertices, vertices) &&
                                                     AMB_ROOM(memory, nearby->hull_faces, faces) &&
                                                     AMB_ROOM(memory, nearby->hull_edges, edges)))
        return;
    vec low = splat(INFINITY), high = splat(-INFINITY);
    for (size_t i = 0; i < vertices; i++) {
        vec vertex = point_to_world(pose, hull->vertices[i]);
        nearby->hull_vertices.items[nearby->hull_vertices.count + i] = vertex;
        low = lowest(low, vertex);
        high = highest(high, vertex);
    }
    amb_solid *solid = add_solid(gather, AMB_HULL, box_around(low, high, margin), margin, child);
    if (!solid) return;
    solid->shape.hull = (amb_hull_slice){(int)nearby->hull_vertices.count,
                                         (int)nearby->hull_faces.count,
                                         (int)nearby->hull_edges.count,
                                         hull->vertex_count,
                                         hull->face_count,
                                         hull->edge_count};
    nearby->hull_vertices.count += vertices;
    for (size_t i = 0; i < faces; i++) {
        const amb_plane *face = &hull->faces[i];
        vec normal = unit_or(direction_to_world(pose, face->normal), face->normal);
        vec point = point_to_world(pose, scale(face->normal, face->offset));
        nearby->hull_faces.items[nearby->hull_faces.count++] = (amb_plane){normal, dot(normal, point)};
    }
    memcpy(nearby->hull_edges.items + nearby->hull_edges.count, hull->edges, edges * sizeof *hull->edges);
    nearby->hull_edges.count += edges;
}

void amb_gather_queried(amb_gather *gather, amb_aabb bounds) {
    if (gather->foresees) {
        /* The engine answers only for where the object is now. */
        amb_object *object = &gather->nearby->sources.items[current_source(gather)].object;
        object->pose = gather->present;
        object->velocity = object->spin = AMB_ZERO;
    }
    if (add_solid(gather, AMB_QUERIED, bounds, 0, -1)) gather->nearby->has_queried = true;
}

void amb_gather_pad(amb_gather *gather, double padding) {
    amb_solid *solids = gather->nearby->solids.items;
    for (size_t i = gather->nearby->solids.count; i-- > 0 && solids[i].source == current_source(gather);) {
        solids[i].margin += padding;
        solids[i].bounds = box_around(solids[i].bounds.low, solids[i].bounds.high, padding);
    }
}

static void gather_lent_form(amb_gather *gather, const amb_form *form, vec position, const amb_pose *pose) {
    amb_solid *solid = add_solid(gather, AMB_LENT, amb_form_bounds(form, position, 0), form->margin, -1);
    if (!solid) return;
    solid->shape.lent = (amb_lent_solid){form->lent, *pose, 2 * (form->half.z + form->margin)};
    gather->nearby->has_queried = true; /* it runs the host's code */
}

void amb_gather_character(amb_gather *gather, amble_character_id id, const amb_object *body,
                          const amb_form *form, vec position) {
    if (!amb_gather_object(gather, body)) return;
    gather->nearby->sources.items[current_source(gather)].character = id;
    const amb_segment axis = amb_form_axis(form, position);
    amb_pose pose = form->pose;
    pose.origin = add(pose.origin, position);
    if (form->lent)
        gather_lent_form(gather, form, position, &pose);
    else if (form->shape == AMBLE_BOX)
        amb_gather_box(gather, &pose, form->half, 0, -1);
    else if (form->shape == AMBLE_CYLINDER)
        amb_gather_frustum(
            gather, &(amb_frustum){axis.from, pose.z, 2 * form->half.z, form->half.y, form->half.y}, 0, -1);
    else
        amb_gather_capsule(gather, &(amb_capsule){axis.from, add(axis.from, axis.span), form->margin}, -1);
}

static bool gather_into_scratch(amb_environment *environment, const amb_gather_request *request,
                                bool is_query) {
    amb_nearby *nearby = &environment->scratch;
    const amb_aabb region = request->region;
    nearby->region = region;
    nearby->has_queried = false;
    nearby->flags = 0;
    nearby->solids.count = nearby->sources.count = nearby->answers.count = 0;
    nearby->hull_vertices.count = nearby->hull_faces.count = nearby->hull_edges.count = 0;
    amb_packer packer =
        amb_triangles_begin(&nearby->triangles, &environment->memory, region, environment->tolerance.metre);
    amb_gather gather = {.nearby = nearby,
                         .environment = environment,
                         .request = request,
                         .packer = packer,
                         .is_query = is_query};
    bool complete = environment->backend.gather(environment->engine, request->body, region, &gather);
    if (is_query || environment->has_bearers)
        environment->gather_characters(environment->crowd, request->character, region, &gather);
    if (complete && request->ahead > 0) {
        const double reach =
            (fastest_foreseen * environment->tolerance.metre + request->base_speed) * request->ahead;
        const amb_aabb wider = box_around(region.low, region.high, reach);
        gather.foresees = true;
        complete = environment->backend.gather(environment->engine, request->body, wider, &gather);
        if (environment->has_bearers)
            environment->gather_characters(environment->crowd, request->character, wider, &gather);
    }
    nearby->valid = complete && !gather.out_of_memory;
    return nearby->valid;
}

#define EACH_ARRAY(apply)                                                                                    \
    apply(triangles.boxes) apply(solids) apply(sources) apply(answers) apply(triangles.meshes)               \
        apply(hull_vertices) apply(hull_faces) apply(triangles.packed) apply(hull_edges)

static void *pack(char **cursor, const void *items, size_t size) {
    char *place = *cursor;
    if (size) memcpy(place, items, size);
    *cursor += size;
    return place;
}

static bool pack_scratch(amb_nearby *nearby, amb_environment *environment) {
    const amb_nearby *scratch = &environment->scratch;
    size_t size = 1;
#define ADD_SIZE(array) size += scratch->array.count * sizeof *scratch->array.items;
    EACH_ARRAY(ADD_SIZE)
    /* A first copy has no room to move in. A whole crowd's blocks of that size would soon be left unused. */
    if (!nearby->packed.memory) size *= 2;
    amb_block block = nearby->packed;
    if (!block.memory || !amb_pool_suits(block, size)) {
        block = amb_pool_take(&environment->pool, size);
        if (!block.memory) return false;
        amb_pool_return(&environment->pool, nearby->packed);
    }
    *nearby = *scratch;
    nearby->packed = block;
    char *cursor = block.memory;
#define PACK(array)                                                                                          \
    nearby->array.items =                                                                                    \
        pack(&cursor, scratch->array.items, scratch->array.count * sizeof *scratch->array.items);            \
    nearby->array.capacity = 0;
    EACH_ARRAY(PACK)
    return true;
}

bool amb_nearby_gather(amb_nearby *nearby, amb_environment *environment, const amb_gather_request *request) {
    bool is_query = nearby == &environment->scratch;
    nearby->valid = gather_into_scratch(environment, request, is_query) &&
                    (is_query || pack_scratch(nearby, environment));
    return nearby->valid;
}

/* The filter must not be asked about an object that the host has deleted. */
static bool is_in_world(const amb_environment *environment, const amb_filter_answer *answer) {
    const amb_backend *backend = &environment->backend;
    amb_object object;
    return backend->find_object && backend->find_object(environment->engine, 0, answer->rank, &object) &&
           object.id == answer->object;
}

bool amb_filter_agrees(const amb_nearby *nearby, const amb_environment *environment,
                       amble_character_id character) {
    for (size_t i = 0; i < nearby->answers.count; i++) {
        const amb_filter_answer *answer = &nearby->answers.items[i];
        if (!is_in_world(environment, answer) ||
            environment->filter(environment->filter_user, character, answer->object) != answer->meets)
            return false;
    }
    return true;
}

void amb_nearby_free(amb_nearby *nearby, amb_environment *environment) {
#define FREE_ARRAY(array)                                                                                    \
    if (nearby->array.capacity) AMB_FREE(&environment->memory, nearby->array);
    EACH_ARRAY(FREE_ARRAY)
    amb_pool_return(&environment->pool, nearby->packed);
}

int amb_nearby_find(const amb_nearby *nearby, amble_object id, uint32_t serial) {
    for (size_t i = 0; i < nearby->sources.count; i++) {
        const amb_object *object = &nearby->sources.items[i].object;
        if (object->id == id && object->serial == serial) return (int)i;
    }
    return -1;
}
