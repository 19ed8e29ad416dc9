#include "output/kms/holder.h"

#include <glob.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool describe(long pid, char *text, size_t size) {
	char path[48];
	snprintf(path, sizeof(path), "/proc/%ld/comm", pid);
	FILE *file = fopen(path, "re");
	if (!file) {
		return false;
	}
	char name[32] = "";
	bool named = fgets(name, sizeof(name), file) != NULL;
	fclose(file);
	name[strcspn(name, "\n")] = '\0';
	/* systemd and logind keep copies of a desktop's descriptors. The desktop is the answer. */
	if (!named || strncmp(name, "systemd", strlen("systemd")) == 0) {
		return false;
	}
	snprintf(text, size, "%s (pid %ld)", name, pid);
	return true;
}

void holder_find(int fd, char *text, size_t size) {
	struct stat device;
	if (fstat(fd, &device) != 0) {
		return;
	}
	glob_t links;
	if (glob("/proc/[0-9]*/fd/*", 0, NULL, &links) == 0) {
		for (size_t i = 0; i < links.gl_pathc; i++) {
			long pid = strtol(links.gl_pathv[i] + strlen("/proc/"), NULL, 10);
			struct stat other;
			if (pid != getpid() && stat(links.gl_pathv[i], &other) == 0 && S_ISCHR(other.st_mode) &&
				other.st_rdev == device.st_rdev && describe(pid, text, size)) {
				break;
			}
		}
	}
	globfree(&links);
}
