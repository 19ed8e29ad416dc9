/* `throng ctl`: one request to a running player. */
#define LOG_MODULE "ctl"
#include "cli/ctl.h"

#include <float.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/json.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/utf8.h"
#include "cli/claims.h"
#include "cli/client.h"
#include "cli/encode.h"
#include "cli/options.h"
#include "cli/outfile.h"

#define SIDE_MAX 16384

const char *ctl_usage(const struct verb *verb, char usage[CTL_USAGE_MAX]) {
	const char *words[] = {verb->name, verb->value, verb->file, verb->toggle ? "[on|off]" : NULL};
	int length = snprintf(usage, CTL_USAGE_MAX, "%s", verb->word);
	for (size_t i = 0; i < COUNT_OF(words); i++) {
		if (words[i]) {
			length += snprintf(usage + length, CTL_USAGE_MAX - (size_t)length, " %s", words[i]);
		}
	}
	return usage;
}

static const struct verb *find_verb(const struct options *options) {
	if (options->word_count == 0) {
		usage_error(COMMAND_CTL, "ctl needs a request, as in `throng ctl status`");
		return NULL;
	}
	char problem[REQUEST_PROBLEM_MAX], usage[CTL_USAGE_MAX];
	enum request_kind kind = request_find(options->words[0], problem);
	if (kind == REQUEST_COUNT) {
		usage_error(COMMAND_CTL, "%s", problem);
		return NULL;
	}
	const struct verb *verb = &request_verbs[kind];
	size_t wanted = 1u + !!verb->name + !!verb->value + !!verb->file;
	if (options->word_count < wanted || options->word_count > wanted + verb->toggle) {
		usage_error(COMMAND_CTL, "too %s words; write `throng ctl %s`",
			options->word_count < wanted ? "few" : "many", ctl_usage(verb, usage));
		return NULL;
	}
	return verb;
}

/* Reads the line back as the player will, so that no operand can turn into more than it is. */
static bool compose(char line[REQUEST_LINE_MAX + 1], const struct verb *verb,
	const char *const operands[], size_t count) {
	const char *name = verb->name ? operands[0] : "";
	size_t last = verb->name != NULL;
	const char *value = (verb->value || verb->toggle) && count > last ? operands[last] : "";
	int length = snprintf(line, REQUEST_LINE_MAX + 1, "%s %s %s\n", verb->word, name, value);
	if (length > REQUEST_LINE_MAX) {
		usage_error(COMMAND_CTL, "the request is too long; it can have %d bytes", REQUEST_LINE_MAX);
		return false;
	}
	if (verb->name && (!*name || strpbrk(name, " \t"))) {
		usage_error(COMMAND_CTL, "%s must be one word", verb->name);
		return false;
	}
	/* A long list of obstacles reads better on several lines, and means the same. */
	for (char *end; (end = strpbrk(line + length - 1 - strlen(value), "\r\n")) && end[1];) {
		*end = ' ';
	}
	char copy[REQUEST_LINE_MAX + 1], problem[REQUEST_PROBLEM_MAX];
	memcpy(copy, line, (size_t)length + 1);
	struct request request;
	if (!request_parse(&request, copy, (size_t)length, problem)) {
		usage_error(COMMAND_CTL, "%s", problem);
		return false;
	}
	return true;
}

static bool write_png(FILE *file, const void *frame) {
	return encode_png(file, frame, false);
}

static bool save_snapshot(struct client *client, const json_t *shape, const char *path) {
	json_int_t width = json_integer_value(json_object_get(shape, "width"));
	json_int_t height = json_integer_value(json_object_get(shape, "height"));
	if (width < 1 || width > SIDE_MAX || height < 1 || height > SIDE_MAX) {
		log_error("the player at %s sent no picture", client->path);
		return false;
	}
	size_t size = (size_t)(width * height * 4);
	uint8_t *pixels = malloc(size);
	if (!pixels) {
		log_errno("cannot hold the picture");
		return false;
	}
	bool saved = client_read(client, pixels, size) &&
		outfile_replace(path, write_png, &(struct frame){pixels, (int)width, (int)height});
	free(pixels);
	return saved;
}

/* The status has ? for each byte of a path that is not printable UTF-8, so ? matches any byte. */
static void claim_players_file(struct claims *claims, const char *path) {
	char *pattern = arena_alloc(claims->arena, strlen(path) + 1, 2);
	for (char *end = pattern; *path; path++) {
		if (strchr("\\*[", *path)) {
			*end++ = '\\';
		}
		*end++ = *path;
	}
	glob_t matches = {0};
	glob(pattern, 0, NULL, &matches);
	for (size_t i = 0; i < matches.gl_pathc; i++) {
		claims_add_input(claims, matches.gl_pathv[i], "which the player reads");
	}
	globfree(&matches);
}

/* Returns an enum exit_status. */
static int check_snapshot_file(
	const struct options *options, struct client *client, const char *path) {
	if (!path_holds_file(path)) {
		return STATUS_DONE;
	}
	/* Saved presets, learned controls and a playlist with a mistake are in no running show. */
	char destination[PATH_MAX];
	if (path_destination(path, destination) && path_has_extension(destination, ".cfg")) {
		usage_error(COMMAND_CTL,
			"\"%s\" would be overwritten: it is a playlist or a file of settings; name a .png file",
			path);
		return STATUS_USAGE;
	}
	json_t *status;
	int result = client_ask(client, "status\n", &status);
	struct claims claims;
	claims_init(&claims, options);
	const json_t *files = json_object_get(status, "files");
	for (size_t i = 0; i < json_array_size(files); i++) {
		const char *file = json_string_value(json_array_get(files, i));
		claim_players_file(&claims, file ? file : "");
	}
	if (result == STATUS_DONE && !claims_allow(&claims, path)) {
		result = STATUS_USAGE;
	}
	claims_finish(&claims);
	json_decref(status);
	return result;
}

static void print_result(const struct options *options, const struct verb *verb, json_t *result) {
	if (options->json && result) {
		json_dumpf(result, stdout, JSON_INDENT(2) | JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
		putchar('\n');
	} else if (options->json) {
		puts("{}");
	} else if (verb == &request_verbs[REQUEST_STATUS]) {
		ctl_print_status(result);
	} else if (*member_text(result, "earlier")) {
		char earlier[PATH_MAX];
		snprintf(earlier, sizeof(earlier), "%s", member_text(result, "earlier"));
		utf8_make_printable(earlier);
		printf("The earlier version is kept as %s\n", earlier);
	}
}

int command_ctl(const struct options *options) {
	const struct verb *verb = find_verb(options);
	char line[REQUEST_LINE_MAX + 1];
	if (!verb || !compose(line, verb, options->words + 1, options->word_count - 1)) {
		return STATUS_USAGE;
	}
	const char *file = verb->file ? options->words[options->word_count - 1] : NULL;
	struct client client = {.named = options->socket, .patience = options->timeout};
	json_t *result = NULL;
	int status = file ? check_snapshot_file(options, &client, file) : STATUS_DONE;
	if (status == STATUS_DONE) {
		status = client_ask(&client, line, &result);
	}
	if (status == STATUS_DONE && file && !save_snapshot(&client, result, file)) {
		status = STATUS_FAILED;
	}
	if (status == STATUS_DONE && !(file && strcmp(file, "-") == 0)) {
		print_result(options, verb, result);
	}
	json_decref(result);
	client_finish(&client);
	return status;
}
