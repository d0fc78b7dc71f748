# The Debian packages that amble play and amble render need, and those that their tests need as well.
# shellcheck shell=bash disable=SC2034
graphics_packages=(libsdl2-dev libepoxy-dev libcglm-dev libstb-dev libimgui-dev libegl1 libgl1 libgl1-mesa-dri
    libwebp-dev fonts-dejavu-core)
demo_test_packages=(xvfb xauth xdotool python3-jsonschema)
