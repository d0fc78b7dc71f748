# Reads the record, then the present description, and fails if a recorded struct changed in a way that breaks
# programs already built. An older caller's `size` covers its tail padding, so a field there would be read
# from garbage. Start an addition with a double or a uint64_t, which clears the padding on 32-bit targets too.
function refuse(why) {
    print $2 " " why
    failed = 1
}

{ split($2, name, /[.:]/) }

NR == FNR {
    recorded[$0] = 1
    if ($1 == "struct") old_size[name[1]] = $3
    if ($1 == "field" && name[2] == "size" && $6 == 0) sized[name[1]] = 1
    next
}

$1 == "field" && (name[1] in old_size) && !($0 in recorded) {
    if (!(name[1] in sized)) refuse("is new or has changed, in a struct that has no 'size' and so cannot grow.")
    else if ($6 < old_size[name[1]]) refuse("is new or has changed, within the old " old_size[name[1]] " bytes.")
}

END { exit failed }
