// Lists the programs of a file, and runs the compiler over one of them with a watcher that notes what it meets.
#include "language/view.h"

#include "hlsl/glsl.h"
#include "shaderlab/check.h"
#include "shaderlab/surface.h"
#include "shaderlab/target.h"
#include "shaderlab/upgrade.h"

static Pass with_pragmas(Snapshot *snapshot, const ShaderCompiler *compiler, Pass pass) {
    Arena *arena = snapshot->arena;
    program_lex(arena, &snapshot->lexed, &pass.program);
    pass.pragmas = program_read_pragmas(compiler, arena, &pass.program, &(Diags){arena, .is_unheard = true});
    if (!pass.pragmas->surface) return pass;
    pass.program = surface_user_program(arena, &pass.program, pass.pragmas);
    pass.tags = (TagList){0};
    PUSH(arena, pass.tags, (Tag){STR("LightMode"), STR("ForwardBase")});
    return pass;
}

Pass program_of_block(Snapshot *snapshot, const CodeBlock *block) {
    Pass pass = {.program = {.language = block->language, .keyword = block->keyword}};
    PUSH(snapshot->arena, pass.program.pieces, block->code);
    return with_pragmas(snapshot, snapshot->compiler, pass);
}

// Those past the limit of steps are left out, as they are by the check, which says so.
static void add_programs(Snapshot *snapshot, const Shader *shader, PassList *programs) {
    size_t steps = 0;
    ShaderCompiler counting = compiler_counting(snapshot->compiler, &steps);
    for (size_t i = 0; i < shader->subshaders.count; i++) {
        const PassList *passes = &shader->subshaders.items[i].passes;
        for (size_t k = 0; k < passes->count && !compiler_is_spent(&counting); k++) {
            const Pass *pass = &passes->items[k];
            if (pass->program.pieces.count)
                PUSH(snapshot->arena, *programs, pass->pragmas ? *pass : with_pragmas(snapshot, &counting, *pass));
        }
    }
}

PassList programs_in(Snapshot *snapshot, const Source *source) {
    Arena *arena = snapshot->arena;
    PassList programs = {0};
    const Shader *shader = snapshot_shader(snapshot, source);
    if (shader) add_programs(snapshot, shader, &programs);
    if (shader) return programs;
    if (is_checkable(source->path))
        add_programs(snapshot, checkable_load(snapshot->compiler, arena, source, &(Diags){arena, .is_unheard = true}),
                     &programs);
    if (!programs.count) PUSH(arena, programs, program_of_block(snapshot, outline_of(snapshot, source)->blocks.items));
    return programs;
}

void add_with_used_shaders(Snapshot *snapshot, SourceList *shaders, const Source *host) {
    size_t first = shaders->count;
    sources_add(snapshot->arena, shaders, host);
    for (size_t i = first; i < shaders->count; i++) {
        SourceList used = snapshot_used_shaders(snapshot, shaders->items[i]);
        for (size_t k = 0; k < used.count; k++)
            if (!used.items[k]->built_in) sources_add(snapshot->arena, shaders, used.items[k]);
    }
}

PassList programs_of(Snapshot *snapshot, const Source *host) {
    SourceList shaders = {0};
    add_with_used_shaders(snapshot, &shaders, host);
    PassList programs = {0};
    for (size_t i = 0; i < shaders.count; i++) {
        PassList own = programs_in(snapshot, shaders.items[i]);
        for (size_t k = 0; k < own.count; k++)
            PUSH(snapshot->arena, programs, own.items[k]);
    }
    return programs;
}

static void note_branch(void *data, const Branch *branch) {
    View *view = data;
    if (!span_holds(branch->body, view->place)) return;
    view->skips_place |= !branch->is_taken;
    // The directive's own line ends where the body starts.
    Str text = branch->body.source->text;
    size_t start = branch->body.offset;
    while (start && !is_line_end(text.data[start - 1]))
        start--;
    if (!branch->number) start = MIN(start, (size_t)branch->condition.offset);
    LexemeList lexemes = lex_bytes(view->arena, text, start, branch->body.offset);
    for (size_t i = 0; !branch->is_taken && i < lexemes.count; i++)
        PUSH(view->arena, view->deciding_names, lexeme_text(branch->body.source, &lexemes.items[i]));
}

static void note_include(void *data, Span name, const Source *included) {
    View *view = data;
    view->reaches_place |= included == view->place.source;
    PUSH(view->arena, view->inclusions, (Inclusion){name, included});
}

static void note_macro(void *data, Span name, const Macro *macro) {
    View *view = data;
    map_set(view->arena, &view->macros, lexeme_text(macro->source, macro->name), (void *)macro);
    PUSH(view->arena, view->macro_mentions, (MacroMention){name, macro});
}

typedef enum Depth { READ_DIRECTIVES, READ_ALL } Depth;

static View *run(View start, const uint32_t *choices, Depth depth, Diags *diags) {
    Arena *arena = start.arena;
    View *view = arena_copy(arena, &start, 1, sizeof start);
    const Pass *pass = view->pass;
    PreprocessWatcher watcher = {note_branch, note_include, depth == READ_ALL ? note_macro : NULL, view, view->place};
    PreprocessInput input = program_input(view->snapshot->compiler, arena, &pass->program, pass->pragmas);
    input.watcher = &watcher;
    input.directives_only = depth == READ_DIRECTIVES;
    StrList keywords = variant_from_choices(arena, pass->pragmas, choices).keywords;
    input.defines = target_defines(arena, pass->pragmas, &pass->tags, keywords);
    bool is_kernel = pass->pragmas->entries[IR_STAGE_COMPUTE].name.length;
    PUSH(arena, input.defines, target_stage_define(is_kernel ? IR_STAGE_COMPUTE : IR_STAGE_FRAGMENT));
    if (pass->program.language == LANGUAGE_GLSL) {
        PUSH(arena, input.defines, STR("VERTEX"));
        PUSH(arena, input.defines, STR("FRAGMENT"));
    }
    for (size_t i = 0; i < pass->program.pieces.count; i++)
        view->reaches_place |= span_holds(pass->program.pieces.items[i], view->place);
    view->tokens = preprocess(arena, &input, diags ? diags : &(Diags){arena, .is_unheard = true}).tokens;
    return view;
}

static void mention_global(View *view, Span span, Str name) {
    const Symbol *symbol =
        hlsl_global_symbol(view->unit, hlsl_symbols_named(view->unit, name), SYMBOL_FUNCTION | SYMBOL_VARIABLE);
    if (!symbol) return;
    Token token = {.kind = TOKEN_NAME, .text = name, .span = span};
    Mention mention = {arena_copy(view->arena, &token, 1, sizeof token)};
    if (symbol->kind == SYMBOL_FUNCTION)
        mention.function = symbol->function;
    else
        mention.variable = symbol->variable;
    PUSH(view->arena, view->unit->index->mentions, mention);
}

// As in `vertex vert`, `surface surf Toon` and `finalcolor:tint`.
static void mention_pragmas_names(View *view, const Pragma *pragma) {
    static const char *const naming[] = {"vertex", "hull", "domain", "geometry", "fragment", "kernel", "surface"};
    bool names_first = false, is_surface = str_is(pragma->words.items[0], "surface");
    for (size_t i = 0; i < COUNT_OF(naming); i++)
        names_first |= str_is(pragma->words.items[0], naming[i]);
    for (size_t i = 1; i < pragma->words.count; i++) {
        Str word = pragma->words.items[i], value = word;
        Str option = str_take_part(&value, ':');
        bool takes_name =
            value.length && !str_is(option, "alpha") && !str_is(option, "decal") && !str_is(option, "exclude_path");
        Str name = takes_name ? value : word;
        Span span = {pragma->span.source, name.data - pragma->span.source->text.data, name.length};
        if (is_surface && i == 2)
            mention_global(view, span, str_format(view->arena, "Lighting%.*s", STR_ARG(name)));
        else if (takes_name || (names_first && i == 1))
            mention_global(view, span, name);
    }
}

static void mention_patch_function(View *view, const Function *function) {
    const Attribute *attribute = attribute_named(&function->attributes, "patchconstantfunc");
    const Expr *name = attribute && attribute->arguments.count ? attribute->arguments.items[0] : NULL;
    if (name && name->kind == EXPR_STRING && name->span.length == name->text.length + 2)
        mention_global(view, (Span){name->span.source, name->span.offset + 1, name->text.length}, name->text);
}

static View *parse(View *view, Diags *diags) {
    Diags unheard = {view->arena, .is_unheard = true};
    if (!diags) diags = &unheard;
    bool is_glsl = view->pass->program.language == LANGUAGE_GLSL;
    if (is_glsl) glsl_tidy_tokens(&view->tokens);
    upgrade_tokens(view->arena, &view->tokens, diags);
    HlslUnit *unit = view->unit = hlsl_parse_indexed(view->arena, &view->tokens, is_glsl, diags);
    for (size_t i = 0, count = unit->index->mentions.count; i < count; i++) {
        Function *function =
            unit->index->mentions.items[i].declares ? (Function *)unit->index->mentions.items[i].function : NULL;
        if (!function) continue;
        mention_patch_function(view, function);
        // The parser passes over the bodies in Penumbra's headers.
        if (function->body_start && !function->body && function->span.source == view->snapshot->source)
            hlsl_check_body(unit, function, &unheard);
    }
    for (size_t i = 0; i < view->pass->pragmas->all.count; i++)
        mention_pragmas_names(view, &view->pass->pragmas->all.items[i]);
    return view;
}

View *view_create(Snapshot *snapshot, Arena *arena, const Pass *pass, const uint32_t *choices, Diags *diags) {
    return parse(run((View){snapshot, arena, pass}, choices, READ_ALL, diags), diags);
}

// What a run of the directives alone says of the view's place.
typedef enum Reach { PLACE_MISSED, PLACE_SKIPPED, PLACE_COMPILED } Reach;

// Where the place is skipped, `*wanted` is given the choices that the conditions around it name, unless it is NULL.
static Reach try_reaching(View start, const uint32_t *choices, const uint32_t **wanted) {
    Arena *arena = start.arena, *scratch = arena_create(arena);
    start.arena = scratch;
    const View *trial = run(start, choices, READ_DIRECTIVES, NULL);
    Reach reach = !trial->reaches_place ? PLACE_MISSED : trial->skips_place ? PLACE_SKIPPED : PLACE_COMPILED;
    StrList names = trial->deciding_names;
    if (wanted && reach == PLACE_SKIPPED)
        *wanted = variant_choose(arena, start.pass->pragmas, names.items, names.count).choices;
    arena_destroy(scratch);
    return reach;
}

bool programs_include(Snapshot *snapshot, const Source *host, const Source *source) {
    PassList programs = programs_of(snapshot, host);
    for (size_t i = 0; i < programs.count; i++)
        if (try_reaching((View){snapshot, snapshot->arena, &programs.items[i], {source}}, NULL, NULL) != PLACE_MISSED)
            return true;
    return false;
}

// An include file may be behind a keyword of its shader's, so each keyword is tried alone.
static View *view_with_some_keyword(View start) {
    enum { MOST_TRIED = 256 };
    const Pragmas *pragmas = start.pass->pragmas;
    uint32_t *choices = NEW_ARRAY(start.arena, uint32_t, pragmas->keyword_sets.count);
    for (size_t set = 0, tried = 0; set < pragmas->keyword_sets.count; choices[set++] = 0) {
        while (++choices[set] < keyword_set_variants(&pragmas->keyword_sets.items[set]) && tried++ < MOST_TRIED) {
            if (try_reaching(start, choices, NULL) != PLACE_MISSED) return run(start, choices, READ_ALL, NULL);
        }
    }
    return NULL;
}

View *view_at(Snapshot *snapshot, const Spot *spot) {
    Arena *arena = snapshot->arena;
    PassList programs = programs_of(snapshot, snapshot->host);
    View start = {snapshot, arena, .place = spot->word}, best = start;
    const uint32_t *best_choices = NULL;
    for (size_t i = 0; i < programs.count; i++) {
        start.pass = &programs.items[i];
        const uint32_t *choices = NULL;
        Reach reach = try_reaching(start, NULL, &choices);
        if (reach == PLACE_COMPILED) return parse(run(start, NULL, READ_ALL, NULL), NULL);
        if (reach == PLACE_MISSED || (best.pass && try_reaching(start, choices, NULL) == PLACE_SKIPPED)) continue;
        best = start;
        best_choices = choices;
    }
    View *view = best.pass ? run(best, best_choices, READ_ALL, NULL) : NULL;
    for (size_t i = 0; !view && snapshot->host != snapshot->source && i < programs.count; i++) {
        start.pass = &programs.items[i];
        view = view_with_some_keyword(start);
    }
    if (view) return parse(view, NULL);
    start.pass = PUSH(arena, programs, program_of_block(snapshot, spot->block));
    return parse(run(start, NULL, READ_ALL, NULL), NULL);
}

const Token *view_token_before(const View *view, Span place) {
    const Token *found = NULL;
    uint32_t found_offset = 0;
    for (const Token *token = view->tokens.items; token->kind != TOKEN_END; token++) {
        Span span = span_outside_macros(token->span);
        while (span.source != place.source && span.trail)
            span = span.trail->at;
        if (span.source != place.source || span.offset >= place.offset || span.offset < found_offset) continue;
        found = token;
        found_offset = span.offset;
    }
    return found;
}
