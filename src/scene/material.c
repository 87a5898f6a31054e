#include "scene/material.h"

const Setting *sheet_find(const Sheet *sheet, Str name) {
    return map_get(&sheet->by_name, name);
}

static Setting *find_or_add(Arena *arena, Sheet *sheet, Str name) {
    Setting *setting = map_get(&sheet->by_name, name);
    if (setting) return setting;
    setting = NEW(arena, Setting);
    *setting = (Setting){.name = str_copy(arena, name), .texture = DEFAULT_TEXTURE_USE};
    map_set(arena, &sheet->by_name, setting->name, setting);
    PUSH(arena, sheet->settings, setting);
    return setting;
}

void sheet_inherit(Arena *arena, Sheet *sheet, const Sheet *base, Str name) {
    const Setting *inherited = sheet_find(base, name);
    if (inherited) find_or_add(arena, sheet, name)->property = inherited->property;
}

bool property_is_texture(const Property *property) {
    return property->type >= PROPERTY_2D;
}

TextureShape property_shape(const Property *property) {
    switch (property->type) {
    case PROPERTY_3D: return SHAPE_3D;
    case PROPERTY_CUBE: return SHAPE_CUBE;
    case PROPERTY_2D_ARRAY: return SHAPE_2D_ARRAY;
    case PROPERTY_CUBE_ARRAY: return SHAPE_CUBE_ARRAY;
    default: return SHAPE_2D;
    }
}

// Unity finds a drawer's class by any of four spellings.
const PropertyAttribute *property_drawer(const Property *property, const char *wanted) {
    for (size_t i = 0; property && i < property->attributes.count; i++) {
        Str name = property->attributes.items[i].name;
        if (str_starts_with(name, "Material")) name = str_slice(name, strlen("Material"), name.length);
        if (str_ends_with_nocase(name, "Drawer")) name.length -= strlen("Drawer");
        if (str_is_nocase(name, wanted)) return &property->attributes.items[i];
    }
    return NULL;
}

// An HDR colour is kept linear, so it is passed on as it is.
bool property_is_gamma(const Property *property) {
    return property_drawer(property, "Gamma") ||
           (property->type == PROPERTY_COLOR && !property_drawer(property, "HDR"));
}

static void report_mismatch(const Property *property, Span span, Diags *diags) {
    static const char *const wanted[] = {
        [PROPERTY_FLOAT] = "one number",
        [PROPERTY_INTEGER] = "one number",
        [PROPERTY_RANGE] = "one number",
        [PROPERTY_COLOR] = "a colour: 3 or 4 numbers, or #rrggbb",
        [PROPERTY_VECTOR] = "2 to 4 numbers",
        [PROPERTY_2D] = "a 2D texture",
        [PROPERTY_3D] = "a 3D texture",
        [PROPERTY_CUBE] = "a cubemap",
        [PROPERTY_2D_ARRAY] = "a texture array",
        [PROPERTY_CUBE_ARRAY] = "a cubemap array",
        [PROPERTY_ANY] = "a texture",
    };
    Diagnostic *diagnostic = diag_report(diags, DIAG_BAD_VALUE, span, "the property '%.*s' takes %s",
                                         STR_ARG(property->name), wanted[property->type]);
    diag_note(diags, diagnostic, property->span, "it is declared here");
}

static bool takes_numbers(const Property *property, size_t count) {
    if (property->type == PROPERTY_COLOR) return count == 3 || count == 4;
    if (property->type == PROPERTY_VECTOR) return count >= 2 && count <= 4;
    return !property_is_texture(property) && count == 1;
}

static void store_numbers(Arena *arena, Setting *setting, Numbers numbers) {
    RESERVE(arena, setting->numbers, numbers.count);
    memcpy(setting->numbers.items, numbers.items, numbers.count * sizeof(float));
    setting->numbers.count = numbers.count;
    setting->row_length = numbers.row_length;
}

void sheet_set_numbers(Arena *arena, Sheet *sheet, Str name, Numbers numbers, Span span, Diags *diags) {
    Setting *setting = find_or_add(arena, sheet, name);
    if (setting->property && !takes_numbers(setting->property, numbers.count)) {
        report_mismatch(setting->property, span, diags);
        return;
    }
    store_numbers(arena, setting, numbers);
    if (setting->property && setting->property->type == PROPERTY_COLOR && numbers.count == 3)
        PUSH(arena, setting->numbers, 1);
    setting->texture = DEFAULT_TEXTURE_USE;
    setting->span = span;
    setting->is_saved = setting->is_keyed = false;
}

bool property_takes_texture(const Property *property, const Texture *texture) {
    return property_is_texture(property) &&
           (!texture || property->type == PROPERTY_ANY || property_shape(property) == texture->import.shape);
}

void sheet_set_texture(Arena *arena, Sheet *sheet, Str name, const TextureUse *use, Span span, Diags *diags) {
    Setting *setting = find_or_add(arena, sheet, name);
    if (setting->property && !property_takes_texture(setting->property, use->texture)) {
        report_mismatch(setting->property, span, diags);
        return;
    }
    setting->numbers.count = 0;
    setting->texture = *use;
    setting->span = span;
    setting->is_saved = setting->is_keyed = false;
}

Material *material_create(Arena *arena, Str name, const Shader *shader) {
    Material *material = NEW(arena, Material);
    *material = (Material){.name = str_copy(arena, name), .shader = shader, .queue = QUEUE_FROM_SHADER};
    for (size_t i = 0; shader && i < shader->properties.count; i++) {
        const Property *property = &shader->properties.items[i];
        Setting *setting = find_or_add(arena, &material->properties, property->name);
        if (setting->property) continue;
        setting->property = property;
        size_t count = property->type == PROPERTY_COLOR || property->type == PROPERTY_VECTOR ? 4 : 1;
        if (!property_is_texture(property)) store_numbers(arena, setting, (Numbers){property->value, count});
    }
    return material;
}

void material_mark_as_saved(Material *material) {
    material->is_saved = true;
    for (size_t i = 0; i < material->properties.settings.count; i++)
        material->properties.settings.items[i]->is_saved = true;
}

const Tag *material_tag(const Material *material, const SubShader *subshader, const char *name) {
    const Tag *own = tags_find(&material->tags, name);
    return own && own->value.length ? own : tags_find(&subshader->tags, name);
}

bool material_draws_pass(const Material *material, const Pass *pass) {
    for (size_t i = 0; i < material->disabled_passes.count; i++) {
        const Tag *mode = tags_find(&pass->tags, "LightMode");
        if (str_equal_nocase(material->disabled_passes.items[i], mode ? mode->value : STR("Always"))) return false;
    }
    return true;
}

static size_t keyword_index(StrList keywords, Str keyword) {
    size_t index = 0;
    while (index < keywords.count && !str_equal(keywords.items[index], keyword))
        index++;
    return index;
}

bool keywords_have(StrList keywords, Str keyword) {
    return keyword_index(keywords, keyword) < keywords.count;
}

StrList keywords_copy(Arena *arena, StrList keywords) {
    return (StrList){arena_copy(arena, keywords.items, keywords.count, sizeof(Str)), keywords.count, keywords.count};
}

void keywords_set(Arena *arena, StrList *keywords, Str keyword, bool enabled) {
    size_t index = keyword_index(*keywords, keyword);
    if (enabled && index == keywords->count) PUSH(arena, *keywords, str_copy(arena, keyword));
    if (!enabled && index < keywords->count) keywords->items[index] = keywords->items[--keywords->count];
}

static Str derived_keyword(Arena *arena, const Setting *setting, Str ending) {
    Str keyword = str_upper(arena, str_format(arena, "%s_%.*s", setting->name.data, STR_ARG(ending)));
    for (char *space = (char *)keyword.data; (space = strchr(space, ' '));)
        *space = '_';
    return keyword;
}

static Str toggle_keyword(Arena *arena, const Setting *setting, bool is_on) {
    const PropertyAttribute *toggle = property_drawer(setting->property, is_on ? "Toggle" : "ToggleOff");
    if (!toggle) return STR("");
    Str given = str_trim(toggle->arguments);
    return given.length ? given : derived_keyword(arena, setting, is_on ? STR("ON") : STR("OFF"));
}

// None where one of the enum's keywords was enabled by name.
static Str enum_keyword(Arena *arena, const Setting *setting, StrList enabled_by_name) {
    const PropertyAttribute *drawer = property_drawer(setting->property, "KeywordEnum");
    Str chosen = {0}, options = drawer ? drawer->arguments : (Str){0};
    for (size_t index = 0; options.length; index++) {
        Str keyword = derived_keyword(arena, setting, str_trim(str_take_part(&options, ',')));
        if (keywords_have(enabled_by_name, keyword)) return (Str){0};
        if (setting->numbers.items[0] >= (float)index) chosen = keyword;
    }
    return chosen;
}

static void drop_keywords_of(Arena *arena, const Setting *setting, StrList *keywords) {
    if (!setting->property || !setting->property->attributes.count) return;
    keywords_set(arena, keywords, toggle_keyword(arena, setting, true), false);
    keywords_set(arena, keywords, toggle_keyword(arena, setting, false), false);
    const PropertyAttribute *drawer = property_drawer(setting->property, "KeywordEnum");
    for (Str options = drawer ? drawer->arguments : (Str){0}; options.length;)
        keywords_set(arena, keywords, derived_keyword(arena, setting, str_trim(str_take_part(&options, ','))), false);
}

StrList material_keywords(Arena *arena, const Material *material, StrList global_keywords) {
    StrList keywords = keywords_copy(arena, material->keywords);
    for (size_t i = 0; material->is_saved && i < material->properties.settings.count; i++)
        if (!material->properties.settings.items[i]->is_saved)
            drop_keywords_of(arena, material->properties.settings.items[i], &keywords);
    for (size_t i = 0; i < global_keywords.count; i++)
        PUSH(arena, keywords, global_keywords.items[i]);
    StrList enabled_by_name = keywords;
    for (size_t i = 0; i < material->properties.settings.count; i++) {
        const Setting *setting = material->properties.settings.items[i];
        if (setting->numbers.count != 1 || setting->is_saved) continue;
        Str keyword = toggle_keyword(arena, setting, setting->numbers.items[0] != 0);
        if (!keyword.length) keyword = enum_keyword(arena, setting, enabled_by_name);
        if (keyword.length) PUSH(arena, keywords, keyword);
    }
    return keywords;
}
