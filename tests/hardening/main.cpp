// The parts are headers so that Bullet's own are compiled and linted only once.
#include "tests/hardening/allocation.hpp"
#include "tests/hardening/endurance.hpp"
#include "tests/hardening/poison.hpp"
#include "tests/hardening/teardown.hpp"
#include "tests/hardening/threads.hpp"

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--hour") == 0) {
        bullet_ledger();
        const test_case *const tables[] = {endurance::tests, nullptr};
        return run_suite("endurance", tables, 1, argv);
    }
    const test_case *const tables[] = {allocation::tests, teardown::tests, poison::tests, threads::tests,
                                       nullptr};
    return run_suite("hardening", tables, argc, argv);
}
