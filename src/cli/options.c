/* Every option, declared once for the parser and the help. */
#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/clock.h"

#define FULLSCREEN (1u << COMMAND_PLAY | 1u << COMMAND_ALIGN)
#define PREVIEW (1u << COMMAND_PREVIEW)
#define PLAY (FULLSCREEN | PREVIEW)
#define RENDER (1u << COMMAND_RENDER)
#define CHECK (1u << COMMAND_CHECK)
#define LIST (1u << COMMAND_LIST)
#define BENCH (1u << COMMAND_BENCH)
#define CTL (1u << COMMAND_CTL)
#define DOCTOR (1u << COMMAND_DOCTOR)
#define MONITOR (1u << COMMAND_MONITOR)
#define SHEET (1u << COMMAND_SHEET)

#define SECONDS_MAX (366 * 86400)
#define RATE_MAX 1000
#define RATE_TERM_MAX 1000000
#define FRAMES_MAX 1000000
#define TILE_MIN 32
#define TILE_MAX 4096
#define COLUMNS_MAX 100
#define FIXED_SEED 1

/* Decimal digits only: strtoull alone would take signs and spaces. */
static bool parse_whole(const char *text, char **end, uint64_t *value) {
	errno = 0;
	*value = strtoull(text, end, 10);
	return isdigit((unsigned char)text[0]) && errno == 0;
}

static const char *parse_time(const char *text, int64_t *ns) {
	char *end;
	double seconds = strtod(text, &end);
	if (end == text || (*end && strcmp(end, "s") != 0) ||
		!(seconds >= 0 && seconds <= SECONDS_MAX)) {
		return "a number of seconds, from 0 to a year, such as 2.5";
	}
	*ns = seconds_to_ns(seconds);
	return NULL;
}

static const char *parse_name(const char *text, const char **name) {
	*name = text;
	return *text ? NULL : "a name";
}

static const char *parse_seconds(struct options *options, const char *text) {
	return parse_time(text, &options->seconds);
}

static const char *parse_start(struct options *options, const char *text) {
	return parse_time(text, &options->start);
}

static const char *parse_preset(struct options *options, const char *text) {
	return parse_name(text, &options->preset);
}

static const char *parse_output(struct options *options, const char *text) {
	return parse_name(text, &options->output);
}

static const char *parse_dump(struct options *options, const char *text) {
	return parse_name(text, &options->dump);
}

static const char *parse_audio(struct options *options, const char *text) {
	return parse_name(text, &options->audio);
}

static const char *parse_shader_dir(struct options *options, const char *text) {
	return parse_name(text, &options->shader_dir);
}

static const char *parse_socket(struct options *options, const char *text) {
	return parse_name(text, &options->socket);
}

static const char *parse_timeout(struct options *options, const char *text) {
	return parse_time(text, &options->timeout) || options->timeout < NS_PER_MS
		? "a number of seconds, from 0.001 to a year"
		: NULL;
}

static const char *parse_card(struct options *options, const char *text) {
	return parse_name(text, &options->display.card);
}

static const char *parse_connector(struct options *options, const char *text) {
	return parse_name(text, &options->display.connector);
}

static const char *parse_backend(struct options *options, const char *text) {
	options->output = text;
	return strcmp(text, "kms") == 0 || strcmp(text, "offscreen") == 0
		? NULL
		: "kms or offscreen, or use `throng render` for a file";
}

static const char *parse_mode(struct options *options, const char *text) {
	return show_parse_mode(text, &options->display) ? NULL : "it as 1920x1080 or 1920x1080@60";
}

static const char *parse_set(struct options *options, const char *text) {
	if (options->setting_count == SETTINGS_MAX) {
		return "so many settings in a playlist";
	}
	options->settings[options->setting_count++] = text;
	return NULL;
}

static const char *parse_size(struct options *options, const char *text) {
	struct display_config size;
	if (!show_parse_mode(text, &size) || size.refresh != 0) {
		return "it as 1920x1080, with sides from 1 to 16384";
	}
	options->width = size.width;
	options->height = size.height;
	return NULL;
}

static bool parse_count(const char *text, uint64_t least, uint64_t most, int *count) {
	char *end;
	uint64_t value;
	bool valid = parse_whole(text, &end, &value) && !*end && value >= least && value <= most;
	*count = valid ? (int)value : 0;
	return valid;
}

static const char *parse_screen(struct options *options, const char *text) {
	return parse_count(text, 1, SCREENS_MAX, &options->screen)
		? NULL
		: "the screen's place in the playlist's list, from 1";
}

static const char *parse_seed(struct options *options, const char *text) {
	char *end;
	options->seed_is_random = false;
	return parse_whole(text, &end, &options->seed) && !*end
		? NULL
		: "a whole number from 0 to 18446744073709551615";
}

static const char *parse_quality(struct options *options, const char *text) {
	for (options->quality = qualities; options->quality->name; options->quality++) {
		if (strcmp(text, options->quality->name) == 0) {
			return NULL;
		}
	}
	return "pi4, pi5, nuc, desktop or auto";
}

static const char *parse_frames(struct options *options, const char *text) {
	return parse_count(text, 1, FRAMES_MAX, &options->frames) ? NULL
															  : "a whole number from 1 to 1000000";
}

static const char *parse_tile(struct options *options, const char *text) {
	return parse_count(text, TILE_MIN, TILE_MAX, &options->tile)
		? NULL
		: "one number of pixels, from 32 to 4096";
}

static const char *parse_columns(struct options *options, const char *text) {
	return parse_count(text, 1, COLUMNS_MAX, &options->columns) ? NULL
																: "a whole number from 1 to 100";
}

static const char *parse_presets(struct options *options, const char *text) {
	return options->preset_count == SETTINGS_MAX
		? "so many presets in a playlist"
		: parse_name(text, &options->presets[options->preset_count++]);
}

static const char *parse_sweep(struct options *options, const char *text) {
	return options->sweep_count == SWEEPS_MAX
		? "two sweeps at most, and fix the rest with --set"
		: parse_name(text, &options->sweeps[options->sweep_count++]);
}

static const char *parse_system(struct options *options, const char *text) {
	options->system = system_find(text);
	return options->system ? NULL : "a system that `throng list presets` names, such as slime";
}

static const char *parse_fps(struct options *options, const char *text) {
	static const char *const advice = "a rate from 0.01 to 1000, such as 60, 29.97 or 30000/1001";
	char *end;
	uint64_t frames, seconds = 1;
	bool fraction = parse_whole(text, &end, &frames) && *end == '/' &&
		parse_whole(end + 1, &end, &seconds) && frames <= RATE_TERM_MAX && seconds > 0 &&
		seconds <= RATE_TERM_MAX;
	double rate = fraction ? (double)frames / (double)seconds : strtod(text, &end);
	if (*end || !(rate >= 0.01 && rate <= RATE_MAX)) {
		return advice;
	}
	options->rate = fraction ? frame_rate_of_fraction((int64_t)frames, (int64_t)seconds)
							 : frame_rate_of_decimal(rate);
	return NULL;
}

static const char *parse_json(struct options *options, const char *text) {
	(void)text;
	options->json = true;
	return NULL;
}

static const char *parse_loop(struct options *options, const char *text) {
	(void)text;
	options->loop = true;
	return NULL;
}

static const char *parse_verbose(struct options *options, const char *text) {
	(void)text;
	options->verbose = true;
	return NULL;
}

const struct option_spec option_specs[] = {
	{"--output", "FILE", RENDER, "Where to write; required", parse_output},
	{"--seconds", "S", RENDER, "How much to write; 0 is one frame (default 10)", parse_seconds},
	{"--start", "S", RENDER, "Simulate this long before writing (default 0)", parse_start},
	{"--fps", "N", RENDER, "Frames a second: 30, 29.97, 30000/1001 (default 60)", parse_fps},
	{"--dump", "FILE", RENDER, "Also write the last frame's agents (.csv) or mesh (.obj)",
		parse_dump},
	{"--audio", "FILE.wav", RENDER, "Let the modulators listen to this", parse_audio},

	{"--output", "KIND", FULLSCREEN, "kms (default), or offscreen to run with no display",
		parse_backend},
	{"--card", "PATH", FULLSCREEN, "The graphics card, such as /dev/dri/card1", parse_card},
	{"--connector", "NAME", FULLSCREEN, "The socket, such as HDMI-A-1", parse_connector},
	{"--mode", "WxH[@HZ]", FULLSCREEN, "The display mode, such as 1920x1080@60", parse_mode},
	{"--mode", "WxH[@HZ]", PREVIEW, "Draw for this screen, and fit that into the window",
		parse_mode},
	{"--size", "WxH", PREVIEW, "The size of the window at first", parse_size},
	{"--seconds", "S", PLAY | MONITOR, "Stop after this long", parse_seconds},

	{"--loop", NULL, BENCH, "Time every frame of one round of the playlist, fades included",
		parse_loop},
	{"--frames", "N", BENCH, "How many frames to measure", parse_frames},
	{"--start", "S", BENCH, "Simulate this long before measuring (default 0)", parse_start},

	{"--output", "FILE.png", SHEET, "Where to write; required", parse_output},
	{"--preset", "NAMES", SHEET, "Only these presets, as in mycelium,dusk; repeatable",
		parse_presets},
	{"--system", "NAME", SHEET, "Only this system's presets", parse_system},
	{"--sweep", "KEY[=...]", SHEET, "A tile for each of these values; up to twice", parse_sweep},
	{"--start", "S", SHEET, "How far in to look (default 20, and 70 for growth)", parse_start},
	{"--tile", "PIXELS", SHEET, "The long side of a tile (default 480)", parse_tile},
	{"--columns", "N", SHEET, "How many tiles stand in a row", parse_columns},
	{"--size", "WxH", SHEET, "The size simulated (default 960x540, or twice a larger tile)",
		parse_size},

	{"--preset", "NAME", PLAY | RENDER | CHECK | BENCH, "Only this preset, without end",
		parse_preset},
	{"--set", "KEY=VALUE", PLAY | RENDER | CHECK | BENCH | SHEET,
		"Change a parameter, as in speed=60; repeatable", parse_set},
	{"--size", "WxH", FULLSCREEN, "The size of the picture, in pixels", parse_size},
	{"--size", "WxH", RENDER | BENCH, "The size of the picture (default 1920x1080)", parse_size},
	{"--screen", "N", PLAY | RENDER, "Of several screens, show this one's view", parse_screen},
	{"--seed", "N", PLAY, "Fix the randomness (default: new each time)", parse_seed},
	{"--seed", "N", RENDER | BENCH | SHEET, "The same seed gives the same frames (default 1)",
		parse_seed},
	{"--quality", "TIER", PLAY | RENDER | BENCH | SHEET,
		"pi4, pi5, nuc, desktop or auto (the default)", parse_quality},
	{"--shader-dir", "DIR", PLAY | RENDER | BENCH | SHEET,
		"Shaders to use in place of the built-in ones", parse_shader_dir},
	{"--socket", "PATH", PLAY, "Where to make the control socket", parse_socket},
	{"--socket", "PATH", CTL, "The player's control socket", parse_socket},
	{"--timeout", "S", CTL, "How long to wait for the player (default 30)", parse_timeout},
	{"--json", NULL, LIST | BENCH | CTL | DOCTOR | SHEET, "Print JSON", parse_json},
	{"--verbose", NULL, PLAY | RENDER | LIST | BENCH | CTL | DOCTOR | MONITOR | SHEET,
		"Say more on standard error", parse_verbose},
	{0},
};

/* Early in a boot the kernel may have no randomness yet, and a show must not wait for it. */
static uint64_t random_seed(void) {
	uint64_t seed;
	if (getrandom(&seed, sizeof(seed), GRND_NONBLOCK) != sizeof(seed)) {
		seed = (uint64_t)clock_now() ^ (uint64_t)time(NULL) << 32 ^ (uint64_t)getpid();
	}
	return seed;
}

void options_init(struct options *options, enum command command) {
	*options = (struct options){.command = command, .rate = {60, 1}, .timeout = 30 * NS_PER_SECOND};
	options->quality = qualities;
	if (command == COMMAND_PLAY || command == COMMAND_ALIGN || command == COMMAND_PREVIEW ||
		command == COMMAND_MONITOR) {
		options->output = "kms";
		options->seconds = SECONDS_ENDLESS;
		options->seed = random_seed();
		options->seed_is_random = true;
	} else if (command == COMMAND_SHEET) {
		options->start = START_USUAL;
		options->seed = FIXED_SEED;
	} else {
		options->width = command == COMMAND_RENDER ? 0 : 1920;
		options->height = command == COMMAND_RENDER ? 0 : 1080;
		options->seconds = 10 * NS_PER_SECOND;
		options->seed = FIXED_SEED;
	}
}
