/*
 * Counts the calls that allocate memory, the C library's own included. It defines the allocator's
 * functions, so only one file of a program may include it.
 */
#pragma once

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

/* Volatile, because the compiler assumes that malloc changes no variable of the program. */
static volatile long allocation_count;

/* ASan and glibc choose these names. NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*) */
#ifdef __SANITIZE_ADDRESS__

/* ASan has its own allocator, which calls this if the program defines it. */
void __sanitizer_malloc_hook(const volatile void *block, size_t size);
void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
	(void)block;
	(void)size;
	allocation_count++;
}

#else

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

void *malloc(size_t size) {
	allocation_count++;
	return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
	allocation_count++;
	return __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
	allocation_count++;
	return __libc_realloc(ptr, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
	allocation_count++;
	return __libc_memalign(alignment, size);
}

int posix_memalign(void **memptr, size_t alignment, size_t size) {
	*memptr = aligned_alloc(alignment, size);
	return *memptr ? 0 : ENOMEM;
}

#endif
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*) */

static inline long allocations_so_far(void) {
	return allocation_count;
}
