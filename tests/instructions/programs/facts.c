/* A line for each name of each instruction: the name, its opcode and its quantifiers. */
#include <isa.h>
#include <stdio.h>

static void show(const char *name, const isa_info *info) {
    static const char *const quantifiers[] = {"one", "optional", "many"};
    printf("%s %u", name, info->value);
    for (size_t i = 0; i < info->operand_count; i++) printf(" %s", quantifiers[info->operands[i].quantifier]);
    puts("");
}

int main(void) {
    for (unsigned code = 0; code <= 0xffff; code++) {
        const isa_info *info = isa_code_info(code);
        if (!info) continue;
        show(info->name, info);
        for (const char *const *alias = info->aliases; *alias; alias++) show(*alias, info);
    }
}
