// The blocks of a .shader file. Category, SubShader and Pass each start from a copy of the settings around them.
#include "base/limits.h"
#include "hlsl/lexer.h"
#include "shaderlab/parser.h"

#include <limits.h>

typedef enum BlockKind { BLOCK_SHADER, BLOCK_CATEGORY, BLOCK_SUBSHADER, BLOCK_PASS, BLOCK_GRAB_PASS } BlockKind;

static const char *const block_names[] = {"Shader", "Category", "SubShader", "Pass", "GrabPass"};

typedef enum Command {
    COMMAND_PROPERTIES,
    COMMAND_FALLBACK,
    COMMAND_CUSTOM_EDITOR,
    COMMAND_DEPENDENCY,
    COMMAND_CATEGORY,
    COMMAND_SUBSHADER,
    COMMAND_PASS,
    COMMAND_GRAB_PASS,
    COMMAND_USE_PASS,
    COMMAND_TAGS, // this and all that follow may stand in any block but Shader
    COMMAND_NAME,
    COMMAND_LOD,
    COMMAND_PACKAGES,
} Command;

static const Choice commands[] = {{"Properties", COMMAND_PROPERTIES},
                                  {"Fallback", COMMAND_FALLBACK},
                                  {"CustomEditor", COMMAND_CUSTOM_EDITOR},
                                  {"CustomEditorForRenderPipeline", COMMAND_CUSTOM_EDITOR},
                                  {"Dependency", COMMAND_DEPENDENCY},
                                  {"Category", COMMAND_CATEGORY},
                                  {"SubShader", COMMAND_SUBSHADER},
                                  {"Pass", COMMAND_PASS},
                                  {"GrabPass", COMMAND_GRAB_PASS},
                                  {"UsePass", COMMAND_USE_PASS},
                                  {"Tags", COMMAND_TAGS},
                                  {"Name", COMMAND_NAME},
                                  {"LOD", COMMAND_LOD},
                                  {"PackageRequirements", COMMAND_PACKAGES},
                                  {0}};

// What an inner block inherits.
typedef struct Settings {
    RenderState state;
    FixedFunction fixed;
    Str name;
    int lod;
} Settings;

typedef struct Block {
    BlockKind kind;
    Span span;
    unsigned depth;
    Settings settings;
    TagList tags, packages; // its own
    PassList passes;        // of a SubShader
    LabToken program;       // of a Pass
    Str texture;            // of a GrabPass
} Block;

typedef struct Parser {
    Scanner scanner;
    Shader *shader;
} Parser;

static void parse_block(Parser *parser, Block *block);

static Block parse_inner_block(Parser *parser, const Block *outer, BlockKind kind) {
    Block block = {kind, parser->scanner.previous, outer->depth + 1, outer->settings};
    parse_block(parser, &block);
    return block;
}

static Pass *add_pass(Parser *parser, Block *subshader, PassKind kind, const Block *from, Span span) {
    Pass pass = {.kind = kind, .name = from->settings.name, .state = from->settings.state, .span = span};
    if (from != subshader) {
        pass.tags = from->tags;
        pass.required_packages = from->packages;
    }
    scanner_has_room(&parser->scanner, parser->shader->cost.passes++, LIMIT_PASSES, "passes");
    return PUSH(parser->scanner.arena, subshader->passes, pass);
}

static ProgramText program_from(Arena *arena, const LabToken *token) {
    ProgramText program = {.language = token->language, .keyword = token->span};
    PUSH(arena, program.pieces, token->code);
    return program;
}

static void parse_pass(Parser *parser, Block *subshader) {
    Arena *arena = parser->scanner.arena;
    Block block = parse_inner_block(parser, subshader, BLOCK_PASS);
    bool has_program = block.program.kind == LAB_PROGRAM;
    Pass *pass = add_pass(parser, subshader, has_program ? PASS_PROGRAM : PASS_FIXED_FUNCTION, &block, block.span);
    if (has_program)
        pass->program = program_from(arena, &block.program);
    else
        pass->fixed_function = arena_copy(arena, &block.settings.fixed, 1, sizeof block.settings.fixed);
}

static void parse_grab_pass(Parser *parser, Block *subshader) {
    Block block = parse_inner_block(parser, subshader, BLOCK_GRAB_PASS);
    add_pass(parser, subshader, PASS_GRAB, &block, block.span)->target = block.texture;
}

static void parse_use_pass(Parser *parser, Block *subshader) {
    LabToken name = scanner_string(&parser->scanner, "\"Shader/PASS\"");
    if (name.kind == LAB_STRING) add_pass(parser, subshader, PASS_USE, subshader, name.span)->target = name.text;
}

// It is no path: a backslash may be the second byte of a Shift-JIS or GBK character.
UsedPass used_pass_named(Str target) {
    const char *slash = target.length ? memrchr(target.data, '/', target.length) : NULL;
    if (!slash) return (UsedPass){STR(""), target};
    size_t at = slash - target.data;
    return (UsedPass){str_slice(target, 0, at), str_slice(target, at + 1, target.length)};
}

static void parse_subshader(Parser *parser, const Block *outer) {
    if (!scanner_has_room(&parser->scanner, parser->shader->subshaders.count, LIMIT_PASSES, "SubShaders")) return;
    Block block = parse_inner_block(parser, outer, BLOCK_SUBSHADER);
    SubShader subshader = {.tags = block.tags,
                           .lod = block.settings.lod,
                           .required_packages = block.packages,
                           .passes = block.passes,
                           .span = block.span};
    PUSH(parser->scanner.arena, parser->shader->subshaders, subshader);
}

static void parse_category(Parser *parser, const Block *outer) {
    if (!scanner_has_room(&parser->scanner, outer->depth, LIMIT_CATEGORY_DEPTH, "Categories inside each other")) return;
    size_t first = parser->shader->subshaders.count;
    Block block = parse_inner_block(parser, outer, BLOCK_CATEGORY);
    for (size_t i = first; i < parser->shader->subshaders.count && block.tags.count; i++) {
        SubShader *subshader = &parser->shader->subshaders.items[i];
        subshader->tags = tags_join(&parser->scanner, block.tags, subshader->tags);
    }
}

// requirements: 'PackageRequirements' '{' {string [':' string]} '}'
static void parse_package_requirements(Scanner *scanner, TagList *packages) {
    for (Span open = block_open(scanner); block_continues(scanner, open);) {
        if (scanner->token.kind != LAB_STRING) {
            scanner_unknown_command(scanner, &(Suggestion){0}, "PackageRequirements");
            continue;
        }
        LabToken name = scanner_next(scanner);
        Str versions = scanner_accept(scanner, ':') ? scanner_string(scanner, "a version").text : STR("");
        if (scanner_has_room(scanner, packages->count, LIMIT_TAGS, "package requirements in a block"))
            PUSH(scanner->arena, *packages, (Tag){name.text, versions, name.span});
    }
}

// fallback: 'Fallback' (string [',' number] | 'Off')
static void parse_fallback(Scanner *scanner, Shader *shader) {
    shader->fallback = STR("");
    if (scanner_accept_word(scanner, "Off") || scanner_accept_word(scanner, "False")) return;
    LabToken name = scanner_string(scanner, "Off or a shader's name");
    if (!str_is_nocase(name.text, "Off")) shader->fallback = name.text;
    shader->fallback_span = name.span;
    if (scanner_accept(scanner, ',')) scanner_number(scanner);
}

// An editor that a pipeline's name follows is for that pipeline alone.
static void parse_custom_editor(Scanner *scanner, Shader *shader) {
    Str name = scanner_string(scanner, "a class's name").text;
    if (!scanner_accept(scanner, LAB_STRING)) shader->custom_editor = name;
}

static void parse_command(Parser *parser, Block *block, Command command) {
    Scanner *scanner = &parser->scanner;
    switch (command) {
    case COMMAND_PROPERTIES: parse_properties(scanner, parser->shader); break;
    case COMMAND_FALLBACK: parse_fallback(scanner, parser->shader); break;
    case COMMAND_CUSTOM_EDITOR: parse_custom_editor(scanner, parser->shader); break;
    case COMMAND_DEPENDENCY:
        scanner_string(scanner, "a dependency's name");
        if (scanner_expect(scanner, '=')) scanner_string(scanner, "a shader's name");
        break;
    case COMMAND_CATEGORY: parse_category(parser, block); break;
    case COMMAND_SUBSHADER: parse_subshader(parser, block); break;
    case COMMAND_PASS: parse_pass(parser, block); break;
    case COMMAND_GRAB_PASS: parse_grab_pass(parser, block); break;
    case COMMAND_USE_PASS: parse_use_pass(parser, block); break;
    case COMMAND_TAGS: parse_tags(scanner, &block->tags); break;
    case COMMAND_NAME: block->settings.name = str_upper(scanner->arena, scanner_string(scanner, "a name").text); break;
    case COMMAND_LOD: {
        double lod = scanner_number(scanner);
        block->settings.lod = (int)CLAMP(lod, 0, INT_MAX);
        break;
    }
    case COMMAND_PACKAGES: parse_package_requirements(scanner, &block->packages); break;
    }
}

// The outermost and the innermost kind of block that a command may stand in.
static BlockKind outermost_home(Command command) {
    return command >= COMMAND_TAGS ? BLOCK_CATEGORY : command >= COMMAND_PASS ? BLOCK_SUBSHADER : BLOCK_SHADER;
}

static BlockKind innermost_home(Command command) {
    if (command >= COMMAND_TAGS) return BLOCK_GRAB_PASS;
    return command >= COMMAND_PASS ? BLOCK_SUBSHADER : command >= COMMAND_CATEGORY ? BLOCK_CATEGORY : BLOCK_SHADER;
}

static void take_program(Parser *parser, Block *block) {
    Scanner *scanner = &parser->scanner;
    LabToken program = scanner_next(scanner);
    if (block->kind == BLOCK_SUBSHADER)
        add_pass(parser, block, PASS_SURFACE, block, program.span)->program = program_from(scanner->arena, &program);
    else if (block->kind == BLOCK_PASS && !block->program.kind)
        block->program = program;
    else
        diag_report(scanner->diags, DIAG_MISPLACED_PROGRAM, program.span, "%s",
                    block->kind == BLOCK_PASS
                        ? "a Pass holds only one program"
                        : "a program belongs in a Pass, or in a SubShader if it is a surface shader");
}

static void report_unknown(Scanner *scanner, BlockKind kind) {
    Suggestion suggestion = {.word = scanner->token.text};
    for (const Choice *command = commands; command->word; command++)
        if (kind >= outermost_home(command->value) && kind <= innermost_home(command->value))
            suggestion_offer(&suggestion, str_from(command->word));
    if (kind != BLOCK_SHADER) {
        choices_offer(render_state_commands, &suggestion);
        choices_offer(fixed_function_commands, &suggestion);
        suggestion_offer(&suggestion, STR("CGPROGRAM"));
    }
    scanner_unknown_command(scanner, &suggestion, block_names[kind]);
}

static const Choice *next_command(const Scanner *scanner) {
    for (const Choice *command = commands; command->word; command++)
        if (scanner_is_word(scanner, command->word)) return command;
    return NULL;
}

// Returns false where the item shows that the block's '}' is missing.
static bool parse_item(Parser *parser, Block *block) {
    Scanner *scanner = &parser->scanner;
    const Choice *command = next_command(scanner);
    if (command && block->kind > innermost_home(command->value)) {
        if (!scanner->has_reported_end)
            diag_report(scanner->diags, DIAG_SHADERLAB_SYNTAX, scanner->token.span,
                        "'%s' cannot stand in a %s block; is a '}' missing before it?", command->word,
                        block_names[block->kind]);
        scanner->has_reported_end = true;
        return false;
    }
    if (command && block->kind >= outermost_home(command->value)) {
        scanner_next(scanner);
        parse_command(parser, block, command->value);
    } else if (scanner->token.kind == LAB_PROGRAM) {
        take_program(parser, block);
    } else if (scanner->token.kind == LAB_STRING && block->kind == BLOCK_GRAB_PASS) {
        block->texture = scanner_next(scanner).text;
    } else if (scanner_is_word(scanner, "Program")) {
        scanner_fail(scanner, DIAG_UNSUPPORTED, scanner->token.span,
                     "this is compiled code; Penumbra reads only a shader's source");
        scanner_next(scanner);
    } else if (block->kind == BLOCK_SHADER || (!parse_render_state(scanner, &block->settings.state) &&
                                               !parse_fixed_function(scanner, &block->settings.fixed))) {
        report_unknown(scanner, block->kind);
    }
    return true;
}

// block: '{' {command | program | include} '}'
static void parse_block(Parser *parser, Block *block) {
    for (Span open = block_open(&parser->scanner); block_continues(&parser->scanner, open);)
        if (!parse_item(parser, block)) break;
}

// An include block counts for every program of its language, wherever in the file the two stand.
static void add_include_blocks(const Parser *parser, ProgramText *program) {
    Span own = program->pieces.items[--program->pieces.count];
    for (size_t i = 0; i < parser->scanner.includes.count; i++)
        if (parser->scanner.includes.items[i].language == program->language)
            PUSH(parser->scanner.arena, program->pieces, parser->scanner.includes.items[i].code);
    PUSH(parser->scanner.arena, program->pieces, own);
}

static void finish_passes(Parser *parser, SubShader *subshader) {
    for (size_t i = 0; i < subshader->passes.count; i++) {
        Pass *pass = &subshader->passes.items[i];
        pass->tags = tags_join(&parser->scanner, subshader->tags, pass->tags);
        if (pass->program.pieces.count) add_include_blocks(parser, &pass->program);
    }
}

// file: 'Shader' string block
static void parse_file(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    size_t errors_before = scanner->diags->error_count;
    if (!scanner_accept_word(scanner, "Shader")) {
        scanner_expected(scanner, "'Shader \"Name\"'");
        return;
    }
    parser->shader->name = scanner_string(scanner, "the shader's name").text;
    Block block = {.kind = BLOCK_SHADER, .span = scanner->previous, .settings.state = default_render_state()};
    parse_block(parser, &block);
    if (scanner->diags->error_count != errors_before) return;
    if (scanner->token.kind != LAB_END)
        diag_report(scanner->diags, DIAG_SHADERLAB_SYNTAX, scanner->token.span,
                    "'%.*s' stands after the end of the shader; is there a '}' too many?",
                    STR_ARG(span_text(scanner->token.span)));
    else if (!parser->shader->subshaders.count && !parser->shader->fallback.length)
        diag_report(scanner->diags, DIAG_SHADERLAB_SYNTAX, block.span,
                    "the shader has neither a SubShader nor a Fallback");
}

Shader *shader_parse(Arena *arena, const Source *source, Diags *diags) {
    Shader *shader = NEW(arena, Shader);
    *shader = (Shader){.source = source, .name = STR(""), .has_errors = true};
    size_t errors_before = diags->error_count;
    if (!require_plain_source(source, diags)) return shader;
    Parser parser = {.scanner = scanner_start(arena, source, diags), .shader = shader};
    parse_file(&parser);
    for (size_t i = 0; i < shader->subshaders.count; i++)
        finish_passes(&parser, &shader->subshaders.items[i]);
    index_properties(arena, shader);
    shader->has_errors = diags->error_count != errors_before;
    if (!shader->has_errors) check_references(&parser.scanner, shader);
    return shader;
}
