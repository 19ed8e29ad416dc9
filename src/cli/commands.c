/* Every command, declared once for the parser and the help. */
#include <string.h>

#include "cli/options.h"

const struct command_spec command_specs[COMMAND_COUNT] = {
	[COMMAND_PLAY] = {"play", "[PLAYLIST]", "Play fullscreen, with no desktop",
		"With no PLAYLIST, plays /etc/throng/playlist.cfg if it exists, else the built-in show.\n"
		"Keys: Right is next, Left is previous, Space holds, Esc or Q quits."},
	[COMMAND_RENDER] = {"render", "[PLAYLIST]", "Write pictures or video to a file",
		"With no PLAYLIST, renders the built-in show. --output is one of:\n"
		"  x.png         the last frame\n"
		"  dir/%05d.png  every frame, numbered from 0\n"
		"  x.y4m, -      YUV4MPEG2 video, to a file or to standard output"},
	[COMMAND_CHECK] = {"check", "PLAYLIST", "Validate a playlist and print it fully resolved",
		"Needs no GPU. What it prints is itself a playlist.\n"
		"With --preset, PLAYLIST may be left out."},
	[COMMAND_LIST] = {"list", "presets|palettes|params|targets|displays|inputs",
		"List what is built in or plugged in", NULL},
	[COMMAND_BENCH] = {"bench", "[PLAYLIST]", "Measure how long a frame takes",
		"With no PLAYLIST and no --preset, measures every built-in preset."},
	[COMMAND_CTL] = {"ctl", "REQUEST", "Control a running player",
		"With no --socket, finds your own player, or else the service."},
	[COMMAND_DOCTOR] = {"doctor", "[PLAYLIST]",
		"Check this machine, and say how to fix what is wrong",
		"With no PLAYLIST, checks the one that `throng play` would play."},
	[COMMAND_MONITOR] = {"monitor", "", "Print what controllers send, as lines for a playlist",
		"Stop it with Ctrl+C."},
	[COMMAND_INIT] = {"init", "DIR", "Write a short, commented playlist to start from",
		"Makes DIR if it is missing, and DIR/playlist.cfg. It never overwrites a file."},
	[COMMAND_SHEET] = {"sheet", "[PLAYLIST]", "Render a contact sheet of presets, or of a sweep",
		"Shows the presets of PLAYLIST, or with none, every preset. --sweep is one of:\n"
		"  speed              its whole range, or every choice or palette\n"
		"  speed=20..200      five steps along the parameter's curve\n"
		"  speed=20..200:8    eight steps\n"
		"  palette=bone,sumi  these values\n"
		"The first sweep runs across the sheet, and a second runs down it."},
	[COMMAND_ALIGN] = {"align", "[PLAYLIST]", "Show a test grid, move its corners, and save them",
		"If a player is running, it shows the grid, and the keys work in this terminal too.\n"
		"Keys: arrows move, Tab is the next corner, N the next screen, Enter saves, Esc leaves.\n"
		"`throng ctl align WORD` takes start, left, right, up, down, corner, top_left, top_right,\n"
		"bottom_right, bottom_left, screen, screen.N, fine, normal, coarse, step, reset,\n"
		"reset_screen, pattern, help, save, done, leave and cancel."},
	[COMMAND_PREVIEW] = {"preview", "[PLAYLIST]", "Play in a window, on a desktop",
		"This is the program throng-preview, which is a package of its own.\n"
		"With no PLAYLIST, plays what `throng play` would. Its keys work, and so does the mouse.\n"
		"Keys: Right is next, Space holds, Tab opens the menu, F11 fills the screen, Esc quits."},
};

enum command command_find(const char *name) {
	enum command command = 0;
	while (command < COMMAND_COUNT && strcmp(command_specs[command].name, name) != 0) {
		command++;
	}
	return command;
}
