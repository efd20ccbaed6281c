/** @file module.c
 *  Parses the top level of a module, and only notes where bodies and sections start. */
#include "sim/ptx/module.h"

#include <stdlib.h>

#include "sim/ptx/module_parts.h"
#include "sim/ptx/parse.h"

/** `.alias name, target;`, whose target may be defined later. */
typedef struct {
    Token name, target;
} Alias;

typedef struct {
    Lexer lexer;
    PtxModule *module;
    LIST(Alias) aliases;
} ModuleParser;

typedef struct {
    bool is_extern, is_visible;
} Linkage;

/** header: ".version" number ".target" name {"," name} ".address_size" "64" */
static void parse_header(Lexer *lexer, PtxModule *module) {
    if (!lexer_accept(lexer, ".version"))
        lexer_fail(lexer, "'.version'");
    lexer_expect(lexer, TOKEN_FLOAT64, "a version");
    if (!lexer_accept(lexer, ".target"))
        lexer_fail(lexer, "'.target'");
    do
        module->is_debug |= token_is(lexer_expect(lexer, TOKEN_WORD, "a target"), "debug");
    while (lexer_accept(lexer, ","));
    if (!lexer_accept(lexer, ".address_size") || !lexer_accept(lexer, "64"))
        lexer_fail(lexer, "'.address_size 64'");
}

/** The contents of a string, in which the bytes of a non-ASCII name are octal escapes. */
static const char *unquote(Arena *arena, Token string) {
    char *text = arena_alloc(arena, string.length + 1), *out = text;
    for (size_t at = 1; at + 1 < string.length; out++) {
        *out = string.text[at++];
        if (*out != '\\')
            continue;
        unsigned code = 0, digits = 0;
        for (; digits < 3 && at < string.length && (string.text[at] & ~7) == '0'; digits++)
            code = code * 8 + (unsigned)(string.text[at++] - '0');
        *out = digits ? (char)code : string.text[at++];
    }
    return text;
}

/** file: ".file" number string ["," timestamp "," size] */
static void parse_file(Lexer *lexer, PtxModule *module) {
    uint64_t number = lexer_expect(lexer, TOKEN_INTEGER, "a file's number").value;
    const char *path = unquote(&module->arena, lexer_expect(lexer, TOKEN_STRING, "a file's name"));
    *map_slot(&module->files, &number, sizeof number) = (void *)path;
    while (lexer_accept(lexer, ","))
        lexer_expect(lexer, TOKEN_INTEGER, "a number");
}

/** section: ".section" name "{" ... "}" */
static void parse_section(Lexer *lexer, PtxModule *module) {
    static const char *const names[SECTION_COUNT] = {[SECTION_INFO] = ".debug_info",
                                                     [SECTION_ABBREV] = ".debug_abbrev",
                                                     [SECTION_LOC] = ".debug_loc"};
    Token name = lexer_expect(lexer, TOKEN_DIRECTIVE, "a section's name");
    for (int section = 0; section < SECTION_COUNT; section++)
        if (token_is(name, names[section]))
            module->sections[section] = lexer->token.text;
    lexer_skip_block(lexer);
}

/** alias: ".alias" name "," name ";" */
static void parse_alias(ModuleParser *parser) {
    Alias alias = {.name = lexer_expect(&parser->lexer, TOKEN_WORD, "a function")};
    lexer_expect_mark(&parser->lexer, ',');
    alias.target = lexer_expect(&parser->lexer, TOKEN_WORD, "a function");
    lexer_expect_mark(&parser->lexer, ';');
    LIST_PUSH(parser->aliases, alias);
}

static void resolve_alias(PtxModule *module, Alias alias) {
    FunctionRecord *record = map_get(&module->functions, alias.name.text, alias.name.length);
    FunctionRecord *target = map_get(&module->functions, alias.target.text, alias.target.length);
    if (!record || !target)
        return;
    PtxFunction declared = record->function;
    *record = *target;
    record->function.name = declared.name;
    record->function.is_visible = declared.is_visible;
}

static const PtxVariable *parse_parameter(Lexer *lexer, Arena *arena) {
    if (space_named(lexer->token) != SPACE_PARAM)
        lexer_fail(lexer, "'.param'");
    Specifiers specifiers = parse_specifiers(lexer);
    return parse_declarator(lexer, arena, &specifiers);
}

/** parameters: ["(" [parameter {"," parameter}] ")"] */
static void parse_parameters(Lexer *lexer, Arena *arena, PtxFunction *function) {
    if (!lexer_accept(lexer, "(") || lexer_accept(lexer, ")"))
        return;
    LIST(const PtxVariable *) parameters = {0};
    do
        LIST_PUSH(parameters, parse_parameter(lexer, arena));
    while (lexer_accept(lexer, ","));
    lexer_expect_mark(lexer, ')');
    function->parameter_count = (uint32_t)parameters.count;
    function->parameters = arena_copy(arena, parameters.items, parameters.count * sizeof(void *));
    free(parameters.items);
}

/** tuning: directive [number {"," number}], as in `.maxntid 256, 1, 1` or `.noreturn` */
static void parse_tuning(Lexer *lexer, PtxFunction *function) {
    Token directive = lexer_take(lexer);
    if (token_is(directive, ".pragma")) {
        lexer_skip_past(lexer, ';');
        return;
    }
    uint32_t product = 1;
    while (lexer->token.kind == TOKEN_INTEGER) {
        product *= (uint32_t)lexer_take(lexer).value;
        lexer_accept(lexer, ",");
    }
    if (token_is(directive, ".maxntid") || token_is(directive, ".reqntid"))
        function->max_threads = product;
}

/** function: (".entry" | ".func" ["(" parameter ")"]) name parameters {tuning} (";" | body) */
static void parse_function(Lexer *lexer, PtxModule *module, Linkage linkage) {
    FunctionRecord *record = arena_alloc(&module->arena, sizeof *record);
    PtxFunction *function = &record->function;
    function->is_kernel = token_is(lexer_take(lexer), ".entry");
    function->is_visible = linkage.is_visible;
    if (lexer_accept(lexer, "(") && !lexer_accept(lexer, ")")) {
        function->result = parse_parameter(lexer, &module->arena);
        lexer_expect_mark(lexer, ')');
    }
    Token name = lexer_expect(lexer, TOKEN_WORD, "a function's name");
    function->name = record->real_name = arena_copy(&module->arena, name.text, name.length);
    parse_parameters(lexer, &module->arena, function);
    while (lexer->token.kind == TOKEN_DIRECTIVE)
        parse_tuning(lexer, function);
    if (!lexer_accept(lexer, ";")) {
        function->is_defined = true;
        record->body = lexer->token.text;
        lexer_skip_block(lexer);
    }
    void **known = map_slot(&module->functions, name.text, name.length);
    if (!*known || function->is_defined)
        *known = record;
}

/** variables: specifiers declarator {"," declarator} ";" */
static void parse_variables(Lexer *lexer, PtxModule *module, Linkage linkage) {
    Specifiers specifiers = parse_specifiers(lexer);
    specifiers.variable.is_extern = linkage.is_extern;
    specifiers.variable.is_visible = linkage.is_visible;
    do {
        PtxVariable *variable = parse_declarator(lexer, &module->arena, &specifiers);
        void **known = map_slot(&module->variables, variable->name, strlen(variable->name));
        if (!*known || !variable->is_extern)
            *known = variable;
    } while (lexer_accept(lexer, ","));
    lexer_expect_mark(lexer, ';');
}

/** definition: [".extern" | ".visible" | ".weak" | ".common"] (function | variables) */
static void parse_definition(Lexer *lexer, PtxModule *module) {
    Linkage linkage = {.is_extern = lexer_accept(lexer, ".extern")};
    linkage.is_visible = lexer_accept(lexer, ".visible") || lexer_accept(lexer, ".weak") ||
                         lexer_accept(lexer, ".common");
    if (token_is(lexer->token, ".entry") || token_is(lexer->token, ".func"))
        parse_function(lexer, module, linkage);
    else if (space_named(lexer->token) != SPACE_GENERIC)
        parse_variables(lexer, module, linkage);
    else
        lexer_fail(lexer, "a function or a variable");
}

/** module: header {file | section | alias | pragma | definition} */
static void parse_module(ModuleParser *parser) {
    Lexer *lexer = &parser->lexer;
    parse_header(lexer, parser->module);
    while (lexer->token.kind != TOKEN_END) {
        if (lexer_accept(lexer, ".file"))
            parse_file(lexer, parser->module);
        else if (lexer_accept(lexer, ".section"))
            parse_section(lexer, parser->module);
        else if (lexer_accept(lexer, ".alias"))
            parse_alias(parser);
        else if (lexer_accept(lexer, ".pragma"))
            lexer_skip_past(lexer, ';');
        else
            parse_definition(lexer, parser->module);
    }
}

PtxModule *ptx_module_read(const char *text, size_t size, PtxError *error) {
    PtxModule *module = memory_zeroed(1, sizeof *module);
    module->start = text;
    module->end = text + size;
    ModuleParser parser = {.lexer = lexer_open(text, module->end, text, error), .module = module};
    parse_module(&parser);
    for (size_t i = 0; i < parser.aliases.count; i++)
        resolve_alias(module, parser.aliases.items[i]);
    free(parser.aliases.items);
    if (!parser.lexer.has_failed)
        return module;
    ptx_module_free(module);
    return NULL;
}

void ptx_module_free(PtxModule *module) {
    if (!module)
        return;
    Map *maps[] = {&module->functions,      &module->variables, &module->files,
                   &module->body_variables, &module->locations, &module->debug_symbols,
                   &module->debug_functions};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_release(maps[i]);
    arena_release(&module->arena);
    free(module);
}

bool ptx_module_is_debug(const PtxModule *module) {
    return module->is_debug;
}

const PtxFunction *ptx_find_function(const PtxModule *module, const char *name) {
    return map_get(&module->functions, name, strlen(name));
}

const PtxVariable *ptx_find_variable(const PtxModule *module, const char *name) {
    return map_get(&module->variables, name, strlen(name));
}
