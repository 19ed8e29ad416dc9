/* Asks systemd about throng.service, and about any desktop that would compete with it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <systemd/sd-bus.h>
#include <systemd/sd-daemon.h>

#include "doctor/doctor.h"

#define UNITS "/org/freedesktop/systemd1/unit/"
#define THRONG_UNIT UNITS "throng_2eservice"
#define DESKTOP_UNIT UNITS "display_2dmanager_2eservice"
#define SYSTEMD "org.freedesktop.systemd1"

static bool unit_is(sd_bus *bus, const char *unit, const char *property, const char *expected) {
	char *value = NULL;
	sd_bus_get_property_string(bus, SYSTEMD, unit, SYSTEMD ".Unit", property, NULL, &value);
	bool same = value && strcmp(value, expected) == 0;
	free(value);
	return same;
}

static bool starts_with(const char *text, const char *start) {
	return strncmp(text, start, strlen(start)) == 0;
}

static void report_running(struct doctor *doctor, sd_bus *bus) {
	char *text = NULL;
	sd_bus_get_property_string(
		bus, SYSTEMD, THRONG_UNIT, SYSTEMD ".Service", "StatusText", NULL, &text);
	const char *status = text ? text : "";
	snprintf(doctor->service_status, sizeof(doctor->service_status), "%s", status);
	doctor->service_has_display = !starts_with(status, "Waiting") && !starts_with(status, "Paused");
	doctor_report(doctor, VERDICT_OK, NULL, "throng.service is running: %s", status);
	free(text);
}

static void check_unit(struct doctor *doctor, sd_bus *bus) {
	bool enabled = unit_is(bus, THRONG_UNIT, "UnitFileState", "enabled");
	if (unit_is(bus, THRONG_UNIT, "ActiveState", "active")) {
		report_running(doctor, bus);
	} else if (unit_is(bus, THRONG_UNIT, "ActiveState", "activating")) {
		doctor_report(doctor, VERDICT_WARNING, "if that lasts, read `journalctl -u throng`",
			"throng.service is starting, or restarting");
	} else if (enabled) {
		doctor_report(doctor, VERDICT_WARNING,
			"run `sudo systemctl start throng`; `journalctl -u throng` says why it stopped",
			"throng.service is not running");
	}
	if (!enabled) {
		doctor_report(doctor, VERDICT_WARNING, "run `sudo systemctl enable --now throng`",
			"throng.service will not start at boot");
	} else if (unit_is(bus, DESKTOP_UNIT, "ActiveState", "active")) {
		doctor_report(doctor, VERDICT_WARNING,
			"run `sudo systemctl set-default multi-user.target`, then reboot",
			"a desktop starts too, and competes with the service for the display");
	}
}

/* This reports nothing if there is no systemd, or the unit is not installed. */
void doctor_check_service(struct doctor *doctor) {
	sd_bus *bus = NULL;
	if (sd_booted() > 0 && sd_bus_open_system(&bus) >= 0 &&
		unit_is(bus, THRONG_UNIT, "LoadState", "loaded")) {
		check_unit(doctor, bus);
	}
	sd_bus_close_unref(bus);
}
