/* Writes and reads the hang note, which is one line that names a preset and a display mode. */
#define LOG_MODULE "play"
#include "live/watchdog/hang_watch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/worker.h"

#define POLL_MS 250
#define NOTE_MAX (LIMIT_NAME + 64)

struct hang_watch {
	struct worker worker;
	char path[PATH_MAX];
	/* The loop fills the note that is not in use, and then switches to it. "" blames nothing. */
	char notes[2][NOTE_MAX];
	atomic_int in_use;
	_Atomic int64_t deadline;
	bool written; /* the note is on disk; only the thread changes this */
	struct sigaction earlier_handler;
};

/* The one watch, for the signal handler to find. */
static struct hang_watch *active;

bool hang_note_read(const char *path, struct hang *hang) {
	char line[NOTE_MAX];
	FILE *file = fopen(path, "re");
	bool read = file && fgets(line, sizeof(line), file);
	if (file) {
		fclose(file);
	}
	if (!read) {
		return false;
	}
	char *rest = line;
	*hang = (struct hang){0};
	snprintf(hang->preset, sizeof(hang->preset), "%.*s", LIMIT_NAME, strsep(&rest, " "));
	if (rest) {
		hang->fingerprint = strtoull(rest, &rest, 16);
		hang->pixels = (int)strtol(rest, &rest, 10);
		hang->in_first_frames = strtol(rest, &rest, 10) != 0;
	}
	/* A power cut can leave a line without its end. */
	return rest && *rest == '\n';
}

/* Uses only calls that are safe in a signal handler. */
static bool write_note(const struct hang_watch *watch) {
	const char *note = watch->notes[atomic_load(&watch->in_use)];
	int fd = *note ? open(watch->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644) : -1;
	if (fd < 0) {
		return false;
	}
	if (write(fd, note, strlen(note)) > 0) {
		fsync(fd);
	}
	close(fd);
	return true;
}

static void on_abort(int number) {
	write_note(active);
	sigaction(number, &active->earlier_handler, NULL);
	raise(number);
}

static void *watch_loop(void *data) {
	struct hang_watch *watch = data;
	for (char unused; worker_await(&watch->worker, &unused, 1, POLL_MS);) {
		bool late = clock_now() > atomic_load(&watch->deadline);
		if (late && !watch->written) {
			watch->written = write_note(watch);
		} else if (!late && watch->written) {
			unlink(watch->path);
			watch->written = false;
		}
	}
	return NULL;
}

struct hang_watch *hang_watch_create(sd_event *loop, const char *path) {
	struct hang_watch *watch = calloc(1, sizeof(*watch));
	if (!watch) {
		log_errno("cannot watch for hangs");
		return NULL;
	}
	snprintf(watch->path, sizeof(watch->path), "%s", path);
	file_make_folders(watch->path);
	atomic_store(&watch->deadline, INT64_MAX);
	active = watch;
	sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, &watch->earlier_handler);
	if (!worker_start(&watch->worker, loop, (struct worker_config){watch_loop, .data = watch})) {
		hang_watch_destroy(watch, false);
		return NULL;
	}
	return watch;
}

void hang_watch_destroy(struct hang_watch *watch, bool failed) {
	if (!watch) {
		return;
	}
	worker_finish(&watch->worker);
	sigaction(SIGABRT, &watch->earlier_handler, NULL);
	active = NULL;
	if (watch->written && !failed) {
		unlink(watch->path);
	}
	free(watch);
}

void hang_watch_report(struct hang_watch *watch, const struct hang *suspect, int64_t timeout) {
	int next = !atomic_load(&watch->in_use);
	watch->notes[next][0] = '\0';
	if (suspect) {
		snprintf(watch->notes[next], NOTE_MAX, "%s %jx %d %d\n", suspect->preset,
			(uintmax_t)suspect->fingerprint, suspect->pixels, suspect->in_first_frames);
	}
	atomic_store(&watch->in_use, next);
	atomic_store(&watch->deadline, clock_now() + timeout);
}
