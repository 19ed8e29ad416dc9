#include "cli/drafts.h"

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

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};

/* These change only while signals are held. */
static struct drafts *existing;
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

static void remove_folder(const struct drafts *drafts) {
	char buffer[NAME_SIZE];
	for (int64_t number = 0; number < drafts->count; number++) {
		unlinkat(drafts->fd, name_of(number, buffer), 0);
	}
	rmdir(drafts->path);
}

static void clean_up_and_end(int number) {
	/* A driver's thread may get the signal while the main thread is holding it. */
	if (!pthread_equal(pthread_self(), main_thread)) {
		pthread_kill(main_thread, number);
		return;
	}
	for (const struct drafts *drafts = existing; drafts; drafts = drafts->next) {
		remove_folder(drafts);
	}
	signal(number, SIG_DFL);
	raise(number);
}

static void catch_signals(void) {
	main_thread = pthread_self();
	struct sigaction action = {.sa_handler = clean_up_and_end, .sa_flags = SA_RESTART};
	sigfillset(&action.sa_mask);
	for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
		struct sigaction current;
		/* A signal that is ignored, as under nohup, stays ignored. */
		if (sigaction(ending_signals[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL) {
			sigaction(ending_signals[i], &action, NULL);
		}
	}
	/* A limit on the size of files is then a failed write with a message. */
	signal(SIGXFSZ, SIG_IGN);
}

void drafts_hold_signals(sigset_t *before) {
	sigset_t held;
	sigemptyset(&held);
	for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
		sigaddset(&held, ending_signals[i]);
	}
	pthread_sigmask(SIG_BLOCK, &held, before);
}

void drafts_release_signals(const sigset_t *before) {
	pthread_sigmask(SIG_SETMASK, before, NULL);
}

/* A running program keeps its folder locked. */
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

static bool make_locked_folder(struct drafts *drafts, const char *folder, const char *prefix) {
	/* Another program may take the new folder for abandoned before it is locked. */
	for (int attempt = 0; attempt < CREATE_ATTEMPTS; attempt++) {
		if (snprintf(drafts->path, PATH_MAX, "%s/%s" RANDOM_PART, folder, prefix) >= PATH_MAX) {
			errno = ENAMETOOLONG;
			return false;
		}
		if (!mkdtemp(drafts->path)) {
			return false;
		}
		drafts->fd = open(drafts->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
		if (drafts->fd >= 0) {
			flock(drafts->fd, LOCK_EX);
			if (access(drafts->path, F_OK) == 0) {
				return true;
			}
			close(drafts->fd);
		}
	}
	return false;
}

bool drafts_create(struct drafts *drafts, const char *folder) {
	/* On a network share, one machine does not see another's lock on a folder. */
	char host[HOST_NAME_MAX + 1] = "", prefix[NAME_MAX];
	gethostname(host, HOST_NAME_MAX);
	snprintf(prefix, sizeof(prefix), PREFIX "%s-", host);
	remove_abandoned(folder, prefix);

	sigset_t before;
	drafts_hold_signals(&before);
	catch_signals();
	*drafts = (struct drafts){.next = existing};
	bool made = make_locked_folder(drafts, folder, prefix);
	if (made) {
		existing = drafts;
	} else {
		*drafts = (struct drafts){0};
	}
	drafts_release_signals(&before);
	return made;
}

FILE *drafts_open(struct drafts *drafts, int64_t number, const char *destination) {
	char buffer[NAME_SIZE];
	drafts->count = number < drafts->count ? drafts->count : number + 1;
	int fd = openat(
		drafts->fd, name_of(number, buffer), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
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

bool drafts_move(const struct drafts *drafts, int64_t number, const char *destination) {
	char buffer[NAME_SIZE];
	return renameat(drafts->fd, name_of(number, buffer), AT_FDCWD, destination) == 0;
}

void drafts_destroy(struct drafts *drafts) {
	sigset_t before;
	drafts_hold_signals(&before);
	for (struct drafts **link = &existing; *link; link = &(*link)->next) {
		if (*link == drafts) {
			*link = drafts->next;
			remove_folder(drafts);
			close(drafts->fd);
			*drafts = (struct drafts){0};
			break;
		}
	}
	drafts_release_signals(&before);
}
