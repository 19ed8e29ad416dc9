/* Loads a show: the built-in presets, then the playlist, then what the request changes. */
#include "show/show.h"

#include <string.h>
#include <strings.h>

#include "base/embed.h"
#include "config/script.h"
#include "show/load.h"
#include "show/value.h"

#define BUILT_IN_SHOW "playlists/default.cfg"

static const char *const show_keys[] = {"version", "display", "playback", "palettes", "presets",
	"playlist", "hours", "schedule", "macros", "master", "tempo", "audio", "modulators", "controls",
	"devices", "visitors", "osc", "overlay", NULL};

static void list_palettes(struct reader *reader) {
	struct show *show = reader->show;
	const struct library *library = &reader->built_in;
	library_check(reader, library);
	show->palette_count = library->palette_count;
	show->palettes = arena_alloc(show->arena, show->palette_count, sizeof(*show->palettes));
	for (size_t i = 0; i < show->palette_count; i++) {
		const struct definition *definition = &library->palettes[i];
		show->palettes[i] = (struct named_palette){
			arena_strdup(show->arena, config_setting_name(definition->setting)),
			definition->palette};
	}
}

static void list_files(struct reader *reader) {
	struct show *show = reader->show;
	const char **files = arena_alloc(show->arena, reader->report.file_count, sizeof(*files));
	for (size_t i = 0; i < reader->report.file_count; i++) {
		files[i] = arena_strdup(show->arena, reader->report.files[i]);
	}
	show->files = files;
	show->file_count = reader->report.file_count;
}

static void list_defined(struct reader *reader) {
	struct show *show = reader->show;
	show->defined_count = reader->own.preset_count;
	show->defined = arena_alloc(show->arena, show->defined_count, sizeof(*show->defined));
	for (size_t i = 0; i < show->defined_count; i++) {
		show->defined[i] =
			arena_strdup(show->arena, config_setting_name(reader->own.presets[i].setting));
	}
}

static void add_requested_guests(struct reader *reader, const struct show_request *request) {
	struct location location = {"goto", 0};
	if (request->guest) {
		add_guest(reader, request->guest, location);
	}
	for (size_t i = 0; i < request->earlier_guest_count; i++) {
		const char *name = request->earlier_guests[i];
		if (names_find(&reader->own.preset_names, name) || names_find(&reader->saved_names, name) ||
			names_find(&reader->built_in.preset_names, name)) {
			add_guest(reader, name, location);
		}
	}
}

static const struct token *lex_playlist(struct report *report, const struct show_request *request) {
	if (request->script) {
		return script_replay(request->script, report);
	}
	return request->path
		? lex_file(report, request->path, request->files_only)
		: lex_text(report, (struct location){BUILT_IN_SHOW, 1}, embed_find(BUILT_IN_SHOW));
}

static void read_show(struct reader *reader, const struct show_request *request) {
	read_built_in_library(reader);
	saved_list(reader);
	const struct token *tokens = lex_playlist(&reader->report, request);
	if (tokens && request->keep) {
		reader->script = script_create(tokens, &reader->report);
	}
	const config_setting_t *root = document_read(&reader->documents, &reader->report, tokens);
	if (!root || !read_version(reader, root)) {
		return;
	}
	value_check_keys(reader, root, show_keys);
	library_add(reader, &reader->own, root);
	library_check(reader, &reader->own);
	read_display(reader, config_setting_get_member(root, "display"));
	read_entries(reader, root, request);
	read_hours(reader, config_setting_get_member(root, "hours"));
	read_masters(reader, root);
	read_signals(reader, root);
	read_controls(reader, root);
	read_overlay(reader, config_setting_get_member(root, "overlay"));
	read_osc(reader, config_setting_get_member(root, "osc"));
	add_requested_guests(reader, request);
	list_presets(reader);
	list_defined(reader);
	if (request->every_preset) {
		list_palettes(reader);
	}
	for (size_t i = 0; i < request->setting_count; i++) {
		read_override(reader, request->settings[i]);
	}
}

struct show *show_load(const struct show_request *request) {
	struct arena *arena = arena_create();
	struct show *show = arena_alloc(arena, 1, sizeof(*show));
	show->arena = arena;

	struct reader reader;
	reader_init(&reader, show);
	read_show(&reader, request);
	list_files(&reader);
	finish_schedule(show);
	report_deliver(&reader.report, request->reporter);
	reader_finish(&reader);

	if (reader.report.errors > 0) {
		script_destroy(reader.script);
		show_destroy(show);
		return NULL;
	}
	if (request->keep) {
		script_destroy(*request->keep);
		*request->keep = reader.script;
	}
	return show;
}

void show_destroy(struct show *show) {
	if (show) {
		arena_destroy(show->arena);
	}
}

const struct show_entry *show_find_guest(const struct show *show, const char *name) {
	for (size_t i = 0; i < show->guest_count; i++) {
		if (strcasecmp(show->guests[i].preset->name, name) == 0) {
			return &show->guests[i];
		}
	}
	return NULL;
}

bool show_defines(const struct show *show, const char *name) {
	for (size_t i = 0; i < show->defined_count; i++) {
		if (strcmp(show->defined[i], name) == 0) {
			return true;
		}
	}
	return false;
}
