#include "demo/test/junit.h"

#include <stdint.h>
#include <string.h>

/* The length of the UTF-8 character here, or 0 if it is none or XML cannot hold it. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80) return text[0] >= ' ' || strchr("\t\n\r", text[0]);
    if (text[0] < 0xC0 || text[0] >= 0xF8) return 0;
    const size_t length = 2 + (size_t)(text[0] >= 0xE0) + (size_t)(text[0] >= 0xF0);
    uint32_t code = text[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    const bool is_barred = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
    return code >= least[length] && code <= 0x10FFFF && !is_barred ? length : 0;
}

static void write_attribute(FILE *file, const char *name, const char *text) {
    fprintf(file, " %s=\"", name);
    while (*text) {
        const size_t length = character_length((const unsigned char *)text);
        if (length == 0)
            fputs("&#xFFFD;", file);
        else if (strchr("<>&\"\t\n\r", *text))
            fprintf(file, "&#%d;", *text);
        else
            fwrite(text, 1, length, file);
        text += length ? length : 1;
    }
    fputc('"', file);
}

static void write_totals(FILE *file, const TestSuite *suites, size_t count) {
    size_t results[CASE_RESULT_COUNT] = {0}, tests = 0;
    double seconds = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < suites[i].cases.count; j++, tests++)
            results[suites[i].cases.items[j].result]++;
        seconds += suites[i].seconds;
    }
    fprintf(file, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n", tests,
            results[CASE_FAILED], results[CASE_ERROR], results[CASE_SKIPPED], seconds);
}

static void write_case(FILE *file, const TestSuite *suite, const TestCase *test) {
    static const char *const elements[] = {
        [CASE_FAILED] = "failure", [CASE_ERROR] = "error", [CASE_SKIPPED] = "skipped"};
    fputs("    <testcase", file);
    write_attribute(file, "classname", suite->path);
    write_attribute(file, "name", test->name);
    fprintf(file, " time=\"%.3f\"", suite->seconds / (double)suite->cases.count);
    if (test->result == CASE_PASSED) {
        fputs("/>\n", file);
        return;
    }
    fprintf(file, ">\n      <%s", elements[test->result]);
    write_attribute(file, "message", test->reason);
    fputs("/>\n    </testcase>\n", file);
}

void write_junit(FILE *file, const TestSuite *suites, size_t count) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"amble\"", file);
    write_totals(file, suites, count);
    for (size_t i = 0; i < count; i++) {
        fputs("  <testsuite", file);
        write_attribute(file, "name", suites[i].path);
        write_totals(file, &suites[i], 1);
        for (size_t j = 0; j < suites[i].cases.count; j++)
            write_case(file, &suites[i], &suites[i].cases.items[j]);
        fputs("  </testsuite>\n", file);
    }
    fputs("</testsuites>\n", file);
}
