// The values of materials, of renderers' property blocks and of the scene's globals.
#include "scripts/run.h"

#include "scene/color.h"

static void adopt_setting(Arena *arena, Sheet *sheet, Setting *setting) {
    map_set(arena, &sheet->by_name, setting->name, setting);
    PUSH(arena, sheet->settings, setting);
}

static Setting *copy_setting(Arena *arena, const Setting *setting) {
    Setting *copy = arena_copy(arena, setting, 1, sizeof *setting);
    copy->numbers.items = arena_copy(arena, setting->numbers.items, setting->numbers.count, sizeof(float));
    copy->numbers.room = setting->numbers.count;
    copy->is_keyed = false;
    return copy;
}

Sheet sheet_clone(Arena *arena, const Sheet *sheet) {
    Sheet clone = {0};
    for (size_t i = 0; i < sheet->settings.count; i++) {
        Setting *setting = sheet->settings.items[i];
        adopt_setting(arena, &clone, setting->is_keyed ? setting : copy_setting(arena, setting));
    }
    return clone;
}

Material material_clone(Arena *arena, const Material *material) {
    Material clone = *material;
    clone.properties = sheet_clone(arena, &material->properties);
    clone.keywords = keywords_copy(arena, material->keywords);
    // A list without room is copied when it grows.
    clone.tags.room = clone.disabled_passes.room = 0;
    return clone;
}

// A script that sets a Toggle's number sets no keyword, so those that the numbers stand for now are made its own.
static Material *settle(Run *run, Thing *thing) {
    if (thing->is_own) return thing->material;
    thing->is_own = true;
    thing->material->keywords = material_keywords(run->scene->arena, thing->material, (StrList){0});
    material_mark_as_saved(thing->material);
    return thing->material;
}

static Sheet *block_of(Run *run, Thing *thing) {
    Object *shared = &thing->renderer->shared;
    if (thing->is_own) return shared->properties;
    thing->is_own = true;
    Sheet *block = *PUSH(run->arena, run->blocks, NEW(run->scene->arena, Sheet));
    if (shared->properties) *block = sheet_clone(run->scene->arena, shared->properties);
    shared->properties = block;
    renderer_update(run, thing);
    return block;
}

static Sheet *sheet_of(Run *run, Thing *owner) {
    return owner->kind == THING_MATERIAL   ? &settle(run, owner)->properties
           : owner->kind == THING_RENDERER ? block_of(run, owner)
                                           : &run->scene->globals;
}

// One that this sheet alone has.
static Setting *setting_to_change(Run *run, Sheet *sheet, Str name) {
    Arena *arena = run->scene->arena;
    Setting *setting = map_get(&sheet->by_name, name);
    if (setting && !setting->is_keyed) return setting;
    run_afford(run, 2 * sizeof *setting + name.length);
    Setting *own = copy_setting(arena, setting ? setting : &(Setting){str_copy(arena, name), .texture.tiling = {1, 1}});
    own->is_saved = true;
    if (!setting) adopt_setting(arena, sheet, own);
    for (size_t i = 0; setting && i < sheet->settings.count; i++)
        if (sheet->settings.items[i] == setting) sheet->settings.items[i] = own;
    map_set(arena, &sheet->by_name, own->name, own);
    return own;
}

static bool is_declared(const Thing *owner, const Setting *setting) {
    if (owner->kind != THING_RENDERER) return setting->property;
    ThingList materials = owner->renderer->materials;
    const Shader *shader = materials.count && materials.items[0] ? materials.items[0]->material->shader : NULL;
    return shader && shader_find_property(shader, setting->name);
}

// As in Unity, a value of the wrong kind for its property changes nothing.
void command_set_numbers(Run *run, Message *in, Text *out) {
    (void)out;
    enum { PLAIN, COLOR, BUFFER, MEANING_COUNT };
    Thing *owner = take_any(run, in);
    Str name = take_name(run, in);
    uint32_t meaning = take_choice(in, MEANING_COUNT);
    Str block = take_block(in);
    size_t count = block.length / sizeof(float);
    if (in->is_bad || !count) return;
    Setting *setting = setting_to_change(run, sheet_of(run, owner), name);
    if (setting->property && count != setting->numbers.count &&
        !(count == 4 && setting->property->type == PROPERTY_VECTOR))
        return;
    if (count > setting->numbers.room && !run_afford(run, 2 * block.length)) return;
    RESERVE(run->scene->arena, setting->numbers, count);
    memcpy(setting->numbers.items, block.data, count * sizeof(float));
    setting->numbers.count = count;
    setting->row_length = meaning == BUFFER || count == 1 ? 0 : 4;
    setting->texture.texture = NULL;
    // A declared colour is converted when it is bound.
    if (meaning == COLOR && count == 4 && run->scene->is_linear && !is_declared(owner, setting))
        for (size_t i = 0; i < 3; i++)
            setting->numbers.items[i] = gamma_to_linear(setting->numbers.items[i]);
}

static void use_texture(Setting *setting, TextureUse use) {
    memcpy(use.tiling, setting->texture.tiling, sizeof use.tiling);
    memcpy(use.offset, setting->texture.offset, sizeof use.offset);
    setting->texture = use;
}

void command_set_texture(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *owner = take_any(run, in);
    Str name = take_name(run, in);
    Thing *texture = take_optional(run, in, THING_TEXTURE);
    if (in->is_bad) return;
    Setting *setting = setting_to_change(run, sheet_of(run, owner), name);
    TextureUse use = texture ? texture->texture : DEFAULT_TEXTURE_USE;
    if (setting->property && !property_takes_texture(setting->property, use.texture)) return;
    if (texture) texture->is_linked = true;
    setting->numbers.count = 0;
    use_texture(setting, use);
}

void command_set_tiling(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *owner = take_any(run, in);
    Str name = take_name(run, in);
    bool is_offset = take_number(in);
    float pair[2];
    take_into(in, pair, sizeof pair);
    if (in->is_bad) return;
    TextureUse *use = &setting_to_change(run, sheet_of(run, owner), name)->texture;
    memcpy(is_offset ? use->offset : use->tiling, pair, sizeof pair);
}

void command_get_setting(Run *run, Message *in, Text *out) {
    static const Setting none = {.texture.tiling = {1, 1}};
    Thing *owner = take_any(run, in);
    const Setting *found = sheet_find(sheet_of(run, owner), take_name(run, in)), *setting = found ? found : &none;
    put_number(out, found != NULL);
    put_number(out, setting->is_keyed);
    put_array(out, setting->numbers.items, setting->numbers.count, sizeof(float));
    put_bytes(out, setting->texture.tiling, sizeof setting->texture.tiling);
    put_bytes(out, setting->texture.offset, sizeof setting->texture.offset);
    put_number(out, thing_id(thing_of_texture(run, &setting->texture)));
}

static StrList *keywords_of(Run *run, Thing *owner) {
    return owner->kind == THING_MATERIAL ? &settle(run, owner)->keywords : &run->scene->keywords;
}

void command_set_keyword(Run *run, Message *in, Text *out) {
    (void)out;
    StrList *keywords = keywords_of(run, take_any(run, in));
    Str name = take_name(run, in);
    bool is_on = take_number(in);
    if (is_on && keywords->count >= MOST_LISTED) run_stop(run, "it enabled more keywords than the limit of 4096");
    if (!in->is_bad && run_afford(run, is_on && !keywords_have(*keywords, name) ? name.length : 0))
        keywords_set(run->scene->arena, keywords, name, is_on);
}

void command_get_keywords(Run *run, Message *in, Text *out) {
    const StrList *keywords = keywords_of(run, take_any(run, in));
    put_number(out, keywords->count);
    for (size_t i = 0; i < keywords->count; i++)
        put_block(out, keywords->items[i]);
}

void command_clear_block(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *thing = take_thing(run, in, THING_RENDERER);
    if (thing) *block_of(run, thing) = (Sheet){0};
}

// Values carry over wherever the shader has no property of another kind by their name.
static void rebuild(Run *run, Material *material, const Shader *shader, const Sheet *values) {
    Arena *arena = run->scene->arena;
    Sheet sheet = material_create(arena, STR(""), shader)->properties;
    run_afford(run, (sheet.settings.count + values->settings.count) * 2 * sizeof(Setting));
    for (size_t i = 0; i < values->settings.count; i++) {
        Setting *copy = copy_setting(arena, values->settings.items[i]), *own = map_get(&sheet.by_name, copy->name);
        copy->property = own ? own->property : NULL;
        if (!own)
            adopt_setting(arena, &sheet, copy);
        else if (own->numbers.count == copy->numbers.count &&
                 (own->numbers.count || property_takes_texture(own->property, copy->texture.texture)))
            *own = *copy;
    }
    material->shader = shader;
    material->properties = sheet;
    material_mark_as_saved(material);
}

void command_set_shader(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *thing = take_thing(run, in, THING_MATERIAL), *shader = take_optional(run, in, THING_SHADER);
    if (!thing) return;
    Material *material = settle(run, thing);
    material->queue = QUEUE_FROM_SHADER;
    rebuild(run, material, shader ? shader->shader : NULL, &material->properties);
}

void command_copy_material(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *to = take_thing(run, in, THING_MATERIAL), *from = take_thing(run, in, THING_MATERIAL);
    if (!to || !from) return;
    Material model = material_clone(run->scene->arena, settle(run, from)), *material = settle(run, to);
    material->keywords = model.keywords;
    material->queue = model.queue;
    rebuild(run, material, material->shader, &model.properties);
}

void command_set_tag(Run *run, Message *in, Text *out) {
    (void)out;
    Thing *thing = take_thing(run, in, THING_MATERIAL);
    Str name = take_name(run, in), value = take_name(run, in);
    if (!thing) return;
    Arena *arena = run->scene->arena;
    TagList old = thing->material->tags, tags = {0};
    if (!run_afford(run, 2 * (old.count + 1) * sizeof(Tag) + name.length + value.length)) return;
    PUSH(arena, tags, (Tag){str_copy(arena, name), str_copy(arena, value)});
    for (size_t i = 0; i < old.count; i++)
        if (!str_equal_nocase(old.items[i].name, name)) PUSH(arena, tags, old.items[i]);
    thing->material->tags = tags;
}

// What follows from the SubShader that is used: the queue, one tag, and the names of the passes.
void command_inspect_material(Run *run, Message *in, Text *out) {
    const Thing *thing = take_thing(run, in, THING_MATERIAL);
    Str tag_name = take_name(run, in);
    if (!thing) return;
    const Material *material = thing->material;
    const Technique *technique = techniques_choose(&run->pipeline->techniques, run->scratch,
                                                   (TechniqueKey){material->shader, run->scene->maximum_lod});
    const SubShader *subshader = technique->subshader;
    const Tag *tag = subshader ? material_tag(material, subshader, tag_name.data) : NULL;
    put_number(out, material->queue == QUEUE_FROM_SHADER ? technique->queue : material->queue);
    put_block(out, tag ? tag->value : STR(""));
    put_number(out, subshader ? subshader->passes.count : 0);
    for (size_t i = 0; subshader && i < subshader->passes.count; i++)
        put_block(out, subshader->passes.items[i].name);
}

static void follow_in_sheet(const Sheet *sheet, const Texture *old, const Thing *thing) {
    for (size_t i = 0; i < sheet->settings.count; i++)
        if (sheet->settings.items[i]->texture.texture == old) use_texture(sheet->settings.items[i], thing->texture);
}

void materials_follow_texture(Run *run, const Texture *old, const Thing *thing) {
    if (!thing->is_linked) return;
    follow_in_sheet(&run->scene->globals, old, thing);
    for (size_t i = 0; i < run->scene->materials.count; i++)
        follow_in_sheet(&run->scene->materials.items[i]->properties, old, thing);
    for (size_t i = 0; i < run->things.count; i++)
        if (run->things.items[i]->kind == THING_MATERIAL)
            follow_in_sheet(&run->things.items[i]->material->properties, old, thing);
    for (size_t i = 0; i < run->blocks.count; i++)
        follow_in_sheet(run->blocks.items[i], old, thing);
}
