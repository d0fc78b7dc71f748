/* Runs crowds side by side and prints a Markdown table of what each costs. */
#include "tests/benchmark/runner.h"
#include "tests/benchmark/uses.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

#ifdef BENCHMARK_JOLT
#define JOLT_CONTROLLER (&jolt_controller)
#else
#define JOLT_CONTROLLER NULL
#endif

enum {
    MOST_ENTRANTS = 3,
    MOST_WALKERS = 100000,
    MOST_SECONDS = 3600,
    TICKS_PER_TURN = 20, /* entrants take turns, so that all meet the same load on the machine */
    WARM_UP_SECONDS = 2
};

/* In m/s. Orders average 4.5, of which walls take some. */
static const double least_walking_pace = 1.5, most_resting_pace = 0.001;
/* Nobody may come out ahead by covering much less ground than those it is compared with. */
static const double least_share_of_pace = 0.85;

typedef struct Race {
    const char *name;
    Entrant entrants[MOST_ENTRANTS]; /* the first is the one that the others are compared with */
    bool wall_clock;
} Race;

#define AMBLE .controller = &amble_controller

static const Race races[] = {
    {"kinematic", .entrants = {{"amble", AMBLE},
                               {"jolt", .controller = JOLT_CONTROLLER},
                               {"bullet", .controller = &bullet_controller}}},
    {"box", .entrants = {{"amble", AMBLE, .shape = AMBLE_BOX},
                         {"jolt", .controller = JOLT_CONTROLLER, .shape = AMBLE_BOX}}},
    {"cylinder", .entrants = {{"amble", AMBLE, .shape = AMBLE_CYLINDER},
                              {"jolt", .controller = JOLT_CONTROLLER, .shape = AMBLE_CYLINDER}}},
    {"drop-in", .entrants = {{"drop-in", .controller = &drop_in},
                             {"lean", .controller = &lean_drop_in},
                             {"bullet", .controller = &bullet_controller}}},
    {"dynamic", .entrants = {{"amble", AMBLE, CROWD_DYNAMIC}, {"capsules", .controller = &rigid_capsules}}},
    {"toggling", .entrants = {{"toggling", AMBLE, CROWD_TOGGLING},
                              {"kinematic", AMBLE},
                              {"dynamic", AMBLE, CROWD_DYNAMIC}}},
    {"resting", .entrants = {{"resting", AMBLE, .resting = true}, {"walking", AMBLE}}},
    {"going", .entrants = {{"going", .controller = &going_controller}, {"roaming", AMBLE}}},
    {"scale", .entrants = {{"tenfold", AMBLE, .tenfold = true}, {"usual", AMBLE}}},
    {"threads", .entrants = {{"two", AMBLE, .two_threads = true}, {"one", AMBLE}}, .wall_clock = true},
};

static const struct {
    const char *name;
    LevelMaker *make;
} levels[] = {
    {"storeys", level_storeys}, {"terrain", level_terrain}, {"boxes", level_boxes}, {"hulls", level_hulls}};

static const char usage[] =
    "usage: benchmark [RACE] [LEVEL] [--walkers N] [--seconds N] [--against ENTRANT]\n"
    "       benchmark uses [USE] [--walkers N] [--seconds N]\n"
    "  RACE       kinematic, box, cylinder, drop-in, dynamic, toggling, resting, going, scale or threads;\n"
    "             all by default\n"
    "  LEVEL      storeys, terrain, boxes or hulls; all by default\n"
    "  USE        a name from the table of uses, which follows the races; all by default\n"
    "  --walkers  1000 by default\n"
    "  --seconds  of simulated time that are measured; 4 by default\n"
    "  --against  compare with this entrant only, such as jolt; `nobody` suits a profiler\n";

typedef struct Options {
    const char *race, *level, *use, *against;
    bool only_uses;
    size_t walkers, seconds;
} Options;

static _Noreturn void refuse(const char *problem, const char *word) {
    fprintf(stderr, "benchmark: %s: %s\n%s", problem, word, usage);
    exit(2);
}

static size_t read_count(const char *text, long most) {
    char *end = NULL;
    const long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > most) refuse("not a whole number, or out of range", text);
    return (size_t)count;
}

static bool is_entrant(const char *name) {
    for (size_t race = 0; race < COUNT(races); race++)
        for (const Entrant *entrant = races[race].entrants; entrant < races[race].entrants + MOST_ENTRANTS;
             entrant++)
            if (entrant->controller && strcmp(entrant->name, name) == 0) return true;
    return strcmp(name, "nobody") == 0;
}

static void read_selection(Options *options, const char *word) {
    for (size_t i = 0; i < COUNT(races); i++)
        if (strcmp(races[i].name, word) == 0) options->race = word;
    for (size_t i = 0; i < COUNT(levels); i++)
        if (strcmp(levels[i].name, word) == 0) options->level = word;
    if (options->race == word || options->level == word) return;
    if (is_use(word))
        options->use = word;
    else if (strcmp(word, "uses") != 0)
        refuse("no such race, level or use", word);
    options->only_uses = true;
}

static Options read_options(char **words) {
    Options options = {.walkers = 1000, .seconds = 4};
    for (const char *word; (word = *words++);) {
        if (strcmp(word, "--help") == 0) exit(fputs(usage, stdout) < 0);
        if (word[0] != '-')
            read_selection(&options, word);
        else if (*words && strcmp(word, "--walkers") == 0)
            options.walkers = read_count(*words++, MOST_WALKERS);
        else if (*words && strcmp(word, "--seconds") == 0)
            options.seconds = read_count(*words++, MOST_SECONDS);
        else if (*words && strcmp(word, "--against") == 0)
            options.against = *words++;
        else
            refuse("unknown option, or no value after it", word);
    }
    if (options.against && !is_entrant(options.against))
        refuse("no such entrant in this build", options.against);
    if (options.only_uses && (options.race || options.level))
        refuse("uses have no races or levels", options.race ? options.race : options.level);
    return options;
}

static bool is_selected(const char *selection, const char *name) {
    return !selection || strcmp(selection, name) == 0;
}

static double cost_of(const Figures *figures) {
    return figures->seconds / (double)(figures->walkers * figures->ticks);
}

static double pace_of(const Figures *figures) {
    return figures->metres * TICKS_PER_SECOND / (double)(figures->walkers * figures->ticks);
}

static void run_in_turns(Runner **runners, size_t count, size_t seconds, Figures *figures) {
    for (size_t tick = 0; tick < seconds * TICKS_PER_SECOND; tick += TICKS_PER_TURN)
        for (size_t i = 0; i < count; i++) runner_run(runners[i], TICKS_PER_TURN);
    for (size_t i = 0; i < count; i++) figures[i] = runner_take_figures(runners[i]);
}

static void print_heading(const Options *options) {
    printf("Amble %s, %zu walkers, %zu s at %d Hz after %d s of warm-up.%s\n"
           "Cost is CPU time (real time for threads) per walker and tick, with the world's step.\n"
           "Ratio is the cost over that of the race's first entrant. Allocations are Amble's + Bullet's.\n\n",
           amble_version(), options->walkers, options->seconds, TICKS_PER_SECOND, WARM_UP_SECONDS,
           is_entrant("jolt") ? "" : " Jolt is not installed.");
    puts("| race      | level   | entrant   | cost, us | ratio | worst tick, ms | pace, m/s | fallen | "
         "bytes each | allocations |\n"
         "|-----------|---------|-----------|---------:|------:|---------------:|----------:|-------:|"
         "-----------:|------------:|");
}

static void print_figures(const Entrant *entrant, const Figures *figures, const Figures *first) {
    printf("%-9s | %8.2f | %5.2f | %14.2f | %9.2f | %6zu | ", entrant->name, cost_of(figures) * 1e6,
           cost_of(figures) / cost_of(first), figures->worst_tick_seconds * 1e3, pace_of(figures),
           figures->fallen);
    if (entrant->controller == &amble_controller)
        printf("%10zu | %4llu + %-4llu |\n", figures->bytes / figures->walkers,
               (unsigned long long)figures->allocations, (unsigned long long)figures->bullet_allocations);
    else
        printf("%10s | %11s |\n", "", "");
}

/* Why an entrant's figures do not count, or null. */
static const char *find_foul(const Entrant *entrant, const Figures *figures, const Figures *first,
                             bool same_orders) {
    const double pace = pace_of(figures);
    if (entrant->resting) return pace <= most_resting_pace ? NULL : "did not stand still";
    if (!(pace >= least_walking_pace)) return "did not walk";
    if (same_orders && pace_of(first) < least_share_of_pace * pace) return "far outpaced the first entrant";
    return NULL;
}

static bool run_race(const Race *race, size_t level, const Options *options) {
    const Entrant *entrants[MOST_ENTRANTS];
    Runner *runners[MOST_ENTRANTS];
    size_t count = 0;
    for (size_t i = 0; i < MOST_ENTRANTS; i++) {
        const Entrant *entrant = &race->entrants[i];
        if (!entrant->controller || (i > 0 && !is_selected(options->against, entrant->name))) continue;
        entrants[count] = entrant;
        runners[count++] = runner_create(entrant, levels[level].make, options->walkers, race->wall_clock);
    }
    Figures figures[MOST_ENTRANTS];
    run_in_turns(runners, count, WARM_UP_SECONDS, figures);
    run_in_turns(runners, count, options->seconds, figures);

    bool fair = true;
    for (size_t i = 0; i < count; i++) {
        runner_destroy(runners[i]);
        printf("| %-9s | %-7s | ", race->name, levels[level].name);
        print_figures(entrants[i], &figures[i], &figures[0]);
        fflush(stdout);
        const char *foul = find_foul(entrants[i], &figures[i], &figures[0],
                                     !entrants[0]->resting && entrants[0]->controller != &going_controller);
        if (foul) fprintf(stderr, "benchmark: %s %s, so this race shows nothing\n", entrants[i]->name, foul);
        fair = fair && !foul;
    }
    return fair;
}

static bool run_races(const Options *options) {
    print_heading(options);
    bool fair = true;
    for (size_t race = 0; race < COUNT(races); race++)
        for (size_t level = 0; level < COUNT(levels); level++)
            if (is_selected(options->race, races[race].name) &&
                is_selected(options->level, levels[level].name))
                fair = run_race(&races[race], level, options) && fair;
    return fair;
}

int main(int argc, char **argv) {
    const Options options = read_options(argv + (argc > 0));
    const bool fair = options.only_uses || run_races(&options);
    if (!options.race && !options.level) run_uses(options.use, options.walkers, options.seconds);
    return fair ? EXIT_SUCCESS : EXIT_FAILURE;
}
