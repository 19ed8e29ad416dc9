#define LOG_MODULE "shader"
#include "gpu/source.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/embed.h"
#include "base/log.h"
#include "gpu/compute.h"

#define FOLDER "shaders/"
#define INCLUDE "#include \""

static void write_defines(FILE *out, const char *defines) {
	for (const char *at = defines; at && *(at += strspn(at, " "));) {
		fputs("#define ", out);
		for (; *at && *at != ' '; at++) {
			fputc(*at == '=' ? ' ' : *at, out);
		}
		fputc('\n', out);
	}
}

static void write_upper(FILE *out, const char *text) {
	for (; *text; text++) {
		fputc(toupper((unsigned char)*text), out);
	}
}

static void write_params(FILE *out, const struct param *params, int count) {
	fprintf(out, "layout(std140, binding = %d) uniform Params {\n", BLOCK_PARAMS);
	for (int i = 0; i < count; i++) {
		fprintf(out, "\thighp %s %s;\n", params[i].kind == PARAM_NUMBER ? "float" : "int",
			params[i].name);
	}
	fputs("} p;\n", out);
	for (int i = 0; i < count; i++) {
		for (int choice = 0; params[i].choices && params[i].choices[choice]; choice++) {
			fputs("#define ", out);
			write_upper(out, params[i].name);
			fputc('_', out);
			write_upper(out, params[i].choices[choice]);
			fprintf(out, " %d\n", choice);
		}
	}
}

void source_pack_params(
	const struct param *params, int count, const double *values, union param_word *words) {
	for (int i = 0; i < count; i++) {
		if (params[i].kind == PARAM_NUMBER) {
			words[i].number = (float)values[i];
		} else {
			words[i].integer = (int)values[i];
		}
	}
}

static const struct embedded_file *find(const char *path, size_t length) {
	for (const struct embedded_file *file = embedded_files; file->path; file++) {
		if (strncmp(file->path, FOLDER, strlen(FOLDER)) == 0 &&
			strlen(file->path) == strlen(FOLDER) + length &&
			strncmp(file->path + strlen(FOLDER), path, length) == 0) {
			return file;
		}
	}
	log_error("there is no " FOLDER "%.*s", (int)length, path);
	return NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): SOURCE_FILES_MAX bounds the depth. */
static bool write_file(struct shader_source *source, FILE *out, const char *path, size_t length) {
	const struct embedded_file *file = find(path, length);
	if (!file) {
		return false;
	}
	for (int i = 0; i < source->file_count; i++) {
		if (source->files[i] == file->path) {
			return true;
		}
	}
	if (source->file_count == SOURCE_FILES_MAX) {
		log_error("%s is one #include too many", file->path);
		return false;
	}
	int index = source->file_count++;
	source->files[index] = file->path;
	fprintf(out, "#line 1 %d\n", index);
	int number = 1;
	for (const char *line = file->text; *line; number++) {
		size_t width = strcspn(line, "\n");
		if (strncmp(line, INCLUDE, strlen(INCLUDE)) == 0) {
			const char *name = line + strlen(INCLUDE);
			if (!write_file(source, out, name, strcspn(name, "\"\n"))) {
				return false;
			}
			fprintf(out, "#line %d %d\n", number + 1, index);
		} else {
			fprintf(out, "%.*s\n", (int)width, line);
		}
		line += width + (line[width] == '\n');
	}
	return true;
}

bool source_init(
	struct shader_source *source, const char *path, const struct shader_options *options) {
	static const char prelude[] = "lib/prelude.glsl";
	*source = (struct shader_source){0};
	size_t size = 0;
	FILE *out = open_memstream(&source->text, &size);
	if (!out) {
		log_errno("cannot assemble %s", path);
		return false;
	}
	fprintf(out, "#version 310 es\n#define GROUP_SIZE %d\n", GROUP_SIZE);
	write_defines(out, options->defines);
	bool written = write_file(source, out, prelude, strlen(prelude));
	if (options->params) {
		write_params(out, options->params, options->param_count);
	}
	written = written && write_file(source, out, path, strlen(path));
	if (fclose(out) != 0 || !written) {
		source_finish(source);
		return false;
	}
	return true;
}

void source_finish(struct shader_source *source) {
	free(source->text);
	source->text = NULL;
}
