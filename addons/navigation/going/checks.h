/* Checks of arguments, beyond those that the survey has. */
#ifndef AMBLE_NAVIGATION_GOING_CHECKS_H
#define AMBLE_NAVIGATION_GOING_CHECKS_H

#include "addons/navigation/survey/checks.h"

#define GOING_REQUIRE_RANGE(value, name, low, high)                                                          \
    SURVEY_REQUIRE((value) >= (low) && (value) <= (high), name " must be a number from " #low " to " #high)

#endif
