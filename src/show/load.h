/* Loads a playlist into a show. */
#pragma once

#include "config/reporter.h"
#include "config/script.h"
#include "show/show.h"

struct show_request {
	const char *path; /* NULL for the built-in show */
	union {
		const struct script *script, *snapshot; /* if not NULL, read in place of that */
	};
	struct script **keep; /* if not NULL, a load that succeeds puts its script in place of this */
	bool files_only; /* refuse a pipe or a device at once, where otherwise it gets a few seconds */
	const char *preset; /* if not NULL, play only this one, without end and with no schedule */
	bool every_preset; /* play each built-in preset once, in place of the playlist */
	bool saved_too; /* and then each saved one */
	union {
		const char *guest, *on_demand; /* a further guest, or NULL */
	};
	const char *const *earlier_guests; /* likewise, unless they are no longer there */
	size_t earlier_guest_count;
	const char *const *settings; /* KEY=VALUE, applied in order to the played presets */
	size_t setting_count;
	struct reporter reporter;
};

/* Reports every warning and error, and returns NULL if there was an error. Thread-safe. */
struct show *show_load(const struct show_request *request);
