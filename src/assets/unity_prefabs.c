// Each prefab is expanded once. An instance is a copy of that list of parts, which shares all fields that it leaves be.
#include "assets/unity_prefabs.h"

#include "assets/model_assets.h"
#include "assets/model_prefab.h"
#include "assets/unity_overrides.h"
#include "base/limits.h"

typedef struct KnownPrefab {
    const Expansion *expansion; // NULL if it is missing
    bool is_open;
} KnownPrefab;

typedef struct Expander {
    Assets *assets;
    Arena *scratch;
    Diags *diags;
    Map prefabs; // by GUID
    Overrider overrider;
    size_t part_count;
    int depth;
    bool has_failed;
} Expander;

// What is known of one of a file's prefab instances.
typedef struct Instance {
    const Expansion *prefab;
    UnityPart *parts;
    bool is_saved_whole; // Unity 4 and binary scenes write out an instance's objects, with the overrides in them
} Instance;

static int64_t file_id_of(const UnityValue *reference) {
    return unity_integer_at(reference, "fileID", 0);
}

static int64_t source_id_of(const UnityObject *object) {
    return file_id_of(unity_either_field(object->fields, "m_CorrespondingSourceObject", "m_PrefabParentObject"));
}

// NULL unless the object came with an instance.
static const UnityObject *instance_of(const UnityFile *file, const UnityObject *object) {
    if (!source_id_of(object)) return NULL;
    const UnityObject *instance =
        unity_file_object(file, file_id_of(unity_either_field(object->fields, "m_PrefabInstance", "m_PrefabInternal")));
    return instance && instance->class_id == CLASS_PREFAB_INSTANCE ? instance : NULL;
}

// Older files strip an object without saying so.
static bool is_stripped(const UnityObject *object) {
    if (object->is_stripped) return true;
    return source_id_of(object) && !unity_field(object->fields, "m_GameObject") &&
           !unity_field(object->fields, "m_Name");
}

// NULL if there is none.
static const UnityPart *find_part(const Expansion *expansion, int64_t file_id) {
    const UnityObject *object = unity_file_object(expansion->file, file_id);
    return object ? expansion->by_object[object - expansion->file->objects.items]
                  : map_get(&expansion->by_derived_id, file_id_key(&file_id));
}

static UnityPart *find_in_instance(const Instance *instance, int64_t file_id) {
    const UnityPart *part = instance->prefab ? find_part(instance->prefab, file_id) : NULL;
    return part ? &instance->parts[part - instance->prefab->parts.items] : NULL;
}

static Expansion *expand(Expander *expander, const UnityFile *file);

static const UnityFile *read_prefab(Expander *expander, const UnityFile *from, UnityReference reference) {
    UnityAsset asset;
    if (!assets_resolve(expander->assets, from->source, reference, "a prefab", expander->diags, &asset)) return NULL;
    AssetName name = {.text = asset.path, .span = asset.named_at};
    if (path_is_model(asset.path)) return assets_model_prefab(expander->assets, name, expander->diags);
    if (str_ends_with_nocase(asset.path, ".prefab")) return assets_unity_file(expander->assets, name, expander->diags);
    diag_report(expander->diags, DIAG_MISSING_ASSET, name.span,
                "a prefab is missing: only Unity can make it from '%.*s'", STR_ARG(asset.path));
    return NULL;
}

static const UnityValue *source_of(const UnityObject *instance) {
    return unity_either_field(instance->fields, "m_SourcePrefab", "m_ParentPrefab");
}

static const Expansion *load_prefab(Expander *expander, const UnityFile *from, const UnityObject *instance) {
    UnityReference reference = unity_reference(source_of(instance));
    if (!*reference.guid.digits) return NULL;
    KnownPrefab *known = map_get(&expander->prefabs, str_from(reference.guid.digits));
    if (known && known->is_open) {
        diag_report(expander->diags, DIAG_BAD_UNITY_FILE, reference.span, "this prefab holds an instance of itself");
        expander->has_failed = true;
    } else if (expander->depth + (known && known->expansion ? known->expansion->depth : 0) >= LIMIT_PREFAB_DEPTH) {
        diag_report(expander->diags, DIAG_LIMIT, reference.span, "prefabs nest deeper than the limit of %d",
                    LIMIT_PREFAB_DEPTH);
        expander->has_failed = true;
    }
    if (expander->has_failed) return NULL;
    if (known) return known->expansion;
    known = NEW(expander->scratch, KnownPrefab);
    map_set(expander->scratch, &expander->prefabs, str_copy(expander->scratch, str_from(reference.guid.digits)), known);
    const UnityFile *file = read_prefab(expander, from, reference);
    known->is_open = true;
    expander->depth++;
    if (file) known->expansion = expand(expander, file);
    expander->depth--;
    known->is_open = false;
    return known->expansion;
}

static void find_whole_instances(const UnityFile *file, Instance *instances) {
    for (size_t i = 0; i < file->objects.count; i++) {
        const UnityObject *object = &file->objects.items[i];
        const UnityObject *instance = class_is_transform(object->class_id) ? instance_of(file, object) : NULL;
        if (instance && !is_stripped(object)) instances[instance - file->objects.items].is_saved_whole = true;
    }
}

// Instances share their values, but the scene's reader searches those of each. False after a diagnostic.
static bool afford(Expander *expander, const Expansion *expansion, size_t part_count) {
    Span file = {expansion->file->source};
    expander->part_count += part_count;
    if (expander->part_count > LIMIT_SCENE_PARTS)
        diag_report(expander->diags, DIAG_LIMIT, file,
                    "with its prefabs, this holds more than the limit of %d objects and components", LIMIT_SCENE_PARTS);
    else if (expansion->weight > LIMIT_INSTANCED_VALUES)
        diag_report(expander->diags, DIAG_LIMIT, file, "its prefab instances hold more than the limit of %d values",
                    LIMIT_INSTANCED_VALUES);
    else
        return true;
    expander->has_failed = true;
    return false;
}

// Loads the prefab of each instance, and makes room for all parts, so that they never move.
static bool prepare(Expander *expander, Expansion *expansion, Instance *instances) {
    const UnityFile *file = expansion->file;
    find_whole_instances(file, instances);
    ModelWishes models = {0};
    for (size_t i = 0; i < file->objects.count; i++)
        if (file->objects.items[i].class_id == CLASS_PREFAB_INSTANCE && !instances[i].is_saved_whole)
            model_wishes_add(expander->scratch, &models, source_of(&file->objects.items[i]));
    assets_import_models(expander->assets, &models);
    size_t part_count = file->objects.count, scope_count = 1;
    for (size_t i = 0; i < file->objects.count && !expander->has_failed; i++) {
        if (file->objects.items[i].class_id != CLASS_PREFAB_INSTANCE || instances[i].is_saved_whole) continue;
        const Expansion *prefab = instances[i].prefab = load_prefab(expander, file, &file->objects.items[i]);
        if (!prefab) continue;
        part_count += prefab->parts.count - 1;
        scope_count += prefab->scopes.count;
        expansion->weight += prefab->weight;
        expansion->depth = MAX(expansion->depth, prefab->depth + 1);
    }
    if (expander->has_failed || !afford(expander, expansion, part_count + scope_count - 1)) return false;
    expansion->parts.items = NEW_ARRAY(expander->assets->arena, UnityPart, part_count);
    expansion->scopes.items = NEW_ARRAY(expander->assets->arena, UnityScope, scope_count);
    return true;
}

static void add_own_part(Expansion *expansion, size_t index) {
    const UnityObject *object = &expansion->file->objects.items[index];
    const UnityObject *instance = instance_of(expansion->file, object);
    UnityPart *part = expansion->by_object[index] = &expansion->parts.items[expansion->parts.count++];
    *part = (UnityPart){object, object->fields, object->file_id, instance ? source_id_of(object) : object->file_id,
                        instance ? instance->file_id : 0};
}

static void copy_prefab(Expansion *expansion, Instance *instance, int64_t instance_id) {
    const Expansion *prefab = instance->prefab;
    uint32_t first_part = expansion->parts.count, first_scope = expansion->scopes.count;
    for (size_t i = 0; i < prefab->scopes.count; i++) {
        UnityScope scope = prefab->scopes.items[i];
        expansion->scopes.items[expansion->scopes.count++] =
            (UnityScope){scope.expansion, first_part + scope.first_part, i ? first_scope + scope.parent : 0};
    }
    instance->parts = &expansion->parts.items[first_part];
    for (size_t i = 0; i < prefab->parts.count; i++) {
        UnityPart part = prefab->parts.items[i];
        part.source_id = part.file_id;
        part.instance_id = instance_id;
        part.file_id = (part.file_id ^ instance_id) & INT64_MAX;
        part.scope += first_scope;
        expansion->parts.items[expansion->parts.count++] = part;
    }
}

// Sizes come first, whatever the order of the list.
static void apply_overrides(Overrider *overrider, const Instance *instance, const UnityValue *overrides) {
    for (int sets_sizes = 1; sets_sizes >= 0; sets_sizes--) {
        for (size_t i = 0; i < unity_count(overrides); i++) {
            const UnityValue *override = unity_item(overrides, i);
            Str path = unity_text_at(override, "propertyPath");
            // The editor's hints and the order of siblings would only cost copies.
            if (str_ends_with_nocase(path, ".Array.size") != sets_sizes || str_is(path, "m_RootOrder") ||
                str_starts_with(path, "m_LocalEulerAnglesHint"))
                continue;
            UnityPart *part = find_in_instance(instance, file_id_of(unity_field(override, "target")));
            if (part)
                overrider_set(overrider, &part->fields, path, unity_field(override, "value"),
                              unity_field(override, "objectReference"));
        }
    }
}

static void remove_parts(const Instance *instance, const UnityValue *references) {
    for (size_t i = 0; i < unity_count(references); i++) {
        UnityPart *part = find_in_instance(instance, file_id_of(unity_item(references, i)));
        if (part) part->is_removed = true;
    }
}

static void modify(Overrider *overrider, const Instance *instance, const UnityValue *modification) {
    overrider_start_instance(overrider);
    const UnityValue *parent = unity_field(modification, "m_TransformParent");
    for (size_t i = 0; file_id_of(parent) && i < instance->prefab->parts.count; i++) {
        UnityPart *part = &instance->parts[i];
        if (class_is_transform(part->object->class_id) && !file_id_of(unity_field(part->fields, "m_Father")))
            overrider_set(overrider, &part->fields, STR("m_Father"), NULL, parent);
    }
    apply_overrides(overrider, instance, unity_field(modification, "m_Modifications"));
    remove_parts(instance, unity_field(modification, "m_RemovedComponents"));
    remove_parts(instance, unity_field(modification, "m_RemovedGameObjects"));
}

// Only a file that instantiates this one uses these IDs: the file itself goes through its stripped objects.
static void index_derived_ids(Arena *arena, Expansion *expansion) {
    for (size_t i = 0; i < expansion->parts.count; i++) {
        UnityPart *part = &expansion->parts.items[i];
        if (!part->scope) continue;
        const int64_t *file_id = arena_copy(arena, &part->file_id, 1, sizeof *file_id);
        map_set(arena, &expansion->by_derived_id, file_id_key(file_id), part);
    }
}

static void link_stripped(Expansion *expansion, const Instance *instances) {
    const UnityFile *file = expansion->file;
    for (size_t i = 0; i < file->objects.count; i++) {
        const UnityObject *object = &file->objects.items[i];
        const UnityObject *instance = expansion->by_object[i] ? NULL : instance_of(file, object);
        if (!instance) continue;
        expansion->by_object[i] = find_in_instance(&instances[instance - file->objects.items], source_id_of(object));
        if (expansion->by_object[i]) expansion->by_object[i]->file_id = object->file_id;
    }
}

static Expansion *expand(Expander *expander, const UnityFile *file) {
    Arena *arena = expander->assets->arena;
    Expansion *expansion = NEW(arena, Expansion);
    *expansion = (Expansion){file, .by_object = NEW_ARRAY(arena, UnityPart *, file->objects.count)};
    Instance *instances = NEW_ARRAY(expander->scratch, Instance, file->objects.count);
    if (!prepare(expander, expansion, instances)) return NULL;
    size_t values_before = expander->overrider.values_left;
    expansion->scopes.items[expansion->scopes.count++] = (UnityScope){expansion};
    for (size_t i = 0; i < file->objects.count; i++) {
        const UnityObject *object = &file->objects.items[i];
        if (expander->depth) expansion->weight += yaml_weight(object->fields);
        if (instances[i].prefab) {
            copy_prefab(expansion, &instances[i], object->file_id);
            modify(&expander->overrider, &instances[i], unity_field(object->fields, "m_Modification"));
        } else if (object->class_id != CLASS_PREFAB_INSTANCE && !is_stripped(object)) {
            add_own_part(expansion, i);
        }
    }
    expansion->weight += values_before - expander->overrider.values_left;
    if (expander->depth) index_derived_ids(arena, expansion);
    link_stripped(expansion, instances);
    expander->has_failed = expander->overrider.is_exhausted;
    if (!expander->has_failed) return expansion;
    diag_report(expander->diags, DIAG_LIMIT, (Span){file->source},
                "the overrides of prefabs make more than the limit of %d values", LIMIT_OVERRIDDEN_VALUES);
    return NULL;
}

Expansion *unity_expand(Assets *assets, const UnityFile *file, Diags *diags) {
    Arena *scratch = arena_create(assets->arena);
    Expander expander = {assets, scratch, diags,
                         .overrider = {assets->arena, arena_create(scratch), LIMIT_OVERRIDDEN_VALUES}};
    Expansion *expansion = expand(&expander, file);
    arena_destroy(scratch);
    return expansion;
}

static const UnityScope *scope_of(const Expansion *expansion, const UnityPart *from, const UnityValue *reference) {
    const UnityScope *scopes = expansion->scopes.items;
    for (uint32_t at = from->scope;; at = scopes[at].parent) {
        if (scopes[at].expansion->file->source == unity_span(reference).source) return &scopes[at];
        if (!at) return &scopes[from->scope];
    }
}

const UnityFile *expansion_file_of(const Expansion *expansion, const UnityPart *from, const UnityValue *reference) {
    return scope_of(expansion, from, reference)->expansion->file;
}

UnityPart *expansion_follow(const Expansion *expansion, const UnityPart *from, const UnityValue *reference) {
    UnityReference target = unity_reference(reference);
    if (!target.file_id || *target.guid.digits) return NULL;
    const UnityScope *scope = scope_of(expansion, from, reference);
    Instance instance = {scope->expansion, &expansion->parts.items[scope->first_part]};
    UnityPart *part = find_in_instance(&instance, target.file_id);
    return part && !part->is_removed ? part : NULL;
}
