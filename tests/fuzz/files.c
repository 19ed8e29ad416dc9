#include "files.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"

static const char part[] = "presets = { shared = { from = \"mycelium\"; }; };\n";

static int memory_file(const void *bytes, size_t size) {
	int fd = memfd_create("playlist", MFD_CLOEXEC);
	REQUIRE(fd >= 0 && pwrite(fd, bytes, size, 0) == (ssize_t)size);
	return fd;
}

/* The linker puts this in place of text_open_regular, so that no input can open a real file. */
FILE *open_imaginary(const char *path, const char **problem) __asm__("__wrap_text_open_regular");

FILE *open_imaginary(const char *path, const char **problem) {
	*problem = "No such file or directory";
	return strstr(path, "part.cfg") ? fdopen(memory_file(part, strlen(part)), "r") : NULL;
}

const char *file_holding(const void *bytes, size_t size) {
	static int fd = -1;
	static char path[32];
	if (fd >= 0) {
		close(fd);
	}
	fd = memory_file(bytes, size);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	return path;
}
