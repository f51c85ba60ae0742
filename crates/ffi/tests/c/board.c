/* A bare Cortex-M4 program for QEMU's mps2-an386, with no C library. It passes if `accepts` takes
 * the signed image and refuses a damaged and a truncated one, and prints the stack that it used. */
#include "board.h"

/* Each file starts at an odd address. */
#define EMBED(name)                                                                                \
    __asm__(".pushsection .rodata\n.balign 4\n.byte 0\n1: .incbin \"" #name "\"\n2: .balign 4\n"   \
            #name ": .word 1b, 2b - 1b\n.popsection");                                             \
    extern const struct span name

EMBED(key);
EMBED(signature);
EMBED(image);
EMBED(damaged);

extern uint32_t stack_bottom[];

enum { SYS_WRITE0 = 0x04, SYS_EXIT = 0x18, EXIT_PASSED = 0x20026, EXIT_FAILED = 0x20023 };
enum { PAINT = 0x5AFEC0DE };

static void semihost(uint32_t operation, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

static void print_number(uint32_t number) {
    char text[12];
    char *first = &text[10];
    text[10] = '\n';
    text[11] = 0;
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    semihost(SYS_WRITE0, (uintptr_t)first);
}

void fault(void) { semihost(SYS_EXIT, EXIT_FAILED); }

/* The library's only import, which a panic would call. */
void abort(void) {
    fault();
    __builtin_trap();
}

void reset(void) {
    /* The hard-float ABI may use the FPU's registers, so switch it on in CPACR. */
    *(volatile uint32_t *)0xE000ED88 |= 0xFu << 20;
    __asm__ volatile("dsb\nisb" ::: "memory");

    uintptr_t top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    volatile uint32_t *word;
    for (word = stack_bottom; (uintptr_t)word < top; word++) {
        *word = PAINT;
    }
    const struct span truncated = {image.start, image.len - 1};
    bool passed = accepts(&key, &signature, &image) && !accepts(&key, &signature, &damaged) &&
                  !accepts(&key, &signature, &truncated);
    for (word = stack_bottom; *word == PAINT; word++) {
    }
    print_number(top - (uintptr_t)word);
    semihost(SYS_EXIT, passed ? EXIT_PASSED : EXIT_FAILED);
}
