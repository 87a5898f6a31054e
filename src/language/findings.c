// Runs `check` on the host, and brings what it finds into the source. On the way it watches which branches of the
// source any variant takes.
#include "base/path.h"
#include "language/language.h"
#include "shaderlab/check.h"

typedef struct Watch {
    Snapshot *snapshot;
    Findings findings;
    Map by_offset;
    LIST(Branch *) branches;
} Watch;

static void note_branch(void *data, const Branch *branch) {
    Watch *watch = data;
    Arena *arena = watch->snapshot->arena;
    if (branch->body.source != watch->snapshot->source) return;
    Branch *known = map_get(&watch->by_offset, (Str){(const char *)&branch->body.offset, sizeof branch->body.offset});
    if (!known) {
        known = arena_copy(arena, branch, 1, sizeof *branch);
        map_set(arena, &watch->by_offset, (Str){(const char *)&known->body.offset, sizeof known->body.offset}, known);
        PUSH(arena, watch->branches, known);
    }
    known->is_taken |= branch->is_taken;
}

static void note_include(void *data, Span name, const Source *included) {
    Watch *watch = data;
    (void)name;
    if (!included->built_in) sources_add(watch->snapshot->arena, &watch->findings.dependencies, included);
}

// Without what is left of the directives' own lines.
static Span whole_lines(Span body) {
    const char *text = body.source->text.data;
    size_t end = (size_t)body.offset + body.length, start = body.offset + strcspn(text + body.offset, "\r\n");
    start += 1 + (text[start] == '\r' && text[start + 1] == '\n');
    while (end > start && strchr(" \t\r\n", text[end - 1]))
        end--;
    return end > start ? (Span){body.source, start, end - start} : (Span){0};
}

static void add_inactive(Watch *watch, const Map *inactive_before, bool is_thorough) {
    Arena *arena = watch->snapshot->arena;
    for (size_t i = 0; i < watch->branches.count; i++) {
        const Branch *branch = watch->branches.items[i];
        Span lines = branch->is_taken ? (Span){0} : whole_lines(branch->body);
        if (!lines.source) continue;
        Str key = str_format(arena, "%u %.*s", branch->number, STR_ARG(span_text(branch->condition)));
        if (!is_thorough && !map_get(inactive_before, key)) continue;
        PUSH(arena, watch->findings.inactive, lines);
        PUSH(arena, watch->findings.inactive_branches, key);
    }
}

static Span first_use_pass(Snapshot *snapshot) {
    const Outline *outline = outline_of(snapshot, snapshot->source);
    for (size_t i = 0; i < outline->words.count; i++)
        if (str_is_nocase(outline->words.items[i].token.text, "UsePass")) return outline->words.items[i].token.span;
    return (Span){snapshot->source};
}

// A fault in another file shows at the #include or the macro that leads there. A shader shows all its faults.
static Span place_in_source(Snapshot *snapshot, const Diagnostic *diagnostic) {
    if (diagnostic->span.source == snapshot->source) return diagnostic->span;
    for (size_t i = 0; i < diagnostic->notes.count; i++) {
        const DiagNote *note = &diagnostic->notes.items[i];
        if (note->span.source == snapshot->source) return note->span;
    }
    return snapshot->host == snapshot->source ? first_use_pass(snapshot) : (Span){0};
}

static void add_finding(Watch *watch, const Diagnostic *diagnostic) {
    Snapshot *snapshot = watch->snapshot;
    Finding finding = {place_in_source(snapshot, diagnostic), diagnostic, diag_severity(diagnostic->code)};
    const Source *elsewhere = diagnostic->span.source == snapshot->source ? NULL : diagnostic->span.source;
    if (!finding.span.source || (elsewhere && finding.severity == SEVERITY_WARNING)) return;
    Text message = {.arena = snapshot->arena};
    if (elsewhere) {
        Str file = path_name(elsewhere->path);
        text_printf(&message, "%.*s:%u: ", STR_ARG(file), span_position(diagnostic->span).line);
    }
    text_append(&message, diagnostic->message);
    for (size_t i = 0; i < diagnostic->keywords.count; i++)
        text_printf(&message, "%s%.*s%s", i ? " " : " (with keywords ", STR_ARG(diagnostic->keywords.items[i]),
                    i + 1 == diagnostic->keywords.count ? ")" : "");
    if (!source_stands_alone(snapshot->host) &&
        (diagnostic->code == DIAG_UNDECLARED || diagnostic->code == DIAG_UNKNOWN_TYPE)) {
        finding.severity = SEVERITY_WARNING;
        text_append(&message, STR(" (no shader includes this file, so it is checked alone)"));
    }
    finding.message = text_str(&message);
    PUSH(snapshot->arena, watch->findings.list, finding);
}

static void add_named_shaders(Snapshot *snapshot, Findings *findings) {
    const Shader *shader = snapshot_shader(snapshot, snapshot->host);
    if (!shader) return;
    findings->named_shaders = snapshot_used_shaders(snapshot, snapshot->host);
    if (shader->fallback.length)
        sources_add(snapshot->arena, &findings->named_shaders,
                    project_find_shader(snapshot->compiler->project, shader->fallback));
    for (size_t i = 0; i < findings->named_shaders.count; i++)
        sources_add(snapshot->arena, &findings->dependencies, findings->named_shaders.items[i]);
}

Findings language_check(Snapshot *snapshot, const Map *inactive_before, bool is_thorough) {
    Arena *arena = snapshot->arena;
    Watch watch = {snapshot};
    if (snapshot->source->built_in) return watch.findings;
    Diags diags = {.arena = arena};
    PreprocessWatcher watcher = {note_branch, note_include, .data = &watch};
    sources_add(arena, &watch.findings.dependencies, snapshot->host);
    if (source_stands_alone(snapshot->host)) {
        ShaderCompiler compiler = *snapshot->compiler;
        compiler.watcher = &watcher;
        check_file(&compiler, arena_create(arena), snapshot->host, is_thorough ? VARIANTS_COVER : VARIANTS_DEFAULT,
                   &diags);
    } else {
        const View *view = view_create(snapshot, arena, programs_in(snapshot, snapshot->source).items, NULL, &diags);
        for (size_t i = 0; i < view->inclusions.count; i++)
            note_include(&watch, view->inclusions.items[i].name, view->inclusions.items[i].source);
    }
    for (size_t i = 0; i < diags.list.count; i++)
        add_finding(&watch, diags.list.items[i]);
    add_inactive(&watch, inactive_before, is_thorough);
    add_named_shaders(snapshot, &watch.findings);
    findings_add_fixes(snapshot, &watch.findings);
    return watch.findings;
}
