/* Formats a toast, and notes when it was shown. */
#include "live/toast.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/clock.h"

void toast_show(struct toast *toast, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(toast->text, sizeof(toast->text), format, arguments);
	va_end(arguments);
	toast->shown_at = clock_now();
}
