# Reads the preprocessed C headers, and writes a C program that prints each struct's layout, each enumerator's
# value and each function's signature.
BEGIN { RS = "\001" }

function trim(text) {
    gsub(/^ +| +$/, "", text)
    return text
}

function last_word(text) {
    sub(/\)\(.*|\[.*/, "", text)
    match(text, /[A-Za-z_0-9]+$/)
    return substr(text, RSTART)
}

function describe_struct(name, body,    declarations, fields, count, i, j) {
    printf "printf(\"struct %s: %%zu bytes\\n\", sizeof(%s));\n", name, name
    count = split(body, declarations, ";")
    for (i = 1; i < count; i++) {
        sub(/\)\(.*/, "", declarations[i])
        for (j = 1; j <= split(declarations[i], fields, ","); j++)
            printf "FIELD(%s, %s);\n", name, last_word(trim(fields[j]))
    }
}

function describe_enum(name, body,    values, count, i) {
    count = split(body, values, ",")
    for (i = 1; i <= count; i++) {
        sub(/=.*/, "", values[i])
        if (trim(values[i]) != "") printf "VALUE(%s);\n", trim(values[i])
    }
}

function describe_signature(text) {
    gsub(/ ?[a-z_0-9]+, ?/, ", ", text)
    if (text !~ /\(void\)$/) sub(/ ?[a-z_0-9]+\)$/, ")", text)
    printf "puts(\"function %s\");\n", text
}

{
    print "#include <amble/sim.h>\n#include <stdio.h>"
    print "#define FIELD(s, f) printf(\"field %s.%s: %zu bytes at %zu\\n\", #s, #f, sizeof(((s *)0)->f), offsetof(s, f))"
    print "#define VALUE(e) printf(\"value %s: %d\\n\", #e, (int)e)\nint main(void) {"
    gsub(/[ \t\n]+/, " ")
    for (rest = $0; match(rest, /typedef (struct|enum) amble_[a-z_0-9]+ \{[^}]*\}/);) {
        split(substr(rest, RSTART, RLENGTH), parts, /[{}]/)
        rest = substr(rest, RSTART + RLENGTH)
        split(parts[1], words, " ")
        if (words[2] == "struct") describe_struct(words[3], parts[2])
        else describe_enum(words[3], parts[2])
    }
    for (rest = $0; match(rest, /(\("default"\)\)\)|typedef) [^;{(]*amble_[a-z_0-9]+\([^;]*/);) {
        found = substr(rest, RSTART, RLENGTH)
        rest = substr(rest, RSTART + RLENGTH)
        describe_signature(substr(found, index(found, " ") + 1))
    }
    print "}"
}
