#include "cli/subcommands.h"

#include <string.h>

const struct subcommand_spec subcommands[SUBCOMMAND_COUNT] = {
	[SUBCOMMAND_PLAY] = {"play", "[PLAYLIST]", "Play fullscreen, with no desktop",
		"With no PLAYLIST, plays /etc/throng/playlist.cfg if it exists, else the built-in show.\n"
		"Keys: Right is next, Left is previous, Space holds, Esc or Q quits."},
	[SUBCOMMAND_RENDER] = {"render", "[PLAYLIST]", "Write pictures or video to a file",
		"With no PLAYLIST, renders the built-in show. --output is one of:\n"
		"  x.png         the last frame\n"
		"  dir/%05d.png  every frame, numbered from 0\n"
		"  x.y4m, -      YUV4MPEG2 video, to a file or to standard output"},
	[SUBCOMMAND_CHECK] = {"check", "PLAYLIST", "Validate a playlist and print it fully resolved",
		"Needs no GPU. What it prints is itself a playlist.\n"
		"With --preset, PLAYLIST may be left out."},
	[SUBCOMMAND_LIST] = {"list", "presets|palettes|params|targets|displays|inputs|settings",
		"List what is built in or plugged in", NULL},
	[SUBCOMMAND_BENCH] = {"bench", "[PLAYLIST]", "Measure how long a frame takes",
		"With no PLAYLIST and no --preset, measures every built-in preset."},
	[SUBCOMMAND_CTL] = {"ctl", "REQUEST", "Control a running player",
		"With no --socket, finds your own player, or else the service."},
	[SUBCOMMAND_DOCTOR] = {"doctor", "[PLAYLIST]",
		"Check this machine, and say how to fix what is wrong",
		"With no PLAYLIST, checks the one that `throng play` would play."},
	[SUBCOMMAND_MONITOR] = {"monitor", "", "Print what controllers send, as lines for a playlist",
		"Stop it with Ctrl+C."},
	[SUBCOMMAND_INIT] = {"init", "DIR", "Write a short, commented playlist to start from",
		"Makes DIR if it is missing, and DIR/playlist.cfg. It never overwrites a file."},
	[SUBCOMMAND_SHEET] = {"sheet", "[PLAYLIST]", "Render a contact sheet of presets, or of a sweep",
		"Shows the presets of PLAYLIST, or with none, every preset. --sweep is one of:\n"
		"  speed              its whole range, or every choice or palette\n"
		"  speed=20..200      five steps along the parameter's curve\n"
		"  speed=20..200:8    eight steps\n"
		"  palette=bone,sumi  these values\n"
		"The first sweep runs across the sheet, and a second runs down it."},
	[SUBCOMMAND_ALIGN] = {"align", "[PLAYLIST]",
		"Show a test grid, move its corners, and save them",
		"If a player is running, it shows the grid, and the keys work in this terminal too.\n"
		"Keys: arrows move, Tab is the next corner, N the next screen, Enter saves, Esc leaves.\n"
		"`throng ctl align WORD` takes start, left, right, up, down, corner, top_left, top_right,\n"
		"bottom_right, bottom_left, screen, screen.N, fine, normal, coarse, step, reset,\n"
		"reset_screen, pattern, help, save, done, leave and cancel."},
	[SUBCOMMAND_PREVIEW] = {"preview", "[PLAYLIST]", "Play in a window, on a desktop",
		"This is the program throng-preview, which is a package of its own.\n"
		"With no PLAYLIST, plays what `throng play` would. Its keys work, and so does the mouse.\n"
		"Keys: Right is next, Space holds, Tab opens the menu, F11 fills the screen, Esc quits."},
};

enum subcommand subcommand_find(const char *name) {
	enum subcommand command = 0;
	while (command < SUBCOMMAND_COUNT && strcmp(subcommands[command].name, name) != 0) {
		command++;
	}
	return command;
}
