// Renames a thing with the names that Unity derives from it, or says why that would break the shader.
#include "base/path.h"
#include "hlsl/check.h"
#include "language/language.h"
#include "language/sites.h"
#include "shaderlab/surface.h"

typedef struct Subject {
    Meaning meaning;
    const View *view; // NULL in ShaderLab
    Span old;
    Str refusal;
} Subject;

static const Companion of_textures[] = {
    {"", {"_ST", 3}},
    {"", {"_TexelSize", 10}},
    {"", {"_HDR", 4}},
    {"sampler"},
    {"sampler_"},
    {"uv", .kind = COMPANION_MEMBER},
    {"uv2", .kind = COMPANION_MEMBER},
    {"uv3", .kind = COMPANION_MEMBER},
    {"uv4", .kind = COMPANION_MEMBER},
};

static bool is_texture(const Meaning *meaning) {
    if (meaning->property) return meaning->property->type >= PROPERTY_2D;
    return meaning->variable && meaning->variable->kind == VARIABLE_UNIFORM &&
           type_is_object(meaning->type, OBJECT_SAMPLER | OBJECT_TEXTURE);
}

// `[Toggle] _Rim` sets the keyword _RIM_ON, and `[KeywordEnum(Soft, Hard)] _Rim` _RIM_SOFT or _RIM_HARD.
static void add_keywords(Arena *arena, const PropertyAttribute *attribute, Companions *companions) {
    Str options = str_trim(attribute->arguments);
    if (!options.length && (str_is(attribute->name, "Toggle") || str_is(attribute->name, "MaterialToggle")))
        options = STR("ON");
    else if (!options.length && str_is(attribute->name, "ToggleOff"))
        options = STR("OFF");
    else if (!str_is(attribute->name, "KeywordEnum"))
        return;
    while (options.length) {
        Str option = str_trim(str_take_part(&options, ','));
        Str suffix = str_format(arena, "_%.*s", STR_ARG(option));
        for (char *space = (char *)suffix.data; (space = strchr(space, ' '));)
            *space = '_';
        PUSH(arena, *companions, (Companion){"", suffix, COMPANION_KEYWORD});
    }
}

static Companions companions_of(Snapshot *snapshot, const Meaning *meaning) {
    Companions companions = {0};
    for (size_t i = 0; is_texture(meaning) && i < COUNT_OF(of_textures); i++)
        if (!snapshot_property(snapshot, companion_name(snapshot->arena, &of_textures[i], meaning->name)))
            PUSH(snapshot->arena, companions, of_textures[i]);
    for (size_t i = 0; meaning->property && i < meaning->property->attributes.count; i++)
        add_keywords(snapshot->arena, &meaning->property->attributes.items[i], &companions);
    return companions;
}

// Renaming `_MainTex_ST` alone would part it from its texture.
static void turn_to_texture(Snapshot *snapshot, Subject *subject) {
    const Meaning *meaning = &subject->meaning;
    if (meaning->property || !meaning->variable) return;
    for (const Companion *form = of_textures; form < of_textures + COUNT_OF(of_textures); form++) {
        size_t start = strlen(form->prefix), affixes = start + form->suffix.length;
        VariableKind kind = form->kind == COMPANION_MEMBER ? VARIABLE_MEMBER : VARIABLE_UNIFORM;
        if (meaning->variable->kind != kind || meaning->name.length <= affixes) continue;
        Str stem = str_slice(meaning->name, start, meaning->name.length - form->suffix.length);
        const Property *texture = snapshot_property(snapshot, stem);
        if (!texture || texture->type < PROPERTY_2D ||
            !str_equal(companion_name(snapshot->arena, form, stem), meaning->name))
            continue;
        subject->old = (Span){meaning->at.source, meaning->at.offset + start, stem.length};
        subject->meaning = meaning_of_property(texture);
        subject->meaning.at = texture->span;
        return;
    }
}

static Str refuse_read_only(Snapshot *snapshot, Str name, const Source *source) {
    Str file = path_name(source->path);
    return str_format(snapshot->arena, "'%.*s' cannot be renamed: %.*s names it, and that file is not yours to change",
                      STR_ARG(name), STR_ARG(file));
}

// Under another name it would still compile, and be zero.
static bool is_filled_by_name(const Subject *subject) {
    const Meaning *meaning = &subject->meaning;
    if (meaning->kind != MEANS_MEMBER || !subject->view->pass->pragmas->surface || !surface_provides(meaning->name))
        return false;
    const HlslUnit *unit = subject->view->unit;
    const Symbol *input = hlsl_global_symbol(unit, hlsl_symbols_named(unit, STR("Input")), SYMBOL_TYPE);
    return input && input->type->kind == TYPE_STRUCT &&
           struct_member_named(input->type, meaning->name) == meaning->variable;
}

static Subject subject_at(Snapshot *snapshot, size_t offset) {
    Spot spot = spot_at(snapshot, offset);
    Subject subject = {.old = spot.word};
    subject.meaning = meaning_at(snapshot, &spot, &subject.view);
    const Meaning *meaning = &subject.meaning;
    if (!meaning_has_sites(meaning)) {
        subject.refusal = STR("there is no name of the shader's own here");
    } else if (snapshot_is_read_only(snapshot, meaning->declared.source) &&
               str_equal(span_text(meaning->declared), meaning->name)) {
        subject.refusal = refuse_read_only(snapshot, meaning->name, meaning->declared.source);
    } else if (!str_equal(span_text(spot.word), meaning->name)) {
        subject.refusal = str_format(snapshot->arena, "this stands for '%.*s'; rename that", STR_ARG(meaning->name));
    } else if (is_filled_by_name(&subject)) {
        subject.refusal = STR("Unity fills this member in because of its name");
    } else {
        turn_to_texture(snapshot, &subject);
        if (meaning->kind != MEANS_KEYWORD && !str_equal(span_text(meaning->declared), meaning->name))
            subject.refusal = STR("a macro pastes this name together, so it cannot be renamed");
    }
    return subject;
}

Renaming language_prepare_rename(Snapshot *snapshot, size_t offset) {
    Subject subject = subject_at(snapshot, offset);
    return (Renaming){subject.refusal, subject.old};
}

static bool is_usable_name(Arena *arena, Str name) {
    if (!name.length || !starts_name(name.data[0]) || !has_only_name_letters(name) || numeric_type_named(name))
        return false;
    HlslUnit empty = {.arena = arena};
    scope_add_built_ins(&empty);
    const Name *known = scope_name(&empty, name);
    return !known->is_reserved && !known->object;
}

// Whether code in `within` has the name other than as a member.
static bool code_spells(Snapshot *snapshot, Span within, Str name) {
    const Outline *outline = outline_of(snapshot, within.source);
    for (size_t i = 0; i < outline->blocks.count; i++) {
        const Lexeme *first = outline->blocks.items[i].lexemes.items;
        for (const Lexeme *at = first; at->kind != TOKEN_END; at++)
            if (span_holds(within, lexeme_span(within.source, at)) && str_equal(lexeme_text(within.source, at), name) &&
                (at == first || at[-1].kind != '.'))
                return true;
    }
    return false;
}

static bool has_sibling_member(const Subject *subject, Str name) {
    const HlslIndex *index = subject->view->unit->index;
    for (size_t i = 0; i < index->mentions.count; i++) {
        const Symbol *symbol = index->mentions.items[i].declares ? index->mentions.items[i].symbol : NULL;
        const Type *type =
            symbol && symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_STRUCT ? symbol->type : NULL;
        if (type && struct_member_named(type, subject->meaning.name) == subject->meaning.variable &&
            struct_member_named(type, name))
            return true;
    }
    return false;
}

static bool is_taken(Snapshot *snapshot, const Subject *subject, const Sites *sites, Str name) {
    if (subject->view && map_get(&subject->view->macros, name)) return true;
    if (subject->view && subject->meaning.kind == MEANS_MEMBER) return has_sibling_member(subject, name);
    Span scope = subject->view ? meaning_scope(subject->view, &subject->meaning) : (Span){0};
    Meaning other = subject->view ? meaning_of_name(subject->view, name) : (Meaning){0};
    if (scope.source)
        return code_spells(snapshot, scope, name) || (other.variable && meaning_scope(subject->view, &other).source);
    if (other.kind || snapshot_property(snapshot, name)) return true;
    for (size_t i = 0; i < sites->count; i++) {
        const Source *source = sites->items[i].span.source;
        bool is_another_file = !i || source != sites->items[i - 1].span.source;
        if (is_another_file && code_spells(snapshot, (Span){source, 0, source->text.length}, name)) return true;
    }
    return false;
}

// `#pragma surface` names LightingToon as Toon.
static Str new_spelling(Arena *arena, const Subject *subject, const Site *site, Str name) {
    if (site->companion) return companion_name(arena, site->companion, name);
    if (site->span.length == subject->meaning.name.length) return name;
    return str_starts_with(name, "Lighting") ? str_slice(name, strlen("Lighting"), name.length) : STR("");
}

Renaming language_rename(Snapshot *snapshot, size_t offset, Str name) {
    Arena *arena = snapshot->arena;
    Subject subject = subject_at(snapshot, offset);
    Renaming renaming = {subject.refusal, subject.old};
    if (subject.refusal.length || str_equal(name, subject.meaning.name)) return renaming;
    if (!is_usable_name(arena, name)) return (Renaming){str_format(arena, "'%.*s' cannot be a name", STR_ARG(name))};
    Companions companions = companions_of(snapshot, &subject.meaning);
    Sites sites = sites_find(snapshot, &subject.meaning, &companions, SITES_EVERYWHERE);
    for (size_t i = 0; i < sites.count; i++) {
        const Site *site = &sites.items[i];
        if (snapshot_is_read_only(snapshot, site->span.source))
            return (Renaming){refuse_read_only(snapshot, span_text(site->span), site->span.source)};
        Str text = new_spelling(arena, &subject, site, name);
        if (!text.length) return (Renaming){STR("the name of a lighting model's function must start with 'Lighting'")};
        PUSH(arena, renaming.edits, (Edit){site->span, text});
    }
    if (is_taken(snapshot, &subject, &sites, name))
        return (Renaming){str_format(arena, "'%.*s' is in use already", STR_ARG(name))};
    return renaming;
}
