/* Saving a file leaves the old contents or the new, even after a kill or a full disk. */
#include "unit.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

#define SIZE (1 << 20)
#define KILLS 100

static char versions[2][SIZE];

/* Which version the file holds. Anything else fails the test. */
static int version_in(const char *path) {
	static char bytes[SIZE + 1];
	FILE *file = fopen(path, "re");
	assert_non_null(file);
	size_t size = fread(bytes, 1, sizeof(bytes), file);
	fclose(file);
	assert_int_equal(size, SIZE);
	int version = bytes[0] == versions[1][0];
	assert_memory_equal(bytes, versions[version], SIZE);
	return version;
}

static void save_for_ever(void) {
	for (int i = 0; file_save("saved", versions[i], SIZE); i = !i) {
	}
	_exit(1);
}

TEST(a_kill_during_a_save_leaves_the_old_file_or_the_new) {
	assert_true(file_save("saved", versions[0], SIZE));
	int seen[2] = {0};
	for (int i = 0; i < KILLS || (i < 50 * KILLS && !(seen[0] && seen[1])); i++) {
		pid_t child = fork();
		assert_true(child >= 0);
		if (child == 0) {
			save_for_ever();
		}
		usleep((useconds_t)(30000 * random_unit(1, (uint64_t)i)));
		kill(child, SIGKILL);
		int status = 0;
		waitpid(child, &status, 0);
		assert_true(WIFSIGNALED(status));
		seen[version_in("saved")]++;
	}
	assert_true(seen[0] && seen[1]);
}

TEST(a_full_disk_is_an_error_that_keeps_the_old_file) {
	assert_true(file_save("kept", versions[0], SIZE));
	struct rlimit before;
	getrlimit(RLIMIT_FSIZE, &before);
	signal(SIGXFSZ, SIG_IGN);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){SIZE / 2, before.rlim_max});
	bool saved = file_save("kept", versions[1], SIZE);
	int error = errno;
	setrlimit(RLIMIT_FSIZE, &before);
	assert_false(saved);
	assert_int_equal(error, EFBIG);
	assert_int_equal(version_in("kept"), 0);
	assert_int_not_equal(access(".kept.new", F_OK), 0);
}

int main(void) {
	memset(versions[0], 'a', SIZE);
	memset(versions[1], 'b', SIZE);
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_kill_during_a_save_leaves_the_old_file_or_the_new),
		cmocka_unit_test(a_full_disk_is_an_error_that_keeps_the_old_file),
	};
	return RUN_TESTS(tests);
}
