/* `throng doctor`: reads the playlist, runs the other checks and prints what they found. */
#include "cli/doctor.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

#include "base/arena.h"
#include "base/json.h"
#include "base/maths.h"
#include "base/utf8.h"
#include "cli/list.h"
#include "config/text.h"
#include "show/load.h"

static const char *const verdict_names[] = {
	[VERDICT_OK] = "ok",
	[VERDICT_WARNING] = "warning",
	[VERDICT_FAILED] = "failed",
};

static const struct {
	const char *name;
	void (*run)(struct doctor *doctor);
} checks[] = {
	{"service", doctor_check_service},
	{"picture", doctor_check_picture},
	{"gpu", doctor_check_gpu},
	{"display", doctor_check_display},
	{"drm_master", doctor_check_master},
	{"permissions", doctor_check_permissions},
	{"sequencer", doctor_check_sequencer},
	{"clock", doctor_check_clock},
};

void doctor_report(
	struct doctor *doctor, enum verdict verdict, const char *fix, const char *format, ...) {
	char message[8192];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	json_array_append_new(doctor->findings,
		json_pack("{ss ss so so}", "check", doctor->check, "status", verdict_names[verdict],
			"message", text_to_json(message), "fix", text_to_json(fix)));
	doctor->failed = doctor->failed || verdict == VERDICT_FAILED;
}

static void on_playlist_line(void *data, bool is_error, const char *line) {
	doctor_report(data, is_error ? VERDICT_FAILED : VERDICT_WARNING,
		"correct the playlist; `throng check FILE` reads it again", "%s", line);
}

/* Such as playlist.cfg.txt, which the player would pass over without a word. */
static void look_for_misnamed_playlist(struct doctor *doctor) {
	struct arena *arena = arena_create();
	const char *advice = text_advice(arena, SYSTEM_PLAYLIST, NULL);
	if (advice) {
		doctor_report(doctor, VERDICT_WARNING, advice, "a misnamed playlist is not being played");
	}
	arena_destroy(arena);
}

static void check_playlist(struct doctor *doctor, const char *path) {
	struct stat status;
	/* One that is unreadable, or a dangling link, is an error to report, not to pass over. */
	if (!path && (lstat(SYSTEM_PLAYLIST, &status) == 0 || errno != ENOENT)) {
		path = SYSTEM_PLAYLIST;
	}
	doctor->check = "playlist";
	if (!path) {
		look_for_misnamed_playlist(doctor);
	}
	doctor->is_system_playlist = path && strcmp(path, SYSTEM_PLAYLIST) == 0;
	doctor->show = show_load(&(struct show_request){
		.path = path,
		.reporter = {.report = on_playlist_line, .data = doctor},
	});
	if (doctor->show) {
		size_t count = doctor->show->entry_count;
		doctor_report(doctor, VERDICT_OK, NULL, "%s has %zu %s",
			path ? path : "there is no " SYSTEM_PLAYLIST ", and the built-in show", count,
			count == 1 ? "entry" : "entries");
	}
}

static void print_findings(const json_t *findings) {
	int width = list_width(findings, "check");
	for (size_t i = 0; i < json_array_size(findings); i++) {
		const json_t *finding = json_array_get(findings, i);
		printf("%-7s  %-*s  %s\n", member_text(finding, "status"), width,
			member_text(finding, "check"), member_text(finding, "message"));
		/* Findings in a row may share a fix. */
		const char *fix = member_text(finding, "fix");
		if (*fix && strcmp(fix, member_text(json_array_get(findings, i + 1), "fix")) != 0) {
			printf("%-7s  %-*s  Fix: %s\n", "", width, "", fix);
		}
	}
}

static void print_conclusion(struct doctor *doctor) {
	if (doctor->failed) {
		puts("\nMend what has failed, then run this again.");
	} else if (doctor->dark[0]) {
		utf8_make_printable(doctor->dark);
		printf("\nNothing has failed, but the screen is dark: %s.\n", doctor->dark);
	} else {
		puts("\nReady to play.");
	}
}

int command_doctor(const struct options *options) {
	struct doctor doctor = {.findings = json_array()};
	check_playlist(&doctor, options->operand);
	for (size_t i = 0; i < COUNT_OF(checks); i++) {
		doctor.check = checks[i].name;
		checks[i].run(&doctor);
	}
	if (options->json) {
		json_dumpf(doctor.findings, stdout, JSON_INDENT(2));
		putchar('\n');
	} else {
		print_findings(doctor.findings);
		print_conclusion(&doctor);
	}
	json_decref(doctor.findings);
	show_destroy(doctor.show);
	return doctor.failed ? STATUS_FAILED : STATUS_DONE;
}
