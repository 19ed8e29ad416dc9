#include "input/socket/request.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/nearest.h"
#include "base/utf8.h"

#define BLANKS " \t"

const struct verb request_verbs[REQUEST_COUNT] = {
	[REQUEST_STATUS] = {"status", .help = "Say what is playing, and how well", .query = true},
	[REQUEST_NEXT] = {"next", .help = "Fade to the next entry"},
	[REQUEST_PREVIOUS] = {"previous", .help = "Fade to the previous entry"},
	[REQUEST_GOTO] = {"goto", "NAME", .help = "Fade to this preset"},
	[REQUEST_HOLD] = {"hold", .help = "Stay on this entry", .toggle = true},
	[REQUEST_RESUME] = {"resume", .help = "End a hold"},
	[REQUEST_SET] = {"set", "TARGET", "VALUE", .help = "Change a parameter"},
	[REQUEST_RESET] = {"reset", .help = "Undo every set, and put every knob back"},
	[REQUEST_FREEZE] = {"freeze", .help = "Stop or restart all motion", .toggle = true},
	[REQUEST_BLACKOUT] = {"blackout", .help = "Go to black, or come back", .toggle = true},
	[REQUEST_RESEED] = {"reseed", .help = "Start the agents afresh"},
	[REQUEST_BURST] = {"burst", .help = "Scatter, shock or send in a falcon"},
	[REQUEST_TAP] = {"tap", .help = "Tap the tempo"},
	[REQUEST_OVERLAY] = {"overlay", .help = "Show or hide the overlay", .toggle = true},
	[REQUEST_FIRE] = {"fire", "ACTION", .help = "Fire any action, such as cue.next",
		.toggle = true},
	[REQUEST_LEARN] = {"learn", "TARGET", .help = "Bind the next control that moves"},
	[REQUEST_FORGET] = {"forget", "TARGET",
		.help = "Drop what was learned for a target, or for all"},
	[REQUEST_SAVE] = {"save", "NAME", .help = "Save the live state as a preset"},
	[REQUEST_ALIGN] = {"align", "WORD", .help = "Move the corners; see `throng align --help`"},
	[REQUEST_SNAPSHOT] = {"snapshot", .file = "FILE", .help = "Save the picture as a PNG",
		.query = true},
	[REQUEST_RELOAD] = {"reload", .help = "Read the playlist again"},
	[REQUEST_QUIT] = {"quit", .help = "Stop the player"},
};

enum request_kind request_find(const char *word, char problem[REQUEST_PROBLEM_MAX]) {
	struct nearest nearest = {.typed = word};
	for (enum request_kind kind = 0; kind < REQUEST_COUNT; kind++) {
		if (strcmp(request_verbs[kind].word, word) == 0) {
			return kind;
		}
		nearest_offer(&nearest, request_verbs[kind].word);
	}
	if (nearest.name) {
		snprintf(problem, REQUEST_PROBLEM_MAX, "unknown request \"%.40s\"; did you mean \"%s\"?",
			word, nearest.name);
	} else {
		snprintf(problem, REQUEST_PROBLEM_MAX,
			"unknown request \"%.40s\"; `throng ctl --help` lists them", word);
	}
	utf8_make_printable(problem);
	return REQUEST_COUNT;
}

/* Also turns tabs into spaces, so that nothing in a request is a control character. */
static bool is_text(char *line, size_t length) {
	for (size_t at = 0, size; at < length; at += size) {
		if (line[at] == '\t') {
			line[at] = ' ';
		}
		uint32_t character;
		size = utf8_decode(line + at, &character);
		if (size == 0 || utf8_is_control(character)) {
			return false;
		}
	}
	return true;
}

static char *take_word(char **rest) {
	char *word = *rest + strspn(*rest, BLANKS);
	char *end = word + strcspn(word, BLANKS);
	*rest = end + strspn(end, BLANKS);
	*end = '\0';
	return word;
}

static bool take_state(struct request *request, char **rest, char problem[REQUEST_PROBLEM_MAX]) {
	const char *word = take_word(rest);
	request->state = strcasecmp(word, "on") == 0 ? STATE_ON : STATE_OFF;
	if (request->state == STATE_OFF && strcasecmp(word, "off") != 0) {
		snprintf(problem, REQUEST_PROBLEM_MAX, "only on or off can follow %.80s",
			request->name ? request->name : request_verbs[request->kind].word);
		utf8_make_printable(problem);
		return false;
	}
	return true;
}

bool request_parse(
	struct request *request, char *line, size_t length, char problem[REQUEST_PROBLEM_MAX]) {
	while (length > 0 && line[length - 1] && strchr(BLANKS "\r\n", line[length - 1])) {
		line[--length] = '\0';
	}
	if (!is_text(line, length)) {
		snprintf(problem, REQUEST_PROBLEM_MAX,
			"a request must be one line of UTF-8 text, with no control characters");
		return false;
	}
	*request = (struct request){.kind = request_find(take_word(&line), problem)};
	if (request->kind == REQUEST_COUNT) {
		return false;
	}
	const struct verb *verb = &request_verbs[request->kind];
	request->name = verb->name ? take_word(&line) : NULL;
	request->value = verb->value ? line : NULL;
	if (verb->toggle && *line && !take_state(request, &line, problem)) {
		return false;
	}
	bool missing = (request->name && !*request->name) || (request->value && !*request->value);
	if (missing || (*line && !verb->value)) {
		snprintf(problem, REQUEST_PROBLEM_MAX, "too %s words; write `%s%s%s%s%s`",
			missing ? "few" : "many", verb->word, verb->name ? " " : "",
			verb->name ? verb->name : "", verb->value ? " " : "", verb->value ? verb->value : "");
		return false;
	}
	return true;
}
