#include "unit.h"

#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "image/decoder.h"
#include "show/load.h"
#include "show/print.h"

static char folder[] = "/tmp/throng-unit-XXXXXX";
static struct show *loaded;
static char reported[1 << 20];
static int reported_count;

int scratch_enter(void **state) {
	(void)state;
	/* Every test program is two folders below the build folder, which holds the image helper. */
	char self[PATH_MAX], helper[PATH_MAX + 32];
	if (!realpath("/proc/self/exe", self)) {
		return -1;
	}
	snprintf(helper, sizeof(helper), "%s/../../" DECODER_PROGRAM, dirname(self));
	setenv(DECODER_VARIABLE, helper, true);
	return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
	(void)status;
	(void)type;
	(void)walk;
	return remove(path);
}

int scratch_leave(void **state) {
	(void)state;
	show_destroy(loaded);
	loaded = NULL;
	return chdir("/") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void write_file(const char *path, const char *text) {
	/* Some file systems flush a file to the disk when it is truncated and written again. */
	unlink(path);
	FILE *file = fopen(path, "w");
	assert_non_null(file);
	fputs(text, file);
	assert_int_equal(fclose(file), 0);
}

static void collect(void *data, bool is_error, const char *line) {
	(void)data;
	(void)is_error;
	size_t used = strlen(reported);
	snprintf(reported + used, sizeof(reported) - used, "%s\n", line);
	reported_count++;
}

const struct show *try_load(const char *text, struct show_request request) {
	if (text) {
		write_file("show.cfg", text);
		request.path = "show.cfg";
	}
	request.reporter.report = collect;
	reported[0] = '\0';
	reported_count = 0;
	show_destroy(loaded);
	loaded = show_load(&request);
	return loaded;
}

const struct show *load_with(const char *text, struct show_request request) {
	const struct show *show = try_load(text, request);
	if (!show) {
		fail_msg("refused:\n%.500s\n%s", text ? text : "(no text)", reported);
		abort();
	}
	return show;
}

const struct show *load(const char *text) {
	return load_with(text, (struct show_request){0});
}

const char *messages(void) {
	return reported;
}

int message_count(void) {
	return reported_count;
}

void assert_reported(const char *part) {
	if (!strstr(reported, part)) {
		fail_msg("expected: %s\nreported:\n%s", part, reported);
	}
}

void assert_refusals(const struct refusal *refusals, size_t count) {
	for (size_t i = 0; i < count; i++) {
		const struct refusal *refusal = &refusals[i];
		if (try_load(refusal->text, (struct show_request){0}) || reported_count != 1 ||
			!strstr(reported, refusal->message)) {
			fail_msg("%.500s\nexpected only: %s\nreported:\n%s", refusal->text, refusal->message,
				reported);
		}
	}
}

char *printed(const struct show *show) {
	char *text;
	size_t size;
	FILE *file = open_memstream(&text, &size);
	assert_non_null(file);
	show_print(show, file);
	assert_int_equal(fclose(file), 0);
	return text;
}

int index_of(const struct preset *preset, const char *name) {
	int index = system_find_param(preset->system, name);
	assert_true(index >= 0);
	return index;
}

double value_of(const struct preset *preset, const char *name) {
	return preset->values[index_of(preset, name)];
}
