/*
 * The files are polled with stat, which sees every way of saving: in place, by renaming, through a
 * link, over a network share, or by swapping the USB stick. It costs no reading of the disk.
 */
#define LOG_MODULE "playlist"
#include "live/reloader.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/json.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/worker.h"
#include "live/last_good.h"
#include "show/load.h"

/* A change is read once the files have been still from one poll to the next. */
#define POLL_MS 200
/* Enough for both decks and for what is cued. They stay in the show, so a reload leaves them
 * playing. */
#define GUESTS_KEPT 4

struct paths {
	char **items;
	size_t count;
};

struct reloader {
	struct reloader_config config;
	struct reloader_listener listener;
	struct worker worker;
	uint64_t asked;

	/* The thread's own, once it runs. */
	struct paths watched;
	uint64_t stamp; /* of the files as they were last read */
	struct script *script; /* of the last show that loaded, or NULL */
	const char *stand_in; /* what that is, if it is not the playlist */
	char guests[GUESTS_KEPT][READING_GUEST_MAX]; /* the latest that were asked for */
	size_t guests_asked;
	char *draft; /* becomes the last good playlist once it has played; or NULL */
	uint64_t version; /* of the draft */
};

struct ask {
	uint64_t number;
	char guest[READING_GUEST_MAX];
	uint64_t played; /* a version, or 0 */
};

/* What show_load reports into. */
struct collector {
	struct reading *reading;
	struct paths paths;
	const struct reporter *echo;
};

static void paths_finish(struct paths *paths) {
	for (size_t i = 0; i < paths->count; i++) {
		free(paths->items[i]);
	}
	free(paths->items);
	*paths = (struct paths){0};
}

static void paths_add(struct paths *paths, const char *path) {
	char **items = reallocarray(paths->items, paths->count + 1, sizeof(*items));
	if (items) {
		paths->items = items;
		items[paths->count] = strdup(path);
		paths->count += items[paths->count] != NULL;
	}
}

/* Changes whenever any of the files is written, replaced, made or removed. */
static uint64_t stamp_of(const struct paths *paths) {
	uint64_t stamp = 1;
	for (size_t i = 0; i < paths->count; i++) {
		struct stat s;
		if (stat(paths->items[i], &s) != 0) {
			s = (struct stat){.st_size = -errno};
		}
		const uint64_t facts[] = {s.st_dev, s.st_ino, (uint64_t)s.st_size, s.st_mode,
			(uint64_t)s.st_mtim.tv_sec, (uint64_t)s.st_mtim.tv_nsec, (uint64_t)s.st_ctim.tv_sec,
			(uint64_t)s.st_ctim.tv_nsec};
		for (size_t j = 0; j < COUNT_OF(facts); j++) {
			stamp = random_bits(stamp, facts[j]);
		}
	}
	return stamp;
}

static void collect_file(void *data, const char *path) {
	paths_add(&((struct collector *)data)->paths, path);
}

static void collect_line(void *data, bool is_error, const char *line) {
	struct collector *collector = data;
	char *report = collector->reading->report;
	size_t used = strlen(report);
	if (is_error && (used == 0 || used + strlen(line) + 2 <= READING_REPORT_MAX)) {
		snprintf(report + used, READING_REPORT_MAX - used, "%s%s", used ? "\n" : "", line);
	}
	if (collector->echo) {
		collector->echo->report(collector->echo->data, is_error, line);
	} else if (!is_error) {
		log_info("%s", line);
	}
}

/* A saved preset that has been damaged since it was a guest must not count against the playlist. */
static struct show *load_with_guests(
	const struct reloader *reloader, struct show_request request, struct reading *reading) {
	const char *guests[GUESTS_KEPT];
	struct show_request fuller = request;
	for (size_t i = 0; i < GUESTS_KEPT && i < reloader->guests_asked; i++) {
		guests[fuller.earlier_guest_count++] = reloader->guests[i];
	}
	fuller.earlier_guests = guests;
	size_t reported = strlen(reading->report);
	struct show *show = show_load(&fuller);
	if (show || fuller.earlier_guest_count == 0) {
		return show;
	}
	reading->report[reported] = '\0';
	return show_load(&request);
}

/* So that a guest can be played while the playlist has a mistake, is gone, or was a pipe. */
static void add_guest_to_last(
	const struct reloader *reloader, struct show_request request, struct reading *reading) {
	request.script = reloader->script;
	request.keep = NULL;
	request.reporter = (struct reporter){0};
	reading->show = load_with_guests(reloader, request, reading);
	reading->stand_in = reloader->stand_in;
}

static void read_playlist(struct reloader *reloader, struct reading *reading, bool first) {
	struct show_request request = reloader->config.request;
	struct collector collector = {
		.reading = reading,
		.echo = first ? &reloader->config.request.reporter : NULL,
	};
	if (request.path) {
		paths_add(&collector.paths, request.path);
	}
	request.reporter =
		(struct reporter){.report = collect_line, .file = collect_file, .data = &collector};
	request.guest = reading->guest[0] ? reading->guest : NULL;
	request.keep = &reloader->script;
	request.files_only = !first || reloader->config.unattended;
	struct stat status;
	if (reloader->config.optional && request.path && lstat(request.path, &status) != 0 &&
		errno == ENOENT) {
		request.path = NULL;
	} else {
		reloader->config.optional = false;
	}

	uint64_t before = stamp_of(&reloader->watched);
	reading->show = load_with_guests(reloader, request, reading);
	if (reading->show) {
		reloader->stand_in = NULL;
	} else if (request.guest && reloader->script) {
		add_guest_to_last(reloader, request, reading);
	}
	reading->failed = !reading->show;
	if (request.guest && reading->show) {
		memcpy(reloader->guests[reloader->guests_asked++ % GUESTS_KEPT], reading->guest,
			READING_GUEST_MAX);
	}
	if (request.guest) {
		/* It says nothing of the playlist alone, so a change to that is still to be read. */
		paths_finish(&collector.paths);
		return;
	}
	uint64_t after = stamp_of(&collector.paths);
	/* A file that changed while it was being read is read again. */
	reloader->stamp = stamp_of(&reloader->watched) == before ? after : 0;
	paths_finish(&reloader->watched);
	reloader->watched = collector.paths;
	if (reading->failed) {
		reading->files =
			texts_to_json((const char *const *)collector.paths.items, collector.paths.count);
	}
	if (reading->show && request.path && reloader->config.unattended) {
		free(reloader->draft);
		reloader->draft = last_good_draft(reading->show);
		reading->version = ++reloader->version;
		reading->replaces_copy = last_good_exists();
	}
}

static void find_stand_in(struct reloader *reloader, struct reading *reading) {
	char path[PATH_MAX];
	struct show_request request = {.keep = &reloader->script, .files_only = true};
	if (state_path(LAST_GOOD_FILE, path)) {
		request.path = path;
		reading->show = show_load(&request);
		reading->stand_in = "the last good playlist";
	}
	if (!reading->show) {
		request.path = NULL;
		reading->show = show_load(&request);
		reading->stand_in = "the built-in show";
	}
	reloader->stand_in = reading->stand_in;
}

struct reloader *reloader_create(const struct reloader_config *config, struct reading *first) {
	struct reloader *reloader = calloc(1, sizeof(*reloader));
	if (!reloader) {
		log_errno("cannot read the playlist");
		return NULL;
	}
	reloader->config = *config;
	if (config->request.path) {
		paths_add(&reloader->watched, config->request.path);
	}
	*first = (struct reading){0};
	read_playlist(reloader, first, true);
	if (first->failed && config->unattended) {
		find_stand_in(reloader, first);
	}
	return reloader;
}

/* A pipe has been used up, and its stamp moves for reasons of its own. */
static bool can_watch(const struct reloader *reloader) {
	struct stat status;
	const char *path = reloader->config.request.path;
	return path && (stat(path, &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

static void discard(const struct reading *reading) {
	show_destroy(reading->show);
	json_decref(reading->files);
}

static void *watch(void *data) {
	struct reloader *reloader = data;
	bool watching = can_watch(reloader);
	uint64_t seen = reloader->stamp;
	for (;;) {
		struct ask ask = {0};
		if (!worker_await(&reloader->worker, &ask, sizeof(ask), POLL_MS)) {
			return NULL;
		}
		if (reloader->draft && ask.played == reloader->version) {
			last_good_commit(reloader->draft);
			free(reloader->draft);
			reloader->draft = NULL;
		}
		/* Lets the frame loop's localtime_r follow a change of time zone. */
		tzset();
		uint64_t stamp = stamp_of(&reloader->watched);
		bool changed = watching && stamp != reloader->stamp && stamp == seen;
		seen = stamp;
		if (changed || ask.number) {
			struct reading reading = {.answers = ask.number};
			memcpy(reading.guest, ask.guest, sizeof(reading.guest));
			read_playlist(reloader, &reading, false);
			if (!worker_reply(&reloader->worker, &reading, sizeof(reading))) {
				discard(&reading);
				return NULL;
			}
		}
	}
}

static bool receive(const struct reloader *reloader, struct reading *reading) {
	return worker_collect(&reloader->worker, reading, sizeof(*reading));
}

static int on_reading(sd_event_source *source, int fd, uint32_t events, void *data) {
	(void)source;
	(void)fd;
	(void)events;
	struct reloader *reloader = data;
	struct reading reading;
	if (receive(reloader, &reading)) {
		reloader->listener.read(reloader->listener.data, &reading);
	}
	return 0;
}

bool reloader_start(struct reloader *reloader, sd_event *loop, struct reloader_listener listener) {
	reloader->listener = listener;
	return worker_start(&reloader->worker, loop, watch, on_reading, reloader);
}

uint64_t reloader_ask(struct reloader *reloader, const char *guest) {
	struct ask ask = {.number = ++reloader->asked};
	snprintf(ask.guest, sizeof(ask.guest), "%s", guest ? guest : "");
	return worker_send(&reloader->worker, &ask, sizeof(ask)) ? ask.number : 0;
}

bool reloader_confirm(struct reloader *reloader, uint64_t version) {
	struct ask ask = {.played = version};
	return worker_send(&reloader->worker, &ask, sizeof(ask));
}

void reloader_destroy(struct reloader *reloader) {
	if (!reloader) {
		return;
	}
	worker_stop(&reloader->worker);
	for (struct reading reading; receive(reloader, &reading);) {
		discard(&reading);
	}
	worker_finish(&reloader->worker);
	paths_finish(&reloader->watched);
	script_destroy(reloader->script);
	free(reloader->draft);
	free(reloader);
}
