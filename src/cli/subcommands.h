/* The subcommands, such as `throng render`, with the text of their help. */
#pragma once

enum subcommand {
	SUBCOMMAND_PLAY,
	SUBCOMMAND_RENDER,
	SUBCOMMAND_CHECK,
	SUBCOMMAND_LIST,
	SUBCOMMAND_BENCH,
	SUBCOMMAND_CTL,
	SUBCOMMAND_DOCTOR,
	SUBCOMMAND_MONITOR,
	SUBCOMMAND_INIT,
	SUBCOMMAND_SHEET,
	SUBCOMMAND_PREVIEW,
	SUBCOMMAND_ALIGN,
	SUBCOMMAND_COUNT,
};

struct subcommand_spec {
	const char *name;
	const char *operand; /* as the usage line shows it */
	const char *summary;
	const char *details; /* may be NULL */
};

extern const struct subcommand_spec subcommands[SUBCOMMAND_COUNT];

/* Returns SUBCOMMAND_COUNT if no subcommand has that name. */
enum subcommand subcommand_find(const char *name);
