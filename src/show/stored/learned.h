/* Bindings made by moving a control, and the file in the state folder that remembers them. */
#pragma once

#include "config/reporter.h"
#include "show/show.h"

#define LEARNED_FILE "learned.cfg"
#define LEARNED_MAX 256
#define LEARNED_NAME_MAX 256

/* It holds no pointer into a show. Start from all zeros, and copy it only with learned_copy. */
struct learned {
	struct binding bindings[LEARNED_MAX];
	char devices[LEARNED_MAX][LEARNED_NAME_MAX];
	size_t count;
};

/* The top level of the file. */
extern const struct section learned_section;

/*
 * Reads the file, which need not be there. If it is damaged, this reports how, keeps the lines that
 * are valid, and returns false. Thread-safe; touches the disk.
 */
bool learned_load(struct learned *learned, const char *path, struct reporter reporter);
void learned_print(const struct learned *learned, FILE *file);

void learned_copy(struct learned *to, const struct learned *from);
/* False if there is no room. */
bool learned_append(struct learned *learned, const struct binding *binding);
bool learned_same_control(const struct binding *a, const struct binding *b);

struct learned_change {
	enum {
		LEARNED_ADD, /* the binding, in place of any with the same control or the same target */
		LEARNED_FORGET, /* those with the binding's target */
		LEARNED_FORGET_ALL,
	} kind;
	struct binding binding;
};

bool learned_change_drops(const struct learned_change *change, const struct binding *binding);
/* False if there is no room to add one. */
bool learned_apply(struct learned *learned, const struct learned_change *change);
