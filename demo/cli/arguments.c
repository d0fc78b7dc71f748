#include "demo/cli/arguments.h"

#include "demo/base/files.h"
#include "demo/base/suggest.h"
#include "demo/base/vector.h"

#include <getopt.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>

enum {
    RUN = 1 << COMMAND_RUN,
    TEST = 1 << COMMAND_TEST,
    RENDER = 1 << COMMAND_RENDER,
    PLAY = 1 << COMMAND_PLAY,
    WATCH = 1 << COMMAND_WATCH,
    CHECK = 1 << COMMAND_CHECK
};
enum { LEVEL = PLAY | CHECK }; /* the commands that get their world from level_open */
enum { ALL = RUN | TEST | RENDER | PLAY | WATCH | CHECK, MIN_PIXELS = 64, MAX_PIXELS = 4096 };

static const struct {
    const char *name, *operands, *purpose;
    int least_files, most_files;
} COMMANDS[] = {
    [COMMAND_RUN] = {"run", "SCENE.json", "Runs a scene with no window.", 1, 1},
    [COMMAND_TEST] = {"test", "(SCENE.json | FOLDER)...", "Runs scenes and checks their expectations.", 1,
                      INT_MAX},
    [COMMAND_RENDER] = {"render", "SCENE.json|LEVEL --out FILE.png|FILE.webp",
                        "Draws a run as a picture or an animation. It needs no display or GPU.", 1, 1},
    [COMMAND_PLAY] =
        {"play", "[SCENE.json | LEVEL]",
         "Opens a window to walk a scene, a model, a heightmap, a .bullet file or the demo world.", 0, 1},
    [COMMAND_WATCH] = {"watch", "SCENE.json", "Opens a window to watch a recording or any other scene.", 1,
                       1},
    [COMMAND_CHECK] = {"check", "SCENE.json | LEVEL",
                       "Finds where a player can leave a level or be trapped in it.", 1, 1},
};

/* From 1, as getopt_long keeps 0 for its own use. */
enum {
    TRACE = 1,
    SUMMARY,
    VERBOSE,
    JUNIT,
    BASELINE,
    TOLERANCE,
    OUT,
    RECORD,
    STATION,
    SPAWN,
    PRESET,
    SETTINGS,
    UP,
    SCALE,
    RELIEF,
    WITHOUT,
    FOLLOW,
    COMPARE,
    CUT,
    FROM,
    UNTIL,
    JUMP,
    SPACING,
    MAX_SPOTS,
    JSON,
    MAP,
    REPLAYS,
    ACCEPT,
    SIZE,
    MODE,
    THREADS,
    QUERIES,
    HELP,
    VERSION,
    OPTION_END
};

static const struct {
    const char *name, *value, *purpose;
    int commands;
} OPTIONS[OPTION_END] = {
    [TRACE] = {"trace", "FILE.csv", "write positions and ground states; - is standard output", RUN | PLAY},
    [SUMMARY] = {"summary", NULL, "print what each character did", RUN},
    [VERBOSE] = {"verbose", NULL, "list the expectations that hold, too", TEST},
    [JUNIT] = {"junit", "FILE.xml", "write the results as JUnit XML", TEST},
    [BASELINE] = {"baseline", "PATH", "compare with a saved trace, or those in a folder", TEST},
    [TOLERANCE] = {"tolerance", "METRES", "how far from its saved trace anything may be (0.01)", TEST},
    [OUT] = {"out", "FILE", "a .png for a picture, or a .webp for an animation", RENDER},
    [RECORD] = {"record", "FILE.json", "save the run as a scene on leaving", PLAY},
    [STATION] = {"station", "NAME", "go to this station", LEVEL | RENDER},
    [SPAWN] = {"spawn", "X,Y,Z|NAME", "start with the feet here, or at this node or body", LEVEL},
    [PRESET] = {"preset", "NAME", "default, shooter, platformer or pedestrian", LEVEL},
    [SETTINGS] = {"settings", "FILE.json", "the player's settings, as the panel exports them", LEVEL},
    [UP] = {"up", "AXIS", "x, y, z, -x, -y or -z (as the file declares, or else y)", LEVEL | RENDER},
    [SCALE] = {"scale", "METRES", "the length of one unit or pixel (as the file declares, or else 1)",
               LEVEL | RENDER},
    [RELIEF] = {"relief", "METRES", "from a heightmap's black to its white (a tenth of its width)",
                LEVEL | RENDER},
    [WITHOUT] = {"without", "NAME", "leave out this node, mesh, material or body; may repeat, and hold *",
                 LEVEL | RENDER},
    [FOLLOW] = {"follow", "NAME", "keep the camera on this character", RENDER | WATCH},
    [COMPARE] = {"compare", NULL, "add Bullet's own controller, on the same input", RENDER | PLAY | WATCH},
    [CUT] = {"cut", "HEIGHT", "leave out the level above this height; auto takes off the roof", RENDER},
    [FROM] = {"from", "SECONDS", "leave out the run before this", RENDER},
    [UNTIL] = {"until", "SECONDS", "stop the run here", RENDER},
    [JUMP] = {"jump", "METRES", "how high the player jumps; 0 for not at all (1.15)", CHECK},
    [SPACING] = {"spacing", "METRES", "between the spots that are tried (1.5 radii)", CHECK},
    [MAX_SPOTS] = {"max-spots", "N", "refuse a level that has more (1000000)", CHECK},
    [JSON] = {"json", "FILE.json", "write the findings; - is standard output", CHECK},
    [MAP] = {"map", "FILE.png", "draw each storey from above, with the findings", CHECK},
    [REPLAYS] = {"replays", "FOLDER", "for the scenes that replay them (NAME-replays)", CHECK},
    [ACCEPT] = {"accept", "FILE.json", "findings that do not fail the check, as --json wrote them", CHECK},
    [SIZE] = {"size", "WIDTHxHEIGHT", "in pixels", RENDER | PLAY | WATCH},
    [MODE] = {"mode", "MODE", "start every character kinematic or dynamic", ALL},
    [THREADS] = {"threads", "N", "move characters on N threads, with the same results (1; check: all)", ALL},
    [QUERIES] = {"bullet-queries", NULL, "send every shape through Bullet's own queries", ALL},
    [HELP] = {"help", NULL, "show this", ALL},
    [VERSION] = {"version", NULL, "show the version", ALL},
};

PRINTF_LIKE(1) static _Noreturn void refuse(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("amble: ", stderr);
    vfprintf(stderr, format, values);
    va_end(values);
    fputs("\nSee amble --help.\n", stderr);
    exit(EXIT_PROBLEM);
}

static _Noreturn void refuse_word(const char *kind, const char *dashes, const Suggestion *suggestion) {
    if (!suggestion->best) refuse("unknown %s %s%s", kind, dashes, suggestion->given);
    refuse("unknown %s %s%s; did you mean %s%s?", kind, dashes, suggestion->given, dashes, suggestion->best);
}

static _Noreturn void show_version(void) {
    printf("amble %s\n", amble_version());
    exit(EXIT_SUCCESS);
}

static _Noreturn void show_commands(FILE *file, int status) {
    fputs("Usage: amble COMMAND [OPTIONS] FILES\n\n", file);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        fprintf(file, "  %-8s%s\n", COMMANDS[i].name, COMMANDS[i].purpose);
    fputs("\namble COMMAND --help lists a command's options.\n", file);
    exit(status);
}

static _Noreturn void show_options(Command command) {
    printf("Usage: amble %s [OPTIONS] %s\n%s\n\n", COMMANDS[command].name, COMMANDS[command].operands,
           COMMANDS[command].purpose);
    for (int i = 1; i < OPTION_END; i++) {
        if (!(OPTIONS[i].commands & 1 << command)) continue;
        printf("  --%s %-*s%s\n", OPTIONS[i].name, 20 - (int)strlen(OPTIONS[i].name),
               OPTIONS[i].value ? OPTIONS[i].value : "", OPTIONS[i].purpose);
    }
    exit(EXIT_SUCCESS);
}

static Command parse_command(const char *word) {
    if (!word) show_commands(stderr, EXIT_PROBLEM);
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) show_commands(stdout, EXIT_SUCCESS);
    if (strcmp(word, "--version") == 0) show_version();
    Suggestion suggestion = {.given = word};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(word, COMMANDS[i].name) == 0) return (Command)i;
        suggestion_offer(&suggestion, COMMANDS[i].name);
    }
    refuse_word("command", "", &suggestion);
}

static int parse_choice(const char *const *choices, const char *value, const char *complaint) {
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], value) == 0) return i;
    }
    refuse("%s, not \"%s\"", complaint, value);
}

static amble_vec3 parse_axis(const char *value) {
    static const char *const axes[] = {"x", "y", "z", "-x", "-y", "-z", NULL};
    const int axis = parse_choice(axes, value, "--up must be x, y, z, -x, -y or -z");
    return vec_scale(vec(axis % 3 == 0, axis % 3 == 1, axis % 3 == 2), axis < 3 ? 1 : -1);
}

static void parse_size(const char *value, Arguments *arguments) {
    char *end = NULL;
    const long width = strtol(value, &end, 10);
    const long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < MIN_PIXELS || width > MAX_PIXELS || height < MIN_PIXELS || height > MAX_PIXELS) {
        refuse("--size must be like 1280x720, each from %d to %d, not \"%s\"", MIN_PIXELS, MAX_PIXELS, value);
    }
    arguments->width = (int)width;
    arguments->height = (int)height;
}

static unsigned parse_threads(const char *value) {
    char *end = NULL;
    const long threads = strtol(value, &end, 10);
    if (*end || threads < 1 || threads > POOL_MAX_THREADS) {
        refuse("--threads must be from 1 to %d, not \"%s\"", POOL_MAX_THREADS, value);
    }
    return (unsigned)threads;
}

static double parse_length(const char *option, const char *value) {
    char *end = NULL;
    const double length = strtod(value, &end);
    if (*end || !(length >= 1e-6 && length <= 1e6))
        refuse("--%s must be from 1e-6 to 1e6, not \"%s\"", option, value);
    return length;
}

static double parse_number(const char *value, double least, const char *complaint) {
    char *end = NULL;
    const double number = strtod(value, &end);
    if (end == value || *end || !(number >= least && number <= AMBLE_MAX_MAGNITUDE))
        refuse("%s, not \"%s\"", complaint, value);
    return number;
}

static void parse_cut(const char *value, Arguments *arguments) {
    arguments->cut = strcmp(value, "auto") == 0 ? CUT_AUTO : CUT_AT_HEIGHT;
    if (arguments->cut == CUT_AT_HEIGHT)
        arguments->cut_height = parse_number(value, -AMBLE_MAX_MAGNITUDE, "--cut must be a height or auto");
}

static void take_option(int option, const char *value, Arguments *arguments) {
    switch (option) {
    case TRACE: arguments->trace = value; break;
    case SUMMARY: arguments->summary = true; break;
    case VERBOSE: arguments->verbose = true; break;
    case JUNIT: arguments->test.junit = value; break;
    case BASELINE: arguments->test.baseline = value; break;
    case TOLERANCE:
        arguments->test.has_tolerance = true;
        arguments->test.tolerance = parse_number(value, 0, "--tolerance must be 0 or more metres");
        break;
    case OUT: arguments->out = value; break;
    case RECORD: arguments->record = value; break;
    case STATION: arguments->station = value; break;
    case PRESET:
        arguments->preset =
            parse_choice(PRESET_NAMES, value, "--preset must be default, shooter, platformer or pedestrian");
        break;
    case SPAWN: arguments->spawn = value; break;
    case SETTINGS: arguments->settings = value; break;
    case UP: arguments->up = parse_axis(value); break;
    case SCALE: arguments->scale = parse_length("scale", value); break;
    case RELIEF: arguments->relief = parse_length("relief", value); break;
    case WITHOUT:
        if (arguments->without_count == MAX_WITHOUT)
            refuse("--without may be given %d times at most", MAX_WITHOUT);
        arguments->without[arguments->without_count++] = value;
        break;
    case FOLLOW: arguments->follow = value; break;
    case COMPARE: arguments->compare = true; break;
    case CUT: parse_cut(value, arguments); break;
    case FROM: arguments->from = parse_number(value, 0, "--from must be 0 or more seconds"); break;
    case UNTIL: arguments->until = parse_number(value, 0, "--until must be 0 or more seconds"); break;
    case JUMP: arguments->check.jump = parse_number(value, 0, "--jump must be 0 or more metres"); break;
    case SPACING: arguments->check.spacing = parse_length("spacing", value); break;
    case MAX_SPOTS:
        arguments->check.max_spots = parse_number(value, 1, "--max-spots must be 1 or more");
        break;
    case JSON: arguments->check.json = value; break;
    case MAP: arguments->check.map = value; break;
    case REPLAYS: arguments->check.replays = value; break;
    case ACCEPT: arguments->check.accept = value; break;
    case SIZE: parse_size(value, arguments); break;
    case MODE:
        arguments->stage.has_mode = true;
        arguments->stage.mode =
            (amble_mode)parse_choice(MODE_NAMES, value, "--mode must be kinematic or dynamic");
        break;
    case THREADS: arguments->stage.threads = parse_threads(value); break;
    case QUERIES: arguments->stage.bullet_queries = true; break;
    case VERSION: show_version();
    default: show_options(arguments->command);
    }
}

static _Noreturn void refuse_option(const char *word, const struct option *known) {
    if (optopt >= OPTION_END) refuse("unknown option -%c", optopt);
    if (optopt > 0)
        refuse("--%s %s", OPTIONS[optopt].name, OPTIONS[optopt].value ? "needs a value" : "takes no value");
    Suggestion suggestion = {.given = word + strspn(word, "-")};
    for (; known->name; known++) suggestion_offer(&suggestion, known->name);
    refuse_word("option", "--", &suggestion);
}

/* Any other name gets a PNG, as a pipe or a temporary file should. */
static void check_picture_name(const char *path, const char *offer) {
    static const char *const other_formats[] = {".gif",  ".jpg",  ".jpeg", ".bmp", ".tga", ".tif",
                                                ".tiff", ".avif", ".apng", ".svg", ".pdf", ".mp4",
                                                ".webm", ".mkv",  ".mov",  ".avi"};
    for (size_t i = 0; i < COUNT_OF(other_formats); i++) {
        if (has_extension(path, other_formats[i])) refuse("%s, not %s", offer, other_formats[i]);
    }
}

Arguments parse_arguments(int argc, char **argv) {
    Arguments arguments = {
        .command = parse_command(argv[1]), .preset = -1, .until = INFINITY, .check.jump = -1};
    struct option known[OPTION_END] = {0};
    for (int i = 1, count = 0; i < OPTION_END; i++) {
        if (!(OPTIONS[i].commands & 1 << arguments.command)) continue;
        known[count++] =
            (struct option){OPTIONS[i].name, OPTIONS[i].value ? required_argument : no_argument, NULL, i};
    }
    opterr = 0;
    for (int option = 0; (option = getopt_long(argc - 1, argv + 1, "h", known, NULL)) != -1;) {
        if (option == '?') refuse_option(argv[optind], known);
        take_option(option, optarg, &arguments);
    }
    arguments.files = argv + 1 + optind;
    arguments.file_count = argc - 1 - optind;
    const char *name = COMMANDS[arguments.command].name;
    if (arguments.file_count < COMMANDS[arguments.command].least_files) refuse("%s needs a scene file", name);
    if (arguments.file_count > COMMANDS[arguments.command].most_files) {
        refuse("%s takes one file, but got \"%s\" too", name, arguments.files[1]);
    }
    if (arguments.spawn && arguments.station) refuse("give --spawn or --station, not both");
    if (arguments.follow && arguments.station) refuse("give --follow or --station, not both");
    if (arguments.from > arguments.until) refuse("--from must not be later than --until");
    if (arguments.command == COMMAND_RENDER && !arguments.out) refuse("render needs --out FILE.png");
    if (arguments.command == COMMAND_RENDER)
        check_picture_name(arguments.out, "render writes .png and .webp");
    const char *map = arguments.check.map;
    if (map && has_extension(map, ".webp")) refuse("--map writes .png, not .webp");
    if (map) check_picture_name(map, "--map writes .png");
    return arguments;
}
