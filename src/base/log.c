#include "base/log.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/rate_limit.h"

#define SITES_MAX 256

/* A call site, known by the address of its format. Sites beyond SITES_MAX share the last entry. */
struct site {
	const char *format;
	struct rate_limit rate_limit;
	unsigned dropped;
};

static enum log_level threshold = LOG_LEVEL_INFO;
static bool limited;
static struct site sites[SITES_MAX];
static pthread_mutex_t sites_lock = PTHREAD_MUTEX_INITIALIZER;

void log_limit_rate(void) {
	limited = true;
}

/* Whether the rate limit lets the message through. If so, `dropped` is how many it held back. */
static bool admit(const char *format, unsigned *dropped) {
	int64_t now = clock_now();
	pthread_mutex_lock(&sites_lock);
	struct site *site = sites;
	while (site->format && site->format != format && site < sites + SITES_MAX - 1) {
		site++;
	}
	site->format = format;
	bool admitted = rate_limit_take(&site->rate_limit, now);
	if (admitted) {
		*dropped = site->dropped;
	}
	site->dropped = admitted ? 0 : site->dropped + 1;
	pthread_mutex_unlock(&sites_lock);
	return admitted;
}

void log_set_level(enum log_level level) {
	threshold = level;
}

/* JOURNAL_STREAM is inherited by children whose output goes elsewhere, so compare the inode. */
static bool stderr_is_journal(void) {
	const char *stream = getenv("JOURNAL_STREAM");
	struct stat status;
	if (!stream || fstat(STDERR_FILENO, &status) != 0) {
		return false;
	}
	char own[48];
	snprintf(own, sizeof(own), "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
	return strcmp(own, stream) == 0;
}

void log_write(enum log_level level, const char *module, int error, const char *format, ...) {
	unsigned dropped = 0;
	if (level > threshold || (limited && level != LOG_LEVEL_DEBUG && !admit(format, &dropped))) {
		return;
	}
	int saved = errno;
	char text[4096];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);

	/* Names of devices and files end up here, so replace the control characters. */
	for (char *c = text; *c; c++) {
		if (((unsigned char)*c < ' ' && *c != '\n' && *c != '\t') || *c == 0x7f) {
			*c = '?';
		}
	}

	char prefix[16] = "throng: ";
	if (stderr_is_journal()) {
		snprintf(prefix, sizeof(prefix), "<%d>", (int)level);
	}
	char note[64] = "";
	if (dropped) {
		snprintf(note, sizeof(note), " (and %u like it, not logged)", dropped);
	}
	fprintf(stderr, "%s%s: %s%s%s%s%s\n", prefix, module,
		level == LOG_LEVEL_WARNING ? "warning: " : "", text, error ? ": " : "",
		error ? strerror(error) : "", note);
	errno = saved;
}
