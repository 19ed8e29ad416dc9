/* The main function that throng and throng-preview share. */
#pragma once

struct window_system;

/* Runs the subcommand that the command line names, and returns the exit status. */
int program_main(int argc, char **argv, const struct window_system *windows);
