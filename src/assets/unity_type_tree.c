// A binary file describes each of its classes as a tree of fields. This reads those trees, and values by them.
#include "assets/unity_binary.h"

#include "base/limits.h"

enum { FLAG_ARRAY = 1, FLAG_PADDED = 0x4000 };

// The names that files leave out, and refer to by their offset in this list.
static const char common_names[] =
    "AABB\0AnimationClip\0AnimationCurve\0AnimationState\0Array\0Base\0BitField\0bitset\0bool\0char\0ColorRGBA\0"
    "Component\0data\0deque\0double\0dynamic_array\0FastPropertyName\0first\0float\0Font\0GameObject\0Generic Mono\0"
    "GradientNEW\0GUID\0GUIStyle\0int\0list\0long long\0map\0Matrix4x4f\0MdFour\0MonoBehaviour\0MonoScript\0"
    "m_ByteSize\0m_Curve\0m_EditorClassIdentifier\0m_EditorHideFlags\0m_Enabled\0m_ExtensionPtr\0m_GameObject\0"
    "m_Index\0m_IsArray\0m_IsStatic\0m_MetaFlag\0m_Name\0m_ObjectHideFlags\0m_PrefabInternal\0m_PrefabParentObject\0"
    "m_Script\0m_StaticEditorFlags\0m_Type\0m_Version\0Object\0pair\0PPtr<Component>\0PPtr<GameObject>\0"
    "PPtr<Material>\0PPtr<MonoBehaviour>\0PPtr<MonoScript>\0PPtr<Object>\0PPtr<Prefab>\0PPtr<Sprite>\0"
    "PPtr<TextAsset>\0PPtr<Texture>\0PPtr<Texture2D>\0PPtr<Transform>\0Prefab\0Quaternionf\0Rectf\0RectInt\0"
    "RectOffset\0second\0set\0short\0size\0SInt16\0SInt32\0SInt64\0SInt8\0staticvector\0string\0TextAsset\0TextMesh\0"
    "Texture\0Texture2D\0Transform\0TypelessData\0UInt16\0UInt32\0UInt64\0UInt8\0unsigned int\0unsigned long long\0"
    "unsigned short\0vector\0Vector2f\0Vector3f\0Vector4f\0m_ScriptingClassIdentifier\0Gradient\0Type*\0"
    "int2_storage\0int3_storage\0BoundsInt\0m_CorrespondingSourceObject\0m_PrefabInstance\0m_PrefabAsset\0FileSize\0"
    "Hash128\0RenderingLayerMask";

// A name that a later Unity added to the list is empty.
static Str name_at(Str own_names, uint32_t offset) {
    enum { LONGEST_NAME = 1024 };
    Str names = offset >> 31 ? (Str){common_names, sizeof common_names} : own_names;
    offset &= INT32_MAX;
    if (offset >= names.length) return STR("");
    return (Str){names.data + offset, strnlen(names.data + offset, MIN(names.length - offset, LONGEST_NAME))};
}

// Since Unity 5: a table of fields with their depths, and then their names.
static const TypeNode *read_flat_tree(BinaryReader *reader) {
    size_t row_size = reader->format >= 19 ? 32 : 24;
    size_t count = binary_count(reader, row_size), names_size = binary_count(reader, 1), rows_at = reader->at;
    binary_bytes(reader, count * row_size);
    Str names = binary_bytes(reader, names_size);
    size_t end = reader->at, deepest_allowed = 0;
    TypeNode *nodes = NEW_ARRAY(reader->arena, TypeNode, count + 1), *open[UINT8_MAX + 1];
    for (size_t i = 0; i < count && !reader->fault; i++) {
        reader->at = rows_at + i * row_size;
        TypeNode *node = &nodes[i];
        node->version = (int32_t)binary_signed(reader, 2);
        size_t depth = binary_unsigned(reader, 1);
        node->is_array = binary_unsigned(reader, 1) & FLAG_ARRAY;
        node->type = name_at(names, binary_unsigned(reader, 4));
        node->name = name_at(names, binary_unsigned(reader, 4));
        node->size = (int32_t)binary_signed(reader, 4);
        binary_bytes(reader, 4); // its index
        node->is_padded = binary_unsigned(reader, 4) & FLAG_PADDED;
        if (depth > deepest_allowed || (i && !depth)) {
            binary_fail(reader, "a field has no parent");
            break;
        }
        if (depth) PUSH(reader->arena, open[depth - 1]->children, node);
        open[depth] = node;
        deepest_allowed = depth + 1;
    }
    reader->at = end;
    return nodes;
}

static TypeNode *read_nested_tree(BinaryReader *reader, int depth) {
    enum { SMALLEST_FIELD = 26 };
    TypeNode *node = NEW(reader->arena, TypeNode);
    node->type = binary_string(reader);
    node->name = binary_string(reader);
    node->size = (int32_t)binary_signed(reader, 4);
    binary_bytes(reader, 4); // its index
    node->is_array = binary_unsigned(reader, 4) & FLAG_ARRAY;
    node->version = (int32_t)binary_signed(reader, 4);
    node->is_padded = binary_unsigned(reader, 4) & FLAG_PADDED;
    if (depth > LIMIT_NESTING) binary_fail(reader, "fields nest too deeply");
    for (size_t left = binary_count(reader, SMALLEST_FIELD); left && !reader->fault; left--) {
        TypeNode *child = read_nested_tree(reader, depth + 1);
        PUSH(reader->arena, node->children, child);
    }
    return node;
}

const TypeNode *binary_type_tree(BinaryReader *reader) {
    return reader->format >= 12 || reader->format == 10 ? read_flat_tree(reader) : read_nested_tree(reader, 0);
}

static YamlNode node_of(const BinaryReader *reader, YamlKind kind, size_t count) {
    return (YamlNode){kind, count, .span = {reader->source}};
}

static YamlNode text_node(const BinaryReader *reader, YamlKind kind, Str text) {
    YamlNode node = node_of(reader, kind, text.length);
    node.text = text.data;
    return node;
}

static YamlNode integer_node(const BinaryReader *reader, int64_t integer) {
    YamlNode node = node_of(reader, YAML_INTEGER, 0);
    node.integer = integer;
    return node;
}

static bool is_number(const TypeNode *type) {
    return !type->children.count && (type->size == 1 || type->size == 2 || type->size == 4 || type->size == 8);
}

static bool is_real(const TypeNode *type) {
    return str_is(type->type, "float") || str_is(type->type, "double");
}

static YamlNode read_number(BinaryReader *reader, const TypeNode *type) {
    if (str_starts_with_nocase(type->type, "u"))
        return integer_node(reader, (int64_t)binary_unsigned(reader, type->size));
    if (!is_real(type)) return integer_node(reader, binary_signed(reader, type->size));
    YamlNode node = node_of(reader, YAML_REAL, 0);
    ByteCursor cursor = binary_cursor(reader, type->size);
    node.real = cursor_real(&cursor, type->size);
    return node;
}

// NULL after a fault.
static YamlNode *allocate_values(BinaryReader *reader, size_t count) {
    reader->is_past_limit |= !reader->fault && count > reader->values_left;
    if (reader->is_past_limit) binary_fail(reader, "it holds too many values");
    if (reader->fault) return NULL;
    reader->values_left -= count;
    return NEW_ARRAY(reader->arena, YamlNode, count);
}

// The text form writes an array of whole numbers as one block of bytes.
static YamlNode read_array(BinaryReader *reader, const TypeNode *type, bool is_text) {
    if (type->children.count != 2) binary_fail(reader, "an array has no type of item");
    if (reader->fault) return node_of(reader, YAML_NOTHING, 0);
    const TypeNode *item = type->children.items[1];
    bool is_block = is_number(item) && !is_real(item);
    size_t count = binary_count(reader, is_block ? item->size : 1);
    if (is_block) return text_node(reader, is_text ? YAML_TEXT : YAML_BYTES, binary_bytes(reader, count * item->size));
    YamlNode *items = allocate_values(reader, count), list = node_of(reader, YAML_LIST, items ? count : 0);
    for (size_t i = 0; i < list.count; i++)
        items[i] = binary_value(reader, item);
    list.items = items;
    return list;
}

// From `m_FileID`, which counts the other files from 1, and `m_PathID`, to `fileID` and `guid`.
static void spell_reference(BinaryReader *reader, YamlNode fields[4]) {
    uint64_t file = (uint64_t)unity_integer(&fields[1], 0);
    bool is_elsewhere = file && file <= reader->other_files.count;
    fields[0] = text_node(reader, YAML_TEXT, STR("fileID"));
    fields[1] = file && !is_elsewhere ? integer_node(reader, 0) : fields[3];
    fields[2] = text_node(reader, YAML_TEXT, STR("guid"));
    fields[3] =
        text_node(reader, YAML_TEXT, str_from(is_elsewhere ? reader->other_files.items[file - 1].digits : NULL));
}

static YamlNode read_structure(BinaryReader *reader, const TypeNode *type) {
    bool has_version = type->version > 1;
    YamlNode *fields = allocate_values(reader, 2 * (type->children.count + has_version));
    YamlNode map = node_of(reader, YAML_MAP, 0);
    map.items = fields;
    if (fields && has_version) {
        fields[0] = text_node(reader, YAML_TEXT, STR("serializedVersion"));
        fields[1] = integer_node(reader, type->version);
        map.count++;
    }
    for (size_t i = 0; fields && i < type->children.count; i++, map.count++) {
        const TypeNode *field = type->children.items[i];
        // A script's last field, which is laid out by the script's own classes.
        if (str_is(field->type, "ManagedReferencesRegistry")) break;
        fields[(size_t)2 * map.count] = text_node(reader, YAML_TEXT, field->name);
        fields[(size_t)2 * map.count + 1] = binary_value(reader, field);
    }
    if (map.count == 2 && str_starts_with(type->type, "PPtr<")) spell_reference(reader, fields);
    return map;
}

YamlNode binary_value(BinaryReader *reader, const TypeNode *type) {
    const TypeNode *only_child = type->children.count == 1 ? type->children.items[0] : NULL;
    const TypeNode *array = type->is_array ? type : only_child && only_child->is_array ? only_child : NULL;
    YamlNode value = array             ? read_array(reader, array, str_is(type->type, "string"))
                     : is_number(type) ? read_number(reader, type)
                                       : read_structure(reader, type);
    if (type->is_padded || (array && array->is_padded)) binary_align(reader);
    return value;
}
