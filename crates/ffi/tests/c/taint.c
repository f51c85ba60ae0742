/* Makes keys and signatures from bytes that Valgrind holds undefined, so that it reports each
 * branch and address that depends on them. With an argument it also leaks, which must be reported. */
#include <valgrind/memcheck.h>

#include "pqseal.h"

static uint8_t seed[PQSEAL_SEED_LEN], random_bytes[PQSEAL_RANDOM_LEN], mu[PQSEAL_MU_LEN];
static uint8_t secret[PQSEAL_ML_DSA_87_SECRET_KEY_LEN], public_key[PQSEAL_ML_DSA_87_PUBLIC_KEY_LEN];
static uint8_t signature[PQSEAL_ML_DSA_87_SIGNATURE_LEN];

static int signs(const pqseal_signer *signer, size_t secret_len, size_t public_len, size_t signature_len) {
    (void)VALGRIND_MAKE_MEM_UNDEFINED(seed, sizeof seed);
    (void)VALGRIND_MAKE_MEM_UNDEFINED(random_bytes, sizeof random_bytes);
    return pqseal_keygen(signer, seed, sizeof seed, secret, secret_len, public_key, public_len) == PQSEAL_OK &&
           pqseal_sign(signer, secret, secret_len, random_bytes, sizeof random_bytes, NULL, 0, mu, sizeof mu,
                       signature, signature_len) == PQSEAL_OK &&
           pqseal_sign_mu(signer, secret, secret_len, random_bytes, sizeof random_bytes, mu, sizeof mu,
                          signature, signature_len) == PQSEAL_OK;
}

#define SIGNS(set) \
    signs(&PQSEAL_##set##_SIGNER, PQSEAL_##set##_SECRET_KEY_LEN, PQSEAL_##set##_PUBLIC_KEY_LEN, \
          PQSEAL_##set##_SIGNATURE_LEN)

/* A branch on the key that came out of the library, and a division. Byte 32 is the first of K. */
__attribute__((noinline)) static void planted(void) {
    static volatile unsigned sink = 3;
    if (secret[32] & 1) sink = secret[33] / sink;
}

int main(int count, char **arguments) {
    (void)arguments;
    int has_signed = SIGNS(ML_DSA_44) && SIGNS(ML_DSA_65) && SIGNS(ML_DSA_87);
    if (count > 1) planted();
    return !has_signed;
}
