#include "base/log.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static enum log_level threshold = LOG_LEVEL_INFO;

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
	if (level > threshold) {
		return;
	}
	int saved = errno;
	char text[4096];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);

	/* Names of devices and files end up here, and must not drive the terminal. */
	for (char *c = text; *c; c++) {
		if (((unsigned char)*c < ' ' && *c != '\n' && *c != '\t') || *c == 0x7f) {
			*c = '?';
		}
	}

	char prefix[16] = "throng: ";
	if (stderr_is_journal()) {
		snprintf(prefix, sizeof(prefix), "<%d>", (int)level);
	}
	fprintf(stderr, "%s%s: %s%s%s%s\n", prefix, module,
		level == LOG_LEVEL_WARNING ? "warning: " : "", text, error ? ": " : "",
		error ? strerror(error) : "");
	errno = saved;
}
