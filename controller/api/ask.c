#include "controller/api/ask.h"

#include "controller/character/gather.h"

amble_result amb_ask(amble_world *world, amb_character *character, amb_answer *answer, void *question) {
    amb_nearby *nearby = &world->environment.scratch;
    amb_mover mover;
    bool answered = false;
    world->busy = world->answering = true;
    amb_begin_backend(world, 0);
    for (int attempt = 0; !answered && amb_gather_for_attempt(character, nearby, attempt, &mover.probe);
         attempt++) {
        amb_begin_mover(character, nearby, &mover);
        answer(&mover, character, question);
        answered = !mover.probe.out_of_region;
    }
    world->busy = world->answering = false;
    return answered ? amb_ok() : amb_no_memory();
}

amble_result amb_end_questions(amble_world *world, amble_result result) {
    amb_end_work(world);
    return result;
}
