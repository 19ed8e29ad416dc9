/* Models what a preset's frames would cost a Raspberry Pi on a 1920x1080 screen. No pass runs. */
#pragma once

#include "player/deck/profile.h"
#include "show/load.h"

/* A test group's setup and teardown, in place of those of fixture.h. */
int profile_fixture_open(void **state);
int profile_fixture_close(void **state);

/*
 * Loads the request's `preset` for a wall of this size, scaled to `power` unless that is 0. The
 * request's `settings` end with NULL, and may be NULL. The result lasts until the next call.
 */
const struct deck_profile *profile_fixture_count(
	const struct show_request *request, int width, int height, double power);
