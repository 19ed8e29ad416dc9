/* `throng doctor`: runs the checks in doctor/. */
#include "doctor/doctor.h"
#include "cli/run.h"

int run_doctor(const struct options *options) {
	return doctor_run(options->operand, options->json) ? STATUS_DONE : STATUS_FAILED;
}
