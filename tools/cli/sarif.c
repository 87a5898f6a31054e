// Diagnostics as a SARIF 2.1.0 log, which code review tools show beside the lines at fault.
#include "cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *sarif_create(void) {
    return json_pack("{ss ss s[{s{s{ss ss s[]}} ss s[]}]}", "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
                     "version", "2.1.0", "runs", "tool", "driver", "name", "Penumbra", "version", pn_version(), "rules",
                     "columnKind", "unicodeCodePoints", "results");
}

static json_t *uri_of(const char *path) {
    static const char scheme[] = "file:///";
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    bool has_drive = path[0] && path[1] == ':' && path[2] == '/';
    size_t size = sizeof scheme + 3 * strlen(path);
    char *uri = allocate(size, 1);
    size_t length = snprintf(uri, size, "%s", has_drive ? scheme : path[0] == '/' ? "file://" : "");
    for (; *path; path++)
        length += snprintf(uri + length, size - length, strchr(plain, *path) ? "%c" : "%%%02X", (unsigned char)*path);
    json_t *value = json_string(uri);
    free(uri);
    return value;
}

static json_t *locations_of(const pn_diagnostic *diagnostic) {
    if (!diagnostic->file) return json_array();
    json_t *region = diagnostic->line ? json_pack("{si si}", "startLine", (int)diagnostic->line, "startColumn",
                                                  (int)diagnostic->column)
                                      : NULL;
    return json_pack("[{s{s{so} so*}}]", "physicalLocation", "artifactLocation", "uri", uri_of(diagnostic->file),
                     "region", region);
}

static json_t *message_of(const pn_diagnostic *diagnostic) {
    static const char heading[] = "\nWith keywords: ";
    size_t size = strlen(diagnostic->message) + sizeof heading;
    for (size_t i = 0; i < diagnostic->keyword_count; i++)
        size += strlen(diagnostic->keywords[i]) + 1;
    char *text = allocate(size, 1), *end = stpcpy(text, diagnostic->message);
    for (size_t i = 0; i < diagnostic->keyword_count; i++)
        end = stpcpy(stpcpy(end, i ? " " : heading), diagnostic->keywords[i]);
    json_t *message = json_pack("{so}", "text", json_text(text));
    free(text);
    return message;
}

static size_t rule_index(json_t *run, const char *code) {
    json_t *rules = json_object_get(json_object_get(json_object_get(run, "tool"), "driver"), "rules");
    size_t index = 0;
    while (index < json_array_size(rules) &&
           strcmp(json_string_value(json_object_get(json_array_get(rules, index), "id")), code) != 0)
        index++;
    if (index == json_array_size(rules)) json_array_append_new(rules, json_pack("{ss}", "id", code));
    return index;
}

void sarif_add(json_t *log, const pn_diagnostic *diagnostic) {
    json_t *run = json_array_get(json_object_get(log, "runs"), 0);
    json_array_append_new(json_object_get(run, "results"),
                          json_pack("{ss si ss so so}", "ruleId", diagnostic->code, "ruleIndex",
                                    (int)rule_index(run, diagnostic->code), "level",
                                    diagnostic->severity == PN_SEVERITY_WARNING ? "warning" : "error", "message",
                                    message_of(diagnostic), "locations", locations_of(diagnostic)));
}

// A fault in a shared file comes in each shard that uses the file, perhaps with other keywords.
bool sarif_merge(json_t *log, json_t *part, json_t *seen) {
    json_t *run = json_array_get(json_object_get(log, "runs"), 0), *results, *locations;
    if (json_unpack(part, "{s[{so}]}", "runs", "results", &results)) return false;
    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        const char *code, *message;
        if (json_unpack(result, "{ss s{ss} so}", "ruleId", &code, "message", "text", &message, "locations", &locations))
            return false;
        if (!set_add(seen, json_pack("[O s%]", locations, message, strcspn(message, "\n")))) continue;
        json_object_set_new(result, "ruleIndex", json_integer((json_int_t)rule_index(run, code)));
        json_array_append(json_object_get(run, "results"), result);
    }
    return true;
}
