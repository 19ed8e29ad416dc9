#include "show/stored/alignment.h"

#include <string.h>

#include "show/printer.h"
#include "show/projection.h"

static const char *const file_keys[] = {"version", "screens", NULL};
static const char *const screen_keys[] = {"connector", "keystone", "replaces", NULL};

static struct aligned_screen as_written(struct screen_config screen) {
	const struct projection *projection = screen.projection ? screen.projection : &projection_plain;
	struct aligned_screen aligned = {
		.keystone = projection->keystone, .replaces = projection->keystone};
	snprintf(aligned.connector, ALIGNED_NAME_MAX, "%s", screen.connector ? screen.connector : "");
	return aligned;
}

/* Its index, or the count. */
static int find(const struct alignment *alignment, const char *connector) {
	int i = 0;
	while (i < alignment->count && strcasecmp(alignment->screens[i].connector, connector) != 0) {
		i++;
	}
	return i;
}

static void put(struct alignment *alignment, const struct aligned_screen *screen) {
	int old = find(alignment, screen->connector) % ALIGNED_MAX;
	if (old < alignment->count) {
		alignment->count--;
		memmove(&alignment->screens[old], &alignment->screens[old + 1],
			(size_t)(alignment->count - old) * sizeof(*screen));
	}
	if (!keystone_equal(&screen->keystone, &screen->replaces)) {
		alignment->screens[alignment->count++] = *screen;
	}
}

struct keystone alignment_get(const struct alignment *alignment, struct screen_config screen) {
	struct aligned_screen written = as_written(screen);
	int i = find(alignment, written.connector);
	bool holds =
		i < alignment->count && keystone_equal(&alignment->screens[i].replaces, &written.replaces);
	return holds ? alignment->screens[i].keystone : written.keystone;
}

void alignment_set(
	struct alignment *alignment, struct screen_config screen, const struct keystone *keystone) {
	struct aligned_screen aligned = as_written(screen);
	aligned.keystone = *keystone;
	put(alignment, &aligned);
}

static void read_aligned(
	struct reader *reader, const config_setting_t *group, struct alignment *alignment) {
	size_t errors = reader->report.errors;
	if (!value_is_group(reader, group, "{ keystone = { top_left = [0.02, 0]; }; }")) {
		return;
	}
	value_check_keys(reader, group, screen_keys);
	struct aligned_screen screen = as_written(
		(struct screen_config){.connector = value_word(reader,
								   config_setting_get_member(group, "connector"), "\"HDMI-A-1\"")});
	read_keystone(reader, config_setting_get_member(group, "keystone"), &screen.keystone);
	read_keystone(reader, config_setting_get_member(group, "replaces"), &screen.replaces);
	if (reader->report.errors == errors) {
		put(alignment, &screen);
	}
}

static void read_alignment(struct reader *reader, const config_setting_t *root, void *data) {
	value_check_keys(reader, root, file_keys);
	const config_setting_t *list = config_setting_get_member(root, "screens");
	if (value_is_list(reader, list, "screens = ( { keystone = { top_left = [0.02, 0]; }; } );")) {
		for (unsigned i = 0; i < setting_count(list); i++) {
			read_aligned(reader, config_setting_get_elem(list, i), data);
		}
	}
}

bool alignment_load(struct alignment *alignment, const char *path, struct reporter reporter) {
	alignment->count = 0;
	return read_state_file(path, reporter, read_alignment, alignment);
}

void alignment_print(const struct alignment *alignment, FILE *file) {
	fputs("# Written by `throng align`. Each keystone also fits a playlist's display. It is used\n"
		  "# while the playlist's own is still the one that it replaces.\n"
		  "version = 1;\nscreens = (\n",
		file);
	for (int i = 0; i < alignment->count; i++) {
		const struct aligned_screen *screen = &alignment->screens[i];
		fputs("  {\n", file);
		print_text_setting(
			file, "    ", "connector", *screen->connector ? screen->connector : NULL);
		print_keystone(file, "    ", "keystone", &screen->keystone);
		print_keystone(file, "    ", "replaces", &screen->replaces);
		fprintf(file, "  }%s\n", i + 1 < alignment->count ? "," : "");
	}
	fputs(");\n", file);
}
