#include "support/fbx_files.h"

#include "assets/fbx.h"
#include "support/test.h"

#define FBX_SETTINGS(P)     \
    P("UpAxis", "int", "2") \
    P("FrontAxis", "int", "1") P("FrontAxisSign", "int", "-1") P("UnitScaleFactor", "double", "200")
#define FBX_PARENT(P) P("Lcl Translation", "Vector3D", "0,0,5") P("Lcl Rotation", "Vector3D", "0,0,90")
#define FBX_CHILD(P)                        \
    P("RotationPivot", "Vector3D", "1,0,0") \
    P("ScalingPivot", "Vector3D", "1,0,0")  \
    P("Lcl Scaling", "Vector3D", "3,1,1") P("GeometricTranslation", "Vector3D", "0,1,0")
#define FBX_LAYER(kind, index, mapping, reference, values)                  \
    "LayerElement" kind ": " index " {\nMappingInformationType: \"" mapping \
    "\"\nReferenceInformationType: \"" reference "\"\n" values "}\n"
#define FBX_USE(kind, index) "LayerElement: {\nType: \"LayerElement" kind "\"\nTypedIndex: " index "\n}\n"
// clang-format off
#define FBX_GEOMETRY(A) \
    A("Vertices", 12, "1,0,0,2,0,0,\n2,1,0,1,1,0") \
    A("PolygonVertexIndex", 6, "0,1,-3,0,2,-4") \
    FBX_LAYER("UV", "0", "ByPolygonVertex", "IndexToDirect", \
              A("UV", 4, "0,0,0.25,0.5") A("UVIndex", 6, "1,0,0,1,0,0")) \
    FBX_LAYER("UV", "1", "ByVertice", "Direct", A("UV", 8, "7,8,0,0,0,0,0,0")) \
    FBX_LAYER("Color", "0", "ByVertice", "Direct", A("Colors", 16, "1,0,0,1,0,0,0,1,0,0,0,1,0,0,0,1")) \
    FBX_LAYER("Material", "0", "ByPolygon", "IndexToDirect", A("Materials", 2, "1,0")) \
    "Layer: 0 {\n" FBX_USE("UV", "0") FBX_USE("Color", "0") FBX_USE("Material", "0") "}\n" \
    "Layer: 1 {\n" FBX_USE("UV", "1") "}\n"
// clang-format on
#define PROPERTY_6(name, type, values) "Property: \"" name "\", \"" type "\", \"\"," values "\n"
#define PROPERTY_7(name, type, values) "P: \"" name "\", \"" type "\", \"\", \"\"," values "\n"
#define ARRAY_6(name, count, values) name ": " values "\n"
#define ARRAY_7(name, count, values) name ": *" #count " {\na: " values "\n}\n"

// clang-format off
const char fbx_6[] =
    "; FBX 6.1.0 project file\nFBXHeaderExtension: {\nFBXVersion: 6100\n}\nObjects: {\n"
    "Model: \"Model::Arm\", \"Null\" {\nProperties60: {\n" FBX_PARENT(PROPERTY_6) "}\n}\n"
    "Model: \"Model::Flag\", \"Mesh\" {\nProperties60: {\n" FBX_CHILD(PROPERTY_6) "}\n" FBX_GEOMETRY(ARRAY_6) "}\n"
    "Material: \"Material::A\", \"\" {\n}\nMaterial: \"Material::B\", \"\" {\n}\n"
    "GlobalSettings: {\nProperties60: {\n" FBX_SETTINGS(PROPERTY_6) "}\n}\n}\nConnections: {\n"
    "Connect: \"OO\", \"Model::Arm\", \"Model::Scene\"\nConnect: \"OO\", \"Model::Flag\", \"Model::Arm\"\n"
    "Connect: \"OO\", \"Material::A\", \"Model::Flag\"\nConnect: \"OO\", \"Material::B\", \"Model::Flag\"\n}";
const char fbx_7[] =
    "; FBX 7.3.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7300\n}\n"
    "GlobalSettings: {\nProperties70: {\n" FBX_SETTINGS(PROPERTY_7) "}\n}\nObjects: {\n"
    "Model: 1, \"Model::Arm\", \"Null\" {\nProperties70: {\n" FBX_PARENT(PROPERTY_7) "}\n}\n"
    "Model: 2, \"Model::Flag\", \"Mesh\" {\nProperties70: {\n" FBX_CHILD(PROPERTY_7) "}\n}\n"
    "Geometry: 3, \"Geometry::\", \"Mesh\" {\n" FBX_GEOMETRY(ARRAY_7) "}\n"
    "Material: 4, \"Material::A\", \"\" {\n}\nMaterial: 5, \"Material::B\", \"\" {\n}\n}\nConnections: {\n"
    "C: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",3,2\nC: \"OO\",4,2\nC: \"OO\",5,2\n}";
// clang-format on

void append_number(Text *file, uint64_t number, size_t size, bool is_big_endian) {
    for (size_t i = 0; i < size; i++)
        text_append(file, (Str){&(char){(char)(number >> 8 * (is_big_endian ? size - 1 - i : i))}, 1});
}

// In a zlib stream of one stored block.
static void append_array(Text *file, const FbxRecord *array) {
    size_t size = array->numbers.count * sizeof(double);
    text_append(file, STR("d"));
    append_number(file, array->numbers.count, 4, false);
    append_number(file, 1, 4, false);
    append_number(file, size + 11, 4, false);
    text_append(file, STR("\x78\x01\x01"));
    append_number(file, size | (size ^ 0xFFFF) << 16, 4, false);
    text_append(file, (Str){(const char *)array->numbers.items, size});
    append_number(file, 0, 4, false);
}

static void append_binary_records(Text *file, const FbxRecord *parent, bool is_big_endian) {
    for (size_t i = 0; i < parent->children.count; i++) {
        const FbxRecord *record = parent->children.items[i];
        Text end = {.arena = file->arena};
        size_t start = file->bytes.count;
        append_number(file, 0, 4, is_big_endian);
        const FbxRecord *array = fbx_child(record, "a");
        append_number(file, array->name.length ? 1 : record->texts.count + record->numbers.count, 4, is_big_endian);
        append_number(file, 0, 4, is_big_endian);
        text_printf(file, "%c%.*s", (int)record->name.length, STR_ARG(record->name));
        for (size_t k = 0; k < record->texts.count && !array->name.length; k++) {
            text_append(file, STR("S"));
            append_number(file, record->texts.items[k].length, 4, is_big_endian);
            text_append(file, record->texts.items[k]);
        }
        for (size_t k = 0; k < record->numbers.count; k++) {
            uint64_t bits;
            memcpy(&bits, &record->numbers.items[k], sizeof bits);
            text_append(file, STR("D"));
            append_number(file, bits, 8, is_big_endian);
        }
        if (array->name.length)
            append_array(file, array);
        else if (record->children.count)
            append_binary_records(file, record, is_big_endian);
        append_number(&end, file->bytes.count, 4, is_big_endian);
        memcpy(file->bytes.items + start, end.bytes.items, 4);
    }
    text_append(file, (Str){(char[13]){0}, 13});
}

Str binary_fbx(Arena *arena, const char *text, bool is_big_endian) {
    FbxRecord root = {0};
    uint32_t version = 0;
    assert_true(fbx_parse(&(Model){arena, .source = source_create(arena, STR(""), str_from(text))}, &root, &version));
    Text file = {.arena = arena};
    text_append(&file, STR("Kaydara FBX Binary  \0\x1A"));
    append_number(&file, is_big_endian, 1, false);
    append_number(&file, version, 4, is_big_endian);
    append_binary_records(&file, &root, is_big_endian);
    return text_str(&file);
}
