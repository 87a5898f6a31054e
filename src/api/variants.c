// Counts each pass's variants, pragma by pragma.
#include "penumbra/check.h"

#include "api/call.h"
#include "base/path.h"
#include "shaderlab/check.h"

typedef struct Counting {
    const char *path;
    pn_pass_variants_callback *on_pass;
    void *user_data;
} Counting;

static const char *pragma_text(Arena *arena, const Pragma *pragma) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < pragma->words.count; i++)
        text_printf(&text, "%s%.*s", i ? " " : "", STR_ARG(pragma->words.items[i]));
    return text_str(&text).data;
}

// A shortcut stands for several sets in a row. Moves `*next` past those of one pragma.
static pn_keyword_pragma describe_pragma(Arena *arena, const Pragmas *pragmas, size_t *next) {
    const KeywordSet *first = &pragmas->keyword_sets.items[*next];
    Span written = first->pragma->span, place = written.source->origin.source ? written.source->origin : written;
    pn_keyword_pragma pragma = {pragma_text(arena, first->pragma), place.source->path.data, span_position(place).line,
                                .factor = 1, .is_feature = first->kind == KEYWORDS_SHADER_FEATURE};
    LIST(const char *) keywords = {0};
    Map listed = {0};
    for (; *next < pragmas->keyword_sets.count; ++*next) {
        KeywordSet *set = &pragmas->keyword_sets.items[*next];
        if (set->pragma != first->pragma) break;
        pragma.factor *= (double)keyword_set_variants(set);
        for (const StrList *choice = set->choices.items; choice < set->choices.items + set->choices.count; choice++) {
            for (size_t k = 0; k < choice->count; k++) {
                if (!map_get(&listed, choice->items[k])) PUSH(arena, keywords, str_copy(arena, choice->items[k]).data);
                map_set(arena, &listed, choice->items[k], set);
            }
        }
    }
    pragma.keywords = keywords.items;
    pragma.keyword_count = keywords.count;
    return pragma;
}

static pn_pass_variants describe_pass(Arena *arena, const Pass *pass) {
    LIST(pn_keyword_pragma) pragmas = {0};
    for (size_t next = 0; next < pass->pragmas->keyword_sets.count;)
        PUSH(arena, pragmas, describe_pragma(arena, pass->pragmas, &next));
    const Tag *light_mode = tags_find(&pass->tags, "LightMode");
    return (pn_pass_variants){.name = str_copy(arena, pass->name).data,
                              .light_mode = light_mode ? str_copy(arena, light_mode->value).data : "",
                              .count = variant_count(pass->pragmas),
                              .pragmas = pragmas.items,
                              .pragma_count = pragmas.count};
}

static void count_variants(Call *call, void *arguments) {
    const Counting *counting = arguments;
    Str path = path_join(call->arena, STR(""), str_from(counting->path));
    if (!call_require(call, counting->on_pass, "the callback is NULL") ||
        !call_require(call, is_checkable(path), "variants are counted in a .shader or a .compute file"))
        return;
    call->input = path.data;
    admit_input(call, path);
    const Source *source = checkable_read(call->context->files, path, &call->diags);
    if (!source) return;
    Project *project = project_open(call->arena, call->context->files, path, &call->context->project_options);
    const Shader *shader =
        checkable_load(shader_compiler_create(call->arena, project), call->arena, source, &call->diags);
    for (uint32_t i = 0; i < shader->subshaders.count; i++) {
        const PassList *passes = &shader->subshaders.items[i].passes;
        for (uint32_t k = 0; k < passes->count; k++) {
            if (!pass_is_compiled(&passes->items[k])) continue;
            pn_pass_variants pass = describe_pass(call->arena, &passes->items[k]);
            pass.subshader = i;
            pass.pass = k;
            counting->on_pass(&pass, counting->user_data);
        }
    }
}

pn_status pn_count_variants(pn_context *context, const char *path, pn_pass_variants_callback *on_pass,
                            void *user_data) {
    return call_run(context, count_variants, &(Counting){path, on_pass, user_data});
}
