/* The control socket on a real loop, with this file as both the player and its clients. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/loop.h"
#include "input/socket/endpoint.h"
#include "input/socket/server.h"
#include "live/requests.h"
#include "unit.h"

#define PATH "control"
#define TIMEOUT (60 * NS_PER_SECOND)
#define SIDE 1024
#define CROWD 300
#define OK "{\"ok\":true}"

static sd_event *loop;
static struct server *server;
static uint8_t picture[SIDE * SIDE * 4];
static struct reply_to last_request;
static int handled, lent, returned;

static void on_returned(void *data) {
	(void)data;
	returned++;
}

static void lend_picture(struct reply_to to) {
	lent++;
	server_reply_picture(to, picture, SIDE, SIDE, on_returned, NULL);
}

/* A reload is left for the test to answer. */
static void handle(void *data, const struct request *request) {
	(void)data;
	handled++;
	last_request = request->reply_to;
	if (strcmp(request->verb->word, "snapshot") == 0) {
		lend_picture(last_request);
	} else if (request->value) {
		server_reply(last_request, json_pack("[ss]", request->name, request->value));
	} else if (strcmp(request->verb->word, "reload") != 0) {
		server_reply(last_request, NULL);
	}
}

/* The server gets the player's verbs, each with this file's handler. */
static struct server *create(const char *path) {
	static struct verb verbs[64];
	for (int i = 0; socket_verbs[i].word; i++) {
		verbs[i] = socket_verbs[i];
		verbs[i].handle = handle;
	}
	return server_create(loop, path, verbs, NULL);
}

static int start(void **state) {
	(void)state;
	handled = lent = returned = 0;
	server = sd_event_new(&loop) < 0 ? NULL : create(PATH);
	return !server;
}

static int stop(void **state) {
	(void)state;
	server_destroy(server);
	sd_event_unref(loop);
	return lent != returned || access(PATH, F_OK) == 0;
}

#define RUN_UNTIL(condition) \
	for (int64_t deadline_ = clock_now() + TIMEOUT; !(condition);) { \
		assert_true(clock_now() < deadline_ && sd_event_run(loop, 1000) >= 0); \
	}

static void send_text(int fd, const char *text) {
	assert_int_equal(send(fd, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

static int connect_and_send(const char *text) {
	int fd = -1;
	RUN_UNTIL((fd = endpoint_connect(PATH, 0)) >= 0);
	send_text(fd, text);
	return fd;
}

/* How much arrived before the server hung up. */
static size_t receive(int fd, void *bytes, size_t size) {
	size_t have = 0;
	for (ssize_t count = 1; have < size && count > 0; have += count > 0 ? (size_t)count : 0) {
		RUN_UNTIL((count = read(fd, (char *)bytes + have, size - have)) >= 0 || errno != EAGAIN);
	}
	return have;
}

static const char *read_line(int fd) {
	static char line[1024];
	size_t length = 0;
	while (length + 1 < sizeof(line) && receive(fd, line + length, 1) && line[length] != '\n') {
		length++;
	}
	line[length] = '\0';
	return line;
}

static void assert_serves(void) {
	int fd = connect_and_send("status\n");
	assert_string_equal(read_line(fd), OK);
	close(fd);
}

TEST(requests_are_answered_in_order) {
	int fd = connect_and_send(
		"next\r\n\n  set\tpalette  #000, #fff \nnxt\ngoto\nresume on\nset a \x1b\nhold");
	shutdown(fd, SHUT_WR);
	assert_string_equal(read_line(fd), OK);
	assert_string_equal(read_line(fd), "{\"ok\":true,\"result\":[\"palette\",\"#000, #fff\"]}");
	assert_non_null(strstr(read_line(fd), "did you mean \\\"next\\\"?"));
	assert_non_null(strstr(read_line(fd), "too few words; write `goto NAME`"));
	assert_non_null(strstr(read_line(fd), "too many words; write `resume`"));
	assert_non_null(strstr(read_line(fd), "no control characters"));
	assert_string_equal(read_line(fd), OK);
	assert_string_equal(read_line(fd), "");
	assert_int_equal(handled, 3);
	close(fd);
}

TEST(a_late_reply_holds_up_only_its_own_client) {
	int fd = connect_and_send("reload\nnext\n");
	RUN_UNTIL(handled == 1);
	struct reply_to reload = last_request;
	assert_serves();
	assert_int_equal(handled, 2);
	server_refuse(reload, 2, "a.cfg:1: \xff\x1b\na.cfg:2: \"b\"\n");
	server_refuse(reload, 1, "twice");
	assert_string_equal(read_line(fd),
		"{\"ok\":false,\"status\":2,\"error\":\"a.cfg:1: ??\\na.cfg:2: \\\"b\\\"\"}");
	assert_string_equal(read_line(fd), OK);
	close(fd);
}

TEST(a_reply_never_reaches_the_next_holder_of_a_slot) {
	close(connect_and_send("reload\n"));
	RUN_UNTIL(handled == 1);
	struct reply_to stale = last_request;
	assert_serves();
	int fd = connect_and_send("reload\n");
	RUN_UNTIL(handled == 3);
	server_reply(stale, json_string("stale"));
	lend_picture(stale);
	assert_int_equal(returned, 1);
	server_reply(last_request, NULL);
	assert_string_equal(read_line(fd), OK);
	close(fd);
}

TEST(a_vanished_client_has_its_whole_lines_carried_out_and_no_others) {
	close(connect_and_send("next\nsnapshot\nnext\nset speed 1"));
	RUN_UNTIL(handled >= 2);
	for (int i = 0; i < 3; i++) {
		assert_serves();
	}
	assert_int_equal(handled, 2 + 3);
}

TEST(a_line_without_end_is_refused) {
	char line[REQUEST_LINE_MAX + 1] = {0};
	memset(line, 'x', REQUEST_LINE_MAX);
	int fd = connect_and_send(line);
	assert_non_null(strstr(read_line(fd), "too long"));
	assert_string_equal(read_line(fd), "");
	close(fd);
}

TEST(a_picture_arrives_whole_and_is_then_given_back) {
	static uint8_t copy[sizeof(picture)];
	for (size_t i = 0; i < sizeof(picture); i++) {
		picture[i] = (uint8_t)(i % 251);
	}
	int fd = connect_and_send("snapshot\nnext\n");
	assert_string_equal(read_line(fd),
		"{\"ok\":true,\"result\":{\"width\":1024,\"height\":1024,\"bytes\":4194304}}");
	assert_int_equal(returned, 0);
	assert_int_equal(receive(fd, copy, sizeof(copy)), sizeof(copy));
	assert_memory_equal(copy, picture, sizeof(copy));
	assert_string_equal(read_line(fd), OK);
	assert_int_equal(returned, 1);
	close(fd);
}

TEST(a_picture_is_given_back_if_its_client_leaves_or_stalls) {
	int leaver = connect_and_send("snapshot\n"), staller = connect_and_send("snapshot\n");
	RUN_UNTIL(lent == 2);
	close(leaver);
	int64_t began = clock_now();
	RUN_UNTIL(returned == 2);
	/* Well short of the limit on a whole picture, which would end it too. */
	assert_true(clock_now() - began < 50 * NS_PER_SECOND);
	close(staller);
}

TEST(slow_readers_cannot_hoard_pictures) {
	enum {
		READERS = 40,
		MOST = 128 / 4
	};
	/* The pictures may overlap, as only their addresses need differ. */
	static uint8_t pictures[sizeof(picture) + READERS];
	int readers[READERS];
	for (int i = 0; i < READERS; i++) {
		readers[i] = connect_and_send("reload\n");
		RUN_UNTIL(handled == i + 1);
		lent++;
		server_reply_picture(last_request, pictures + i, SIDE, SIDE, on_returned, NULL);
		assert_in_range(lent - returned, 1, MOST);
	}
	for (int i = 0; i < READERS; i++) {
		close(readers[i]);
	}
}

/* Each kind of client would keep its slot for ever, or for a long time. */
TEST(no_crowd_locks_out_a_newcomer) {
	static const char *const openings[] = {"", "sta", "reload\n", "snapshot\n"};
	for (size_t opening = 0; opening < COUNT_OF(openings); opening++) {
		int crowd[CROWD];
		for (int i = 0; i < CROWD; i++) {
			crowd[i] = connect_and_send(openings[opening]);
		}
		assert_serves();
		if (opening == 0) {
			assert_non_null(strstr(read_line(crowd[0]), "\"retry\":true"));
		}
		for (int i = 0; i < CROWD; i++) {
			close(crowd[i]);
		}
	}
}

TEST(running_out_of_descriptors_only_delays_a_client) {
	int fd = connect_and_send("next\n");
	struct rlimit limit;
	assert_int_equal(getrlimit(RLIMIT_NOFILE, &limit), 0);
	assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){3, limit.rlim_max}), 0);
	for (int i = 0; i < 20; i++) {
		sd_event_run(loop, 1000);
	}
	assert_int_equal(setrlimit(RLIMIT_NOFILE, &limit), 0);
	assert_int_equal(handled, 0);
	assert_string_equal(read_line(fd), OK);
	close(fd);
}

struct frames {
	sd_event_source *timer;
	int handled_before, most_between;
};

/* As when the GPU cannot keep up: the next frame is always due. */
static void on_frame(void *data) {
	struct frames *frames = data;
	if (handled - frames->handled_before > frames->most_between) {
		frames->most_between = handled - frames->handled_before;
	}
	frames->handled_before = handled;
	loop_set_timer(frames->timer, 0);
}

TEST(a_flood_and_late_frames_take_turns) {
	enum {
		LINES = 20000
	};
	static char flood[LINES * sizeof("next\n")];
	for (char *end = flood; end < flood + LINES * strlen("next\n");) {
		end = stpcpy(end, "next\n");
	}
	struct frames frames = {0};
	frames.timer = loop_add_timer(loop, on_frame, &frames);
	loop_set_timer(frames.timer, 0);
	int fd = connect_and_send(flood);
	shutdown(fd, SHUT_RD);
	RUN_UNTIL(handled == LINES);
	/* Not even the longest time slice has time for so many. */
	assert_in_range(frames.most_between, 1, LINES / 2);
	sd_event_source_disable_unref(frames.timer);

	/* Little of what a departed client leaves behind is carried out. */
	send_text(fd, flood);
	close(fd);
	for (int i = 0; i < 1000; i++) {
		sd_event_run(loop, 1000);
	}
	assert_in_range(handled - LINES, 1, 256);
}

TEST(the_mode_is_the_same_under_any_umask) {
	for (mode_t mask = 0; mask <= 077; mask += 077) {
		mode_t before = umask(mask);
		struct server *other = create("other");
		umask(before);
		struct stat status;
		assert_int_equal(stat("other", &status), 0);
		assert_int_equal(status.st_mode & ALLPERMS, 0660);
		server_destroy(other);
	}
}

TEST(only_a_stale_socket_is_replaced) {
	assert_null(create(PATH));
	assert_serves();

	write_file("notes", "keep");
	assert_int_equal(symlink("nowhere", "link"), 0);
	assert_null(create("notes"));
	assert_null(create("link"));
	struct stat status;
	assert_true(lstat("notes", &status) == 0 && status.st_size == 4);
	assert_true(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));

	struct endpoint killed;
	assert_true(endpoint_init(&killed, "stale"));
	close(killed.fd);
	struct server *other = create("stale");
	assert_non_null(other);
	server_destroy(other);
}

TEST(a_successor_keeps_its_socket) {
	struct server *first = server;
	unlink(PATH);
	server = create(PATH);
	server_destroy(first);
	assert_serves();
}

#define WITH_SERVER(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_SERVER(requests_are_answered_in_order),
		WITH_SERVER(a_late_reply_holds_up_only_its_own_client),
		WITH_SERVER(a_reply_never_reaches_the_next_holder_of_a_slot),
		WITH_SERVER(a_vanished_client_has_its_whole_lines_carried_out_and_no_others),
		WITH_SERVER(a_line_without_end_is_refused),
		WITH_SERVER(a_picture_arrives_whole_and_is_then_given_back),
		WITH_SERVER(a_picture_is_given_back_if_its_client_leaves_or_stalls),
		WITH_SERVER(slow_readers_cannot_hoard_pictures),
		WITH_SERVER(no_crowd_locks_out_a_newcomer),
		WITH_SERVER(running_out_of_descriptors_only_delays_a_client),
		WITH_SERVER(a_flood_and_late_frames_take_turns),
		WITH_SERVER(the_mode_is_the_same_under_any_umask),
		WITH_SERVER(only_a_stale_socket_is_replaced),
		WITH_SERVER(a_successor_keeps_its_socket),
	};
	return RUN_TESTS(tests);
}
