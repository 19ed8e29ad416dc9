/* Edits the text of learned.cfg at the positions of its tokens, so that comments survive. */
#include "show/stored/learned_edit.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "config/text.h"
#include "show/load_state.h"
#include "show/sections/binding.h"
#include "show/sections/version.h"
#include "show/stored/state_file.h"

#define BLANKS " \t"
#define INDENT "  "

/* One item of the `controls` list. */
struct list_item {
	const struct token *open, *close, *comma; /* `comma` is NULL if none follows it */
	struct binding first;
	int count; /* of the controls in its row; 0 if it has a mistake */
	int kept; /* how many of those the change leaves */
};

/* The file as it was read. */
struct parsed_file {
	const char *path, *text;
	const struct token *end; /* the bracket that closes the list; NULL if there is no list */
	struct list_item *items;
	size_t item_count;
	bool editable; /* its only mistakes, if any, lie within items */
};

static const struct token *closer_of(const struct token *token) {
	for (int depth = 0; token->kind != TOKEN_END; token++) {
		depth += token_opens(token) - token_closes(token);
		if (depth == 0) {
			break;
		}
	}
	return token;
}

static const struct token *find_list(const struct token *token) {
	for (; token->kind != TOKEN_END; token++) {
		if (strcasecmp(token->text, "controls") == 0) {
			return token + 1 + (token[1].kind == '=');
		}
	}
	return NULL;
}

/* Finds the tokens of each item. False if the list is not a plain row of groups. */
static bool locate_items(struct parsed_file *parsed, const struct token *tokens) {
	const struct token *token = find_list(tokens);
	if (!token || !token_opens(token++)) {
		return false;
	}
	for (size_t i = 0; i < parsed->item_count; i++) {
		struct list_item *item = &parsed->items[i];
		item->open = token;
		item->close = closer_of(token);
		if (item->open->kind != '{' || item->close->kind != '}') {
			return false;
		}
		token = item->close + 1;
		item->comma = token->kind == ',' || token->kind == ';' ? token++ : NULL;
	}
	parsed->end = token;
	return token_closes(token);
}

static void read_items(
	struct reader *reader, const config_setting_t *list, struct parsed_file *parsed) {
	parsed->item_count = setting_count(list);
	parsed->items = arena_alloc(reader->scratch, parsed->item_count, sizeof(*parsed->items));
	for (unsigned i = 0; i < parsed->item_count; i++) {
		struct list_item *item = &parsed->items[i];
		item->count = binding_read(reader, config_setting_get_elem(list, i),
			(struct binding_context){.unchecked_names = true}, &item->first);
	}
}

static void parse_file(struct reader *reader, struct parsed_file *parsed) {
	struct report *report = &reader->report;
	const struct token *tokens = reader_tokenise_file(reader, parsed->path, true);
	const config_setting_t *root = reader_parse(reader, tokens);
	if (!root || !version_is_known(reader, root)) {
		return;
	}
	section_check_keys(reader, &learned_section, root);
	const config_setting_t *list = setting_member(root, "controls");
	bool has_list = value_is_list(reader, list, "controls = ( );");
	size_t budget = LIMIT_TEXT_BYTES;
	parsed->text = text_load(report, parsed->path, true, &budget).text;
	parsed->editable = parsed->text && report->errors == 0;
	if (has_list) {
		read_items(reader, list, parsed);
		parsed->editable = parsed->editable && locate_items(parsed, tokens);
	}
}

/* Fills `learned` with what the items bind. False if they are too many. */
static bool collect_bindings(const struct parsed_file *parsed, struct learned *learned) {
	learned->count = 0;
	for (size_t i = 0; i < parsed->item_count; i++) {
		struct binding binding = parsed->items[i].first;
		for (int j = 0; j < parsed->items[i].count; j++, binding_next_in_row(&binding)) {
			if (!learned_append(learned, &binding)) {
				return false;
			}
		}
	}
	return true;
}

static void count_kept(struct list_item *item, const struct learned_change *change) {
	struct binding binding = item->first;
	for (int i = 0; i < item->count; i++, binding_next_in_row(&binding)) {
		item->kept += !learned_change_drops(change, &binding);
	}
}

static bool is_untouched(const struct list_item *item) {
	return item->count > 0 && item->kept == item->count;
}

/* False for a sign of an included file, or if the file was saved again while it was being read. */
static bool is_in_text(const struct parsed_file *parsed, const struct token *sign) {
	return strcmp(sign->location.file, parsed->path) == 0 && sign->offset < strlen(parsed->text) &&
		parsed->text[sign->offset] == sign->kind;
}

/* Copies the old text to the new one, but for the parts that are skipped. */
struct splicer {
	const struct parsed_file *parsed;
	FILE *file;
	size_t done; /* this much of the old text has been copied or skipped */
	const struct token
		*uneditable; /* a sign that had to be edited and is not in the text, or NULL */
};

static void copy_to(struct splicer *splicer, size_t offset) {
	if (offset > splicer->done) {
		fwrite(splicer->parsed->text + splicer->done, 1, offset - splicer->done, splicer->file);
		splicer->done = offset;
	}
}

static size_t offset_of(struct splicer *splicer, const struct token *sign) {
	if (is_in_text(splicer->parsed, sign)) {
		return sign->offset;
	}
	splicer->uneditable = splicer->uneditable ? splicer->uneditable : sign;
	return splicer->done;
}

/* The start of the line, if only blanks stand between that and `offset`; else SIZE_MAX. */
static size_t blank_line_start(const char *text, size_t offset) {
	while (offset > 0 && strchr(BLANKS, text[offset - 1])) {
		offset--;
	}
	return offset == 0 || text[offset - 1] == '\n' ? offset : SIZE_MAX;
}

/* Leaves out these signs and all between them, and their line if nothing else is on it. */
static void cut(struct splicer *splicer, const struct token *first, const struct token *last) {
	const char *text = splicer->parsed->text;
	size_t from = offset_of(splicer, first), to = offset_of(splicer, last) + 1;
	if (splicer->uneditable) {
		return;
	}
	size_t line = blank_line_start(text, from), next = to + strspn(text + to, BLANKS);
	if (line != SIZE_MAX && text[next] == '\n') {
		from = line;
		to = next + 1;
	} else if (first->kind == '{') {
		to = next;
	}
	copy_to(splicer, from);
	splicer->done = to;
}

static void print_binding(struct splicer *splicer, const struct binding *binding) {
	struct printer printer = printer_for_file(splicer->file);
	section_print(&printer, &binding_section, binding);
}

/* A row that loses some of its controls becomes one item for each of the rest. */
static void split_row(
	struct splicer *splicer, const struct list_item *item, const struct learned_change *change) {
	copy_to(splicer, offset_of(splicer, item->open));
	struct binding binding = item->first;
	for (int i = 0, printed = 0; i < item->count; i++, binding_next_in_row(&binding)) {
		if (!learned_change_drops(change, &binding)) {
			fputs(printed++ > 0 ? ",\n" INDENT : "", splicer->file);
			print_binding(splicer, &binding);
		}
	}
	splicer->done = splicer->uneditable ? splicer->done : offset_of(splicer, item->close) + 1;
}

static void remove_item(struct splicer *splicer, const struct list_item *item) {
	bool adjacent = item->comma && item->comma->offset == item->close->offset + 1;
	cut(splicer, item->open, adjacent ? item->comma : item->close);
	if (item->comma && !adjacent) {
		cut(splicer, item->comma, item->comma);
	}
}

static void append_item(struct splicer *splicer, const struct binding *binding) {
	const struct parsed_file *parsed = splicer->parsed;
	if (!parsed->end) {
		copy_to(splicer, strlen(parsed->text));
		fputc('\n', splicer->file);
		struct printer printer = printer_for_file(splicer->file);
		controls_print(printer_key(&printer, "controls"), binding, 1);
		printer_close(&printer);
		return;
	}
	size_t end = offset_of(splicer, parsed->end);
	size_t line = blank_line_start(parsed->text, end);
	copy_to(splicer, line == SIZE_MAX ? end : line);
	fputs(line == SIZE_MAX ? "\n" INDENT : INDENT, splicer->file);
	print_binding(splicer, binding);
	fputc('\n', splicer->file);
}

static void splice(struct splicer *splicer, const struct learned_change *change) {
	const struct parsed_file *parsed = splicer->parsed;
	size_t remaining = change->kind == LEARNED_ADD;
	for (size_t i = 0; i < parsed->item_count; i++) {
		count_kept(&parsed->items[i], change);
		remaining += parsed->items[i].kept > 0;
	}
	for (size_t i = 0; i < parsed->item_count && !splicer->uneditable; i++) {
		const struct list_item *item = &parsed->items[i];
		if (item->kept == 0) {
			remove_item(splicer, item);
			continue;
		}
		if (!is_untouched(item)) {
			split_row(splicer, item, change);
		}
		/* libconfig wants a comma between items, and none after the last. */
		bool last = --remaining == 0;
		if (last && item->comma && is_in_text(parsed, item->comma)) {
			cut(splicer, item->comma, item->comma);
		} else if (!last && !item->comma && is_in_text(parsed, item->close)) {
			copy_to(splicer, item->close->offset + 1);
			fputc(',', splicer->file);
		}
	}
	if (change->kind == LEARNED_ADD) {
		append_item(splicer, &change->binding);
	}
	copy_to(splicer, strlen(parsed->text));
}

static bool write_text(struct learned_edit *edit, const struct parsed_file *parsed,
	const struct learned *learned, const struct learned_change *change) {
	struct splicer splicer = {parsed, memory_stream_open(&edit->text, &edit->size), 0, NULL};
	if (parsed->editable) {
		splice(&splicer, change);
	} else {
		learned_print(learned, splicer.file);
	}
	memory_stream_close(splicer.file);
	if (!splicer.uneditable) {
		return true;
	}
	snprintf(edit->problem, sizeof(edit->problem),
		"%.900s:%d: Throng does not edit this line; change it by hand",
		splicer.uneditable->location.file, splicer.uneditable->location.line);
	free(edit->text);
	edit->text = NULL;
	return false;
}

/* Adds the playing bindings of those controls that the file does not bind. */
static void keep_playing_bindings(struct learned *learned, const struct learned *playing) {
	size_t count = learned->count;
	for (size_t i = 0; i < playing->count; i++) {
		bool bound = false;
		for (size_t j = 0; j < count; j++) {
			bound |= learned_same_control(&learned->bindings[j], &playing->bindings[i]);
		}
		if (!bound) {
			learned_append(learned, &playing->bindings[i]);
		}
	}
}

bool learned_edit(struct learned_edit *edit, struct learned *learned, const char *path,
	const struct learned_change *change, struct reporter reporter) {
	struct reader reader;
	struct load_state state = {0};
	reader_init(&reader, NULL, &state);
	struct learned *playing = arena_alloc(reader.scratch, 1, sizeof(*playing));
	learned_copy(playing, learned);

	struct parsed_file parsed = {.path = path};
	bool exists = state_file_exists(path);
	if (exists) {
		parse_file(&reader, &parsed);
	}
	parsed.editable &= collect_bindings(&parsed, learned);
	*edit =
		(struct learned_edit){.damaged = exists && (!parsed.editable || reader.report.errors > 0)};
	if (exists && !parsed.editable) {
		keep_playing_bindings(learned, playing);
	}

	size_t before = learned->count;
	bool done = learned_apply(learned, change);
	if (!done) {
		snprintf(edit->problem, sizeof(edit->problem), "%d controls are the most; forget some",
			LEARNED_MAX);
	} else if (change->kind == LEARNED_ADD || learned->count < before ||
		(edit->damaged && change->kind == LEARNED_FORGET_ALL)) {
		done = write_text(edit, &parsed, learned, change);
	}
	report_deliver(&reader.report, reporter);
	reader_finish(&reader);
	return done;
}
