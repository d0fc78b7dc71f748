/* A short list of contacts. On fine meshes it keeps the nearest in each direction. */
#ifndef AMBLE_QUERY_CONTACTS_H
#define AMBLE_QUERY_CONTACTS_H

#include "controller/vec.h"

typedef struct amb_contact {
    vec point, normal;
    double gap;          /* beyond the skin; for a ray, the distance along it */
    double face_above;   /* how much higher a steep face is known to go, straight uphill from the point */
    double slope_cosine; /* the least normal . up of walkable ground here; over 1 where none is */
    amble_sub_shape sub_shape;
    int32_t source; /* index among the nearby sources; for a separation plane, -1 less its index */
    uint32_t flags; /* of the object */
    bool flat, pierced;
} amb_contact;

enum { AMB_MAX_CONTACTS = 24 };

typedef struct amb_contacts {
    int count;
    amb_contact items[AMB_MAX_CONTACTS];
} amb_contacts;

static inline bool amb_is_separation(const amb_contact *contact) { return contact->source < 0; }
static inline bool amb_is_loose(const amb_contact *contact) { return contact->flags & AMB_OBJECT_LOOSE; }

/* Of two that are the same but for their place, it keeps the higher. */
void amb_contacts_merge(amb_contacts *contacts, const amb_contact *contact, vec up);

static inline void amb_contacts_add(amb_contacts *contacts, const amb_contact *contact, vec up) {
    if (contacts->count == 0)
        contacts->items[contacts->count++] = *contact;
    else
        amb_contacts_merge(contacts, contact, up);
}

/* The deepest contact that is more than `slop` into the skin, or null. */
const amb_contact *amb_deepest(const amb_contacts *contacts, double slop);

/* Whether the contact lies on or behind the plane of a nearer one, as the seams of a floor do. */
bool amb_is_hidden(const amb_contacts *contacts, const amb_contact *contact, double tolerance);

#endif
