#include "offline/files/temp_dir.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/maths.h"

#define PREFIX ".throng-draft-"
#define RANDOM_PART "XXXXXX"
#define NAME_SIZE 24
#define CREATE_ATTEMPTS 8

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};

/* The signal handler reads these, so they change only while signals are blocked. */
static struct temp_dir *existing;
static pthread_t main_thread;

/* Avoids snprintf, because the signal handler calls it. */
static const char *name_of(int64_t number, char buffer[NAME_SIZE]) {
	char *name = buffer + NAME_SIZE - 1;
	*name = '\0';
	do {
		*--name = (char)('0' + number % 10);
		number /= 10;
	} while (number > 0);
	return name;
}

static void remove_folder(const struct temp_dir *temp_dir) {
	char buffer[NAME_SIZE];
	for (int64_t number = 0; number < temp_dir->count; number++) {
		unlinkat(temp_dir->fd, name_of(number, buffer), 0);
	}
	rmdir(temp_dir->path);
}

static void clean_up_and_end(int number) {
	/* A driver's thread may get the signal while the main thread has it blocked. */
	if (!pthread_equal(pthread_self(), main_thread)) {
		pthread_kill(main_thread, number);
		return;
	}
	for (const struct temp_dir *temp_dir = existing; temp_dir; temp_dir = temp_dir->next) {
		remove_folder(temp_dir);
	}
	signal(number, SIG_DFL);
	raise(number);
}

static void catch_signals(void) {
	main_thread = pthread_self();
	struct sigaction action = {.sa_handler = clean_up_and_end, .sa_flags = SA_RESTART};
	sigfillset(&action.sa_mask);
	for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
		struct sigaction current;
		/* A signal that is ignored, as under nohup, stays ignored. */
		if (sigaction(fatal_signals[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL) {
			sigaction(fatal_signals[i], &action, NULL);
		}
	}
	/* With this ignored, a limit on file size is a failed write, which gets a message. */
	signal(SIGXFSZ, SIG_IGN);
}

void fatal_signals_block(sigset_t *before) {
	sigset_t held;
	sigemptyset(&held);
	for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
		sigaddset(&held, fatal_signals[i]);
	}
	pthread_sigmask(SIG_BLOCK, &held, before);
}

void fatal_signals_restore(const sigset_t *before) {
	pthread_sigmask(SIG_SETMASK, before, NULL);
}

/* A running program keeps its folder locked, so a folder that can be locked is abandoned. */
static void remove_if_abandoned(int parent, const char *name) {
	int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	if (fd < 0) {
		return;
	}
	DIR *folder = flock(fd, LOCK_EX | LOCK_NB) == 0 ? fdopendir(fd) : NULL;
	if (!folder) {
		close(fd);
		return;
	}
	for (const struct dirent *entry; (entry = readdir(folder));) {
		if (!entry->d_name[strspn(entry->d_name, "0123456789")]) {
			unlinkat(fd, entry->d_name, 0);
		}
	}
	unlinkat(parent, name, AT_REMOVEDIR);
	closedir(folder);
}

static void remove_abandoned(const char *path, const char *prefix) {
	DIR *folder = opendir(path);
	if (!folder) {
		return;
	}
	for (const struct dirent *entry; (entry = readdir(folder));) {
		if (strncmp(entry->d_name, prefix, strlen(prefix)) == 0 &&
			strlen(entry->d_name) == strlen(prefix) + strlen(RANDOM_PART)) {
			remove_if_abandoned(dirfd(folder), entry->d_name);
		}
	}
	closedir(folder);
}

static bool make_locked_folder(struct temp_dir *temp_dir, const char *folder, const char *prefix) {
	/* Until the new folder is locked, another program may remove it as abandoned. */
	for (int attempt = 0; attempt < CREATE_ATTEMPTS; attempt++) {
		if (snprintf(temp_dir->path, PATH_MAX, "%s/%s" RANDOM_PART, folder, prefix) >= PATH_MAX) {
			errno = ENAMETOOLONG;
			return false;
		}
		if (!mkdtemp(temp_dir->path)) {
			return false;
		}
		temp_dir->fd = open(temp_dir->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
		if (temp_dir->fd >= 0) {
			flock(temp_dir->fd, LOCK_EX);
			if (access(temp_dir->path, F_OK) == 0) {
				return true;
			}
			close(temp_dir->fd);
		}
	}
	return false;
}

bool temp_dir_create(struct temp_dir *temp_dir, const char *folder) {
	/*
	 * The name includes the host, because locks on a network share are not seen by other machines.
	 */
	char host[HOST_NAME_MAX + 1] = "", prefix[NAME_MAX];
	gethostname(host, HOST_NAME_MAX);
	snprintf(prefix, sizeof(prefix), PREFIX "%s-", host);
	remove_abandoned(folder, prefix);

	sigset_t before;
	fatal_signals_block(&before);
	catch_signals();
	*temp_dir = (struct temp_dir){.next = existing};
	bool made = make_locked_folder(temp_dir, folder, prefix);
	if (made) {
		existing = temp_dir;
	} else {
		*temp_dir = (struct temp_dir){0};
	}
	fatal_signals_restore(&before);
	return made;
}

FILE *temp_dir_open_file(struct temp_dir *temp_dir, int64_t number, const char *destination) {
	char buffer[NAME_SIZE];
	temp_dir->count = number < temp_dir->count ? temp_dir->count : number + 1;
	int fd = openat(temp_dir->fd, name_of(number, buffer), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC,
		DEFFILEMODE);
	if (fd < 0) {
		return NULL;
	}
	struct stat status;
	if (stat(destination, &status) == 0) {
		/* This may fail, because a memory stick has no permissions. */
		fchmod(fd, status.st_mode & ACCESSPERMS);
	}
	FILE *file = fdopen(fd, "wb");
	if (!file) {
		close(fd);
	}
	return file;
}

bool temp_dir_move_file(const struct temp_dir *temp_dir, int64_t number, const char *destination) {
	char buffer[NAME_SIZE];
	return renameat(temp_dir->fd, name_of(number, buffer), AT_FDCWD, destination) == 0;
}

void temp_dir_destroy(struct temp_dir *temp_dir) {
	sigset_t before;
	fatal_signals_block(&before);
	for (struct temp_dir **link = &existing; *link; link = &(*link)->next) {
		if (*link == temp_dir) {
			*link = temp_dir->next;
			remove_folder(temp_dir);
			close(temp_dir->fd);
			*temp_dir = (struct temp_dir){0};
			break;
		}
	}
	fatal_signals_restore(&before);
}
