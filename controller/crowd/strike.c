#include "controller/crowd/strike.h"

#include "controller/character/body.h"
#include "controller/crowd/roster.h"

void amb_note_strike(amb_turn *turn, const amb_mover *mover) {
    const amb_contacts *blockers = &mover->blockers;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        double speed = -dot(blocker->normal, turn->character->saved.motion.knockback);
        if (!amb_is_separation(blocker) || speed <= (turn->struck ? length(turn->strike) : 0)) continue;
        turn->struck = amb_separation_of(&mover->probe, blocker)->character;
        turn->strike = scale(blocker->normal, -speed);
    }
}

void amb_pass_on_strike(const amb_crowd *crowd, amb_turn *turn) {
    amb_character *character = turn->character, *other = amb_character_by_id(crowd, turn->struck);
    turn->struck = 0;
    if (!other || other->saved.input.mode != AMBLE_DYNAMIC) return;
    vec direction = unit_or(turn->strike, AMB_ZERO);
    double mass = character->config.settings.mass, share = mass / (mass + other->config.settings.mass);
    double speed = length(turn->strike),
           others = dot(add(other->saved.motion.knockback, other->saved.motion.external_change), direction);
    double gained = greater(speed - others, 0) * share;
    character->saved.motion.knockback =
        along(character->saved.motion.knockback, direction, lesser(others + gained, speed));
    amb_take_impulse(other, scale(direction, gained));
    amb_mark_changed(other);
    amb_write_body(other);
}
