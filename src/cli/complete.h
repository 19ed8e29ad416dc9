/* `throng --complete WORD...`, which the scripts in completion/ call. */
#pragma once

/*
 * `words` is a command line without the program, and ends with NULL. Its last word is unfinished,
 * and may be empty. Prints each way to finish that word, a tab and a description, one to a line.
 * The line ":files" stands for the names of files.
 */
void complete_print(char **words);
