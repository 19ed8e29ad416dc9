#include "doctor/doctor.h"

#include <stdarg.h>

#include "base/json.h"

static const char *const verdict_names[] = {
	[VERDICT_OK] = "ok",
	[VERDICT_WARNING] = "warning",
	[VERDICT_FAILED] = "failed",
};

void doctor_report(
	struct doctor *doctor, enum verdict verdict, const char *fix, const char *format, ...) {
	char message[8192];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	json_array_append_new(doctor->findings,
		json_pack("{ss ss so so}", "check", doctor->check, "status", verdict_names[verdict],
			"message", text_to_json(message), "fix", text_to_json(fix)));
	doctor->failed = doctor->failed || verdict == VERDICT_FAILED;
}
