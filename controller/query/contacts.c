#include "controller/query/contacts.h"

#include "controller/geometry/shapes.h"

void amb_contacts_merge(amb_contacts *contacts, const amb_contact *contact, vec up) {
    bool full = contacts->count == AMB_MAX_CONTACTS;
    double closest = full ? AMB_SIMILAR_NORMAL_COSINE : AMB_SAME_NORMAL_COSINE;
    amb_contact *rival = NULL;
    for (int i = 0; i < contacts->count; i++) {
        amb_contact *other = &contacts->items[i];
        double cosine = dot(other->normal, contact->normal);
        if (cosine <= closest || (!full && other->source != contact->source)) continue;
        closest = cosine;
        rival = other;
    }
    if (!rival && !full) {
        contacts->items[contacts->count++] = *contact;
        return;
    }
    if (!rival) {
        rival = contacts->items;
        for (int i = 1; i < contacts->count; i++)
            if (contacts->items[i].gap > rival->gap) rival = &contacts->items[i];
    }
    if (contact->gap - rival->gap < AMB_TIE * dot(up, sub(contact->point, rival->point))) *rival = *contact;
}

const amb_contact *amb_deepest(const amb_contacts *contacts, double slop) {
    const amb_contact *deepest = NULL;
    for (const amb_contact *contact = contacts->items; contact < contacts->items + contacts->count; contact++)
        if (contact->gap < (deepest ? deepest->gap : -slop)) deepest = contact;
    return deepest;
}

bool amb_is_hidden(const amb_contacts *contacts, const amb_contact *contact, double tolerance) {
    if (amb_is_separation(contact)) return false;
    for (const amb_contact *other = contacts->items; other < contacts->items + contacts->count; other++) {
        bool nearer = other->gap < contact->gap || (other->gap == contact->gap && other < contact);
        if (nearer && !amb_is_separation(other) &&
            dot(other->normal, sub(contact->point, other->point)) <= tolerance)
            return true;
    }
    return false;
}
