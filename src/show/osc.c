/* The `osc` group. Hosts are numbers, because looking a name up can stall for seconds. */
#include <arpa/inet.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "show/printer.h"
#include "show/value.h"

#define DEFAULT_PORT 9000
#define SEND_EXAMPLE "send = \"127.0.0.1:9001\""

static const char *const osc_keys[] = {"port", "bind", "send", NULL};
static const struct param port_param = {
	.name = "port", .kind = PARAM_INTEGER, .min = 1, .max = NET_PORT_MAX};

static bool parse_host(const char *text, struct net_address *place) {
	struct in_addr ipv4;
	if (inet_pton(AF_INET, strcasecmp(text, "localhost") == 0 ? "127.0.0.1" : text, &ipv4) == 1) {
		*place = net_address_from_ipv4(&ipv4, place->port);
		return true;
	}
	return inet_pton(AF_INET6, text, place->host) == 1;
}

static bool parse_place(struct reader *reader, const char *text, struct net_address *place) {
	const char *colon = strrchr(text, ':');
	if (!colon || !isdigit((unsigned char)colon[1])) {
		return false;
	}
	size_t brackets = text[0] == '[' && colon[-1] == ']';
	const char *host =
		arena_strndup(reader->scratch, text + brackets, (size_t)(colon - text) - 2 * brackets);
	char *end;
	long port = strtol(colon + 1, &end, 10);
	place->port = (int)port;
	return !*end && port >= 1 && port <= NET_PORT_MAX && (brackets || !strchr(host, ':')) &&
		parse_host(host, place);
}

static void read_send(struct reader *reader, const config_setting_t *setting) {
	struct osc_config *osc = &reader->show->osc;
	const char *text = value_word(reader, setting, SEND_EXAMPLE);
	struct net_address place;
	if (!text) {
		return;
	}
	if (!parse_place(reader, text, &place)) {
		setting_error(reader, setting,
			"\"%s\" is not an address and a port; write numbers, as in " SEND_EXAMPLE, text);
	} else if (net_same_address(&place, &osc->listen)) {
		setting_error(reader, setting, "%s is where Throng itself listens; use another port", text);
	} else if (!net_same_host(&osc->listen, &(struct net_address){0}) &&
		(net_is_ipv4(&place) != net_is_ipv4(&osc->listen) ||
			(net_is_loopback(&osc->listen) && !net_is_loopback(&place)))) {
		setting_error(reader, setting,
			"%s cannot be reached from the address that OSC is bound to; write bind = \"%s\"", text,
			net_is_ipv4(&place) ? "0.0.0.0" : "::");
	} else if (osc->send_count == OSC_SEND_MAX) {
		setting_error(reader, setting, "state goes to at most %d places; remove one", OSC_SEND_MAX);
	} else {
		osc->send[osc->send_count++] = place;
	}
}

void read_osc(struct reader *reader, const config_setting_t *setting) {
	if (!value_is_group(reader, setting, "osc = { port = 9000; };")) {
		return;
	}
	value_check_keys(reader, setting, osc_keys);
	struct net_address *listen = &reader->show->osc.listen;
	double port = DEFAULT_PORT;
	value_member(reader, setting, &port_param, &port);
	listen->port = (int)port;
	const config_setting_t *bind = config_setting_get_member(setting, "bind");
	const char *host = value_word(reader, bind, "bind = \"127.0.0.1\"");
	if (!parse_host(host ? host : "localhost", listen)) {
		setting_error(reader, bind,
			"\"%s\" is not an address; write \"0.0.0.0\" for every network, or one of this "
			"machine's addresses in numbers",
			host);
	}
	const config_setting_t *send = config_setting_get_member(setting, "send");
	if (send && (config_setting_is_list(send) || config_setting_is_array(send))) {
		for (int i = 0; i < config_setting_length(send); i++) {
			read_send(reader, config_setting_get_elem(send, (unsigned)i));
		}
	} else {
		read_send(reader, send);
	}
}

void print_osc(FILE *file, const struct show *show) {
	const struct osc_config *osc = &show->osc;
	if (osc->listen.port == 0) {
		return;
	}
	char text[NET_ADDRESS_TEXT_MAX];
	fprintf(file, "osc = {\n  port = %d;\n", osc->listen.port);
	print_text_setting(file, "  ", "bind", net_host_text(&osc->listen, text));
	for (int i = 0; i < osc->send_count; i++) {
		fputs(i == 0 ? "  send = [" : ", ", file);
		print_string(file, net_address_text(&osc->send[i], text));
	}
	fputs(osc->send_count > 0 ? "];\n};\n" : "};\n", file);
}
