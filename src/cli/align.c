/*
 * `throng align`: shows the alignment grid. If a player already has the display, this sends it the
 * keys that are typed in the terminal.
 */
#define LOG_MODULE "align"
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/json.h"
#include "base/log.h"
#include "base/utf8.h"
#include "cli/run.h"
#include "control/ui/aligner.h"
#include "input/socket/client.h"

/* How often to ask whether someone has ended the alignment with the player's own keyboard. */
#define POLL_MS 500
/* An arrow key sends Esc and more characters. If none follows within this time, the key was Esc. */
#define SEQUENCE_MS 100
#define ESCAPE '\033'

enum {
	TYPED_NOTHING = -1,
	TYPED_END = -2,
};

static struct termios terminal;
static bool is_raw;

static void restore_terminal(void) {
	if (is_raw) {
		tcsetattr(STDIN_FILENO, TCSANOW, &terminal);
	}
}

static void on_signal(int number) {
	restore_terminal();
	signal(number, SIG_DFL);
	raise(number);
}

/* In raw mode Ctrl+C arrives as a character, and leaves the alignment as Esc does. */
static void make_terminal_raw(void) {
	is_raw = tcgetattr(STDIN_FILENO, &terminal) == 0;
	if (is_raw) {
		signal(SIGTERM, on_signal);
		signal(SIGINT, on_signal);
		signal(SIGHUP, on_signal);
		struct termios raw = terminal;
		raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
		raw.c_cc[VMIN] = 1;
		raw.c_cc[VTIME] = 0;
		tcsetattr(STDIN_FILENO, TCSANOW, &raw);
	}
}

static int read_character(int timeout_ms) {
	if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, timeout_ms) <= 0) {
		return TYPED_NOTHING;
	}
	unsigned char character;
	return read(STDIN_FILENO, &character, 1) == 1 ? character : TYPED_END;
}

/* Reads the rest of the escape sequence, if `character` begins one. */
static enum align_command command_of_key(int character) {
	if (is_raw && character == terminal.c_cc[VINTR]) {
		return ALIGN_LEAVE;
	}
	int next = character == ESCAPE ? read_character(SEQUENCE_MS) : 0;
	if (next == ESCAPE) {
		return ALIGN_CANCEL;
	}
	if (next != '[' && next != 'O') {
		return character < 0 ? ALIGN_NOTHING : align_command_of_character(character);
	}
	do {
		next = read_character(SEQUENCE_MS);
	} while (next >= ' ' && next < '@');
	static const enum align_command arrows[] = {
		ALIGN_MOVE_UP, ALIGN_MOVE_DOWN, ALIGN_MOVE_RIGHT, ALIGN_MOVE_LEFT};
	return next >= 'A' && next <= 'D' ? arrows[next - 'A'] : ALIGN_NOTHING;
}

static void print_state(const json_t *result) {
	const json_t *state = json_object_get(result, "aligning");
	char text[512] = "";
	bool saved = json_is_string(json_object_get(result, "file"));
	if (saved) {
		snprintf(text, sizeof(text), "Saved in %s", member_text(result, "file"));
	} else if (is_raw && json_is_object(state)) {
		snprintf(text, sizeof(text), "%d %s [%.4f, %.4f] %s. %s",
			(int)json_integer_value(json_object_get(state, "screen")), member_text(state, "corner"),
			member_number(state, "x"), member_number(state, "y"), member_text(state, "step"),
			member_text(state, "notice"));
	}
	utf8_make_printable(text);
	/* The next state overwrites this line, unless it names the file. */
	printf(saved ? "%s%s\n" : "%s%.79s", is_raw ? "\r\033[K" : "", text);
	fflush(stdout);
}

/* Sends the command, and sets `running` to whether the player is still aligning. */
static int ask(struct client *client, enum align_command command, bool *running) {
	char line[64] = "status\n";
	if (command != ALIGN_NOTHING) {
		snprintf(line, sizeof(line), "align %s\n", align_words[command]);
	}
	json_t *result;
	int status = client_ask(client, line, &result);
	if (status == STATUS_DONE) {
		print_state(result);
		*running = json_is_object(json_object_get(result, "aligning"));
	}
	json_decref(result);
	return status;
}

static int control_running_player(struct client *client) {
	bool running = false;
	int status = ask(client, ALIGN_START, &running);
	if (status != STATUS_DONE) {
		return status;
	}
	printf("The player at %s shows the grid. Use its keyboard or knob, or these keys:\n",
		client->path);
	for (const struct align_hint *hint = align_hints; hint->keys; hint++) {
		printf("  %-14s%s\n", hint->keys, hint->effect);
	}
	fflush(stdout);
	make_terminal_raw();
	while (running) {
		int character = read_character(POLL_MS);
		if (character == TYPED_END) {
			puts("It is still aligning. `throng ctl align done` saves and leaves.");
			break;
		}
		enum align_command command = command_of_key(character);
		status = ask(client, command, &running);
		/* Carry on after a refusal, such as a failed save, so that no moved corner is lost. */
		running &= status == STATUS_DONE || (is_raw && command != ALIGN_NOTHING);
	}
	restore_terminal();
	return status;
}

int run_align(const struct options *options) {
	struct client client = {.given_path = options->socket, .timeout = options->timeout};
	bool names_other_output = strcmp(options->output, "offscreen") == 0 || options->display.card;
	if ((names_other_output && !options->socket) || !client_finds_player(&client)) {
		return run_play(options);
	}
	if (options->operand) {
		log_warning("a player is running, so its screens are aligned, not %s's", options->operand);
	}
	int status = control_running_player(&client);
	client_finish(&client);
	return status;
}
