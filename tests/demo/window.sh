#!/usr/bin/env bash
# Plays the demo world in a real window: xvfb-run window.sh AMBLE FOLDER. Screenshots stay in FOLDER.
# It pauses the world and steps it by key, so that no result depends on how fast frames are drawn.
set -euo pipefail
amble=$1
mkdir -p "$2"
cd "$2"
rm -f amble-*.png amble-*.json run.json ./*.csv

SDL_VIDEODRIVER=x11 "$amble" play --size 640x480 --station steps --record run.json --trace played.csv &
game=$!
trap 'kill "$game" 2>/dev/null || true' EXIT

fail() { echo "$*" >&2 && exit 1; }

await_file() {
    until [ -e "$1" ]; do
        kill -0 "$game" || fail "the window closed before $1 was written"
        sleep 0.05
    done
}

# Keys are taken in order, so a screenshot also shows that those before it are done.
shots=0
screenshot() { xdotool key F12 && await_file "amble-screenshot-$((++shots)).png"; }
step() { xdotool key --repeat "$1" --repeat-delay 0 n && screenshot; }

xdotool windowfocus --sync "$(timeout 60 xdotool search --sync --onlyvisible --name '^Amble$')"
xdotool key p
screenshot
xdotool keydown w && step 8
xdotool key q b g space && step 3
xdotool keyup w key 2 v Tab && step 2
xdotool mousemove 480 73 && screenshot && xdotool click 1 && await_file amble-settings-1.json
xdotool key Escape Escape
wait "$game"

# Reads the player's rows of the trace, with its x, y and z.
player() { awk -F, '$2 == "player" { x = $3; y = $4; z = $5; if ('"$1"') found = 1 } END { exit !found }' played.csv; }
player 'x == 17 && y > -6.7' || fail "W did not move the player"
player 'z > 0.05' || fail "Space did not lift the player"
player 'x > 33' || fail "2 did not go to the next station"
grep -q '"mode": "dynamic"' run.json || fail "Q did not switch the mode"
grep -q '"coyote_time": 0.12' amble-settings-1.json || fail "the export lacks the player's settings"
if cmp -s amble-screenshot-1.png amble-screenshot-2.png; then fail "the picture did not change"; fi
"$amble" run run.json --trace replayed.csv
cmp played.csv replayed.csv
"$amble" test run.json

# Watching it: it starts again, steps, and turns to another character.
SDL_VIDEODRIVER=x11 "$amble" watch run.json --size 320x240 --compare &
game=$!
xdotool windowfocus --sync "$(timeout 60 xdotool search --sync --onlyvisible --name '^Amble$')"
xdotool key h r n && screenshot
xdotool key 2 && step 2
xdotool key Escape
wait "$game"
if cmp -s "amble-screenshot-$((shots - 1)).png" "amble-screenshot-$shots.png"; then fail "2 did not change the view"; fi

# A terminal that closes sends SIGHUP, and a remote one takes the display with it. Either way the run is saved.
echo '{"duration": 0, "bodies": [{"box": [9, 9, 1]}]}' >slab.json
for ending in hangup display; do
    rm -f ended.json*
    SDL_VIDEODRIVER=x11 env --default-signal=HUP "$amble" play slab.json --size 64x64 --record ended.json &
    game=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Amble$')
    xdotool windowfocus --sync "$window" && screenshot
    if [ "$ending" = hangup ]; then kill -HUP "$game"; else xdotool windowkill "$window"; fi
    wait "$game" || [ "$ending" = display ]
    "$amble" run ended.json
done

# The system kills a program that uses up its memory, so the run must be on the disk already.
rm -f killed.json*
SDL_VIDEODRIVER=x11 "$amble" play slab.json --size 64x64 --record killed.json &
game=$!
xdotool windowfocus --sync "$(timeout 60 xdotool search --sync --onlyvisible --name '^Amble$')"
xdotool key q p n n && screenshot
timeout 60 sh -c 'until grep -qs dynamic killed.json; do sleep 0.05; done' || fail "the run was not saved during play"
kill -KILL "$game"
wait "$game" || true
"$amble" test killed.json
