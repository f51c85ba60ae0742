/* The bootloader's decision in C, on the same board and the same images, with key 0 alone. */
#include "pqseal.h"

__asm__(".pushsection .rodata\nkey: .incbin \"0.bin\"\n.popsection");
extern const uint8_t key[PQSEAL_ML_DSA_65_PUBLIC_KEY_LEN];

struct header {
    uint32_t magic, len, version, key;
};

enum { SLOT = 0x20100000, SLOT_LEN = 2 << 20, VERSIONS = 256 };
enum { SYS_EXIT = 0x18 };
static const volatile uint8_t *const IMAGE = (const volatile uint8_t *)0x21000000;
static const volatile uint32_t *const COUNTER = (const volatile uint32_t *)0x21800000;
static struct header *const COPY = (struct header *)SLOT - 1;

/* The library's only import, which a panic would call. It also ends a refusal. */
void abort(void) {
    for (;;) {
        __asm__ volatile("movs r0, %0\nbkpt 0xab" : : "i"(SYS_EXIT) : "r0", "cc");
    }
}

static void load(size_t from, size_t to) {
    for (size_t at = from; at < to; at++) {
        ((volatile uint8_t *)COPY)[at] = IMAGE[at];
    }
    __asm__ volatile("" ::: "memory");
}

/* Everything that decides. */
static pqseal_status check(void *unused) {
    (void)unused;
    if (COPY->len > SLOT_LEN || COPY->version >= VERSIONS || COPY->key != 0) {
        return PQSEAL_FAILED;
    }
    for (uint32_t higher = COPY->version + 1; higher < 2 * VERSIONS; higher++) {
        if (COUNTER[higher] != UINT32_MAX) {
            return PQSEAL_FAILED;
        }
    }
    const size_t signed_len = sizeof *COPY + COPY->len;
    return pqseal_verify(&PQSEAL_ML_DSA_65, key, sizeof key, (const uint8_t *)(uintptr_t)IMAGE + signed_len,
                         PQSEAL_ML_DSA_65_SIGNATURE_LEN, (const uint8_t *)"boot-v2", 7,
                         (const uint8_t *)COPY, signed_len);
}

void reset(void) {
    /* The hard-float ABI may use the FPU's registers, so switch it on in CPACR. */
    *(volatile uint32_t *)0xE000ED88 |= 0xFu << 20;
    load(0, sizeof *COPY);
    load(sizeof *COPY, COPY->len > SLOT_LEN ? 0 : sizeof *COPY + COPY->len);

    pqseal_verdict verdict = {0};
    pqseal_check_twice(&verdict, check, NULL);
    if (pqseal_verdict_gate(&verdict, SLOT) == SLOT) {
        /* If a glitch leads here, the address is 0. */
        const uint32_t *vectors = (const uint32_t *)pqseal_verdict_gate(&verdict, SLOT);
        if (vectors != NULL) {
            ((void (*)(void))vectors[1])();
        }
    }
    abort();
}
