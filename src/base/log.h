/* Logs messages on standard error. Define LOG_MODULE, the prefix of a file's messages, first. */
#pragma once

#include <errno.h>

/* The values are syslog priorities. */
enum log_level {
	LOG_LEVEL_ERROR = 3,
	LOG_LEVEL_WARNING = 4,
	LOG_LEVEL_INFO = 6,
	LOG_LEVEL_DEBUG = 7,
};

/* Messages less urgent than `level` are dropped. The default is LOG_LEVEL_INFO. */
void log_set_level(enum log_level level);

/*
 * From now on, each call site may write a burst of messages and then one a minute, so that a fault
 * which lasts for months cannot fill a disk. Debug messages are not limited.
 */
void log_limit_rate(void);

/* Writes one message, followed by the text of `error` unless that is 0. Keeps errno. */
void log_write(enum log_level level, const char *module, int error, const char *format, ...)
	__attribute__((format(printf, 4, 5)));

#define log_error(...) log_write(LOG_LEVEL_ERROR, LOG_MODULE, 0, __VA_ARGS__)
#define log_errno(...) log_write(LOG_LEVEL_ERROR, LOG_MODULE, errno, __VA_ARGS__)
#define log_warning(...) log_write(LOG_LEVEL_WARNING, LOG_MODULE, 0, __VA_ARGS__)
#define log_info(...) log_write(LOG_LEVEL_INFO, LOG_MODULE, 0, __VA_ARGS__)
#define log_debug(...) log_write(LOG_LEVEL_DEBUG, LOG_MODULE, 0, __VA_ARGS__)
