/* Tests the interface from C. It leaves NAME.pub, NAME.key and NAME.sig for each set of ML-DSA,
 * which `run` compares with what the pqseal program makes of the same seed. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pqseal.h"
#include "samples.h"

#define EXPECT(call, expected) expect((call) == (expected), #call, __LINE__)

static void expect(int holds, const char *call, int line) {
    if (!holds) {
        fprintf(stderr, "host.c:%d: unexpected result of %s\n", line, call);
        exit(EXIT_FAILURE);
    }
}

/* The arguments of a verification. */
struct claim {
    const pqseal_verifier *verifier;
    const pqseal_stream_verifier *stream;
    const uint8_t *key, *signature, *context, *message;
    size_t key_len, signature_len, context_len, message_len, state_words;
};

enum { MOST_WORDS = PQSEAL_SQISIGN_1D_STATE_WORDS, CANARY = 0x600D };

static const uint8_t MESSAGE[] = {'f', 'i', 'r', 'm', 'w', 'a', 'r', 'e'};
static const uint8_t FIRMWARE_SHA256[] = {
    0xc3, 0xbf, 0x47, 0xea, 0x1f, 0x4a, 0x4a, 0x60, 0x54, 0x70, 0x31, 0x3c, 0xac, 0xb3, 0xa4, 0x4f,
    0x4a, 0x46, 0x1f, 0x68, 0xc6, 0xfa, 0xea, 0xb0, 0x7e, 0x73, 0x76, 0x10, 0xcb, 0x5a, 0xc8, 0x35,
};
static const uint8_t CONTEXT[256] = {'b', 'o', 'o', 't'};

/* Erased or zeroed memory, as long as any key or signature. */
static const uint8_t *blank(uint8_t fill) {
    static uint8_t bytes[PQSEAL_ML_DSA_87_SECRET_KEY_LEN];
    return memset(bytes, fill, sizeof bytes);
}

static int is_zero(const uint8_t *bytes, size_t len) { return memcmp(bytes, blank(0), len) == 0; }

static pqseal_status start(uint64_t *state, struct claim c) {
    return pqseal_verify_start(state, c.state_words * sizeof *state, c.stream, c.key, c.key_len,
                               c.signature, c.signature_len, c.context, c.context_len);
}

/* The verdict, on which the whole and the streaming form must agree. */
static pqseal_status verdict(struct claim c) {
    uint64_t state[MOST_WORDS + 1];
    state[c.state_words] = CANARY;
    pqseal_status streamed = start(state, c);
    for (size_t at = 0; at < c.message_len && streamed == PQSEAL_OK; at++) {
        streamed = pqseal_verify_update(state, c.message ? c.message + at : NULL, 1);
    }
    if (streamed == PQSEAL_OK) {
        streamed = pqseal_verify_finish(state);
    }
    EXPECT(pqseal_verify_finish(state), PQSEAL_BAD_STATE);
    EXPECT(pqseal_verify(c.verifier, c.key, c.key_len, c.signature, c.signature_len, c.context,
                         c.context_len, c.message, c.message_len),
           streamed);
    EXPECT(state[c.state_words], CANARY);
    return streamed;
}

#define EXPECT_AFTER(change, expected)                                                             \
    do {                                                                                           \
        struct claim c = valid;                                                                    \
        change;                                                                                    \
        EXPECT(verdict(c), expected);                                                              \
    } while (0)

static void bad_arguments_are_named(struct claim valid) {
    EXPECT(verdict(valid), PQSEAL_OK);
    EXPECT_AFTER(c.message_len--, PQSEAL_BAD_SIGNATURE);
    EXPECT_AFTER((c.message = NULL, c.message_len = 0), PQSEAL_BAD_SIGNATURE);
    EXPECT_AFTER(c.key = blank(0x00), PQSEAL_MALFORMED_KEY);
    EXPECT_AFTER(c.key = blank(0xff), PQSEAL_MALFORMED_KEY);
    EXPECT_AFTER(c.key_len--, PQSEAL_WRONG_LENGTH);
    EXPECT_AFTER(c.key_len = (size_t)-1, PQSEAL_WRONG_LENGTH);
    EXPECT_AFTER(c.signature_len--, PQSEAL_WRONG_LENGTH);
    EXPECT_AFTER(c.signature_len = 0, PQSEAL_WRONG_LENGTH);
    EXPECT_AFTER((c.context = CONTEXT, c.context_len = 256), PQSEAL_CONTEXT_TOO_LONG);
    EXPECT_AFTER((c.verifier = NULL, c.stream = NULL), PQSEAL_NULL_POINTER);
    EXPECT_AFTER(c.key = NULL, PQSEAL_NULL_POINTER);
    EXPECT_AFTER(c.signature = NULL, PQSEAL_NULL_POINTER);
    EXPECT_AFTER(c.message = NULL, PQSEAL_NULL_POINTER);
    EXPECT_AFTER((c.context = NULL, c.context_len = 1), PQSEAL_NULL_POINTER);
}

static void read_whole_message(uint64_t *state, struct claim valid) {
    EXPECT(start(state, valid), PQSEAL_OK);
    EXPECT(pqseal_verify_update(state, valid.message, valid.message_len), PQSEAL_OK);
}

static void expect_closed(uint64_t *state) {
    EXPECT(pqseal_verify_update(state, MESSAGE, 1), PQSEAL_BAD_STATE);
    EXPECT(pqseal_verify_finish(state), PQSEAL_BAD_STATE);
}

static void a_misused_state_never_succeeds(struct claim valid) {
    uint64_t state[MOST_WORDS];
    expect_closed(memset(state, 0x00, sizeof state));
    expect_closed(memset(state, 0xff, sizeof state));

    read_whole_message(state, valid);
    EXPECT(pqseal_verify_update(state, NULL, 0), PQSEAL_OK);
    EXPECT(pqseal_verify_finish(state), PQSEAL_OK);
    expect_closed(state);

    /* A page that was lost must not leave the rest verified. */
    read_whole_message(state, valid);
    EXPECT(pqseal_verify_update(state, NULL, 1), PQSEAL_NULL_POINTER);
    expect_closed(state);

    read_whole_message(state, valid);
    EXPECT(pqseal_verify_update(state, MESSAGE, (size_t)-1), PQSEAL_WRONG_LENGTH);
    expect_closed(state);

    /* Nor may a failed start fall back on the verification before it. */
#define RESTART(change, expected)                                                                  \
    do {                                                                                           \
        struct claim c = valid;                                                                    \
        change;                                                                                    \
        read_whole_message(state, valid);                                                          \
        EXPECT(start(state, c), expected);                                                         \
        expect_closed(state);                                                                      \
    } while (0)
    RESTART(c.state_words--, PQSEAL_WRONG_LENGTH);
    RESTART(c.stream = NULL, PQSEAL_NULL_POINTER);
    RESTART(c.key = NULL, PQSEAL_NULL_POINTER);
    RESTART(c.key = blank(0xff), PQSEAL_MALFORMED_KEY);
    RESTART(c.signature_len--, PQSEAL_WRONG_LENGTH);
    RESTART((c.context = CONTEXT, c.context_len = 256), PQSEAL_CONTEXT_TOO_LONG);
    for (size_t len = 0; len < valid.state_words * sizeof *state; len += len < 24 ? 1 : 37) {
        read_whole_message(state, valid);
        EXPECT(pqseal_verify_start(state, len, valid.stream, valid.key, valid.key_len,
                                   valid.signature, valid.signature_len, NULL, 0),
               PQSEAL_WRONG_LENGTH);
        expect_closed(state);
    }

    EXPECT(start((uint64_t *)((uintptr_t)state + 1), valid), PQSEAL_BAD_STATE);
    EXPECT(start(NULL, valid), PQSEAL_NULL_POINTER);
    EXPECT(pqseal_verify_update(NULL, MESSAGE, 1), PQSEAL_NULL_POINTER);
    EXPECT(pqseal_verify_finish(NULL), PQSEAL_NULL_POINTER);
}

static void save(const char *name, const char *suffix, const uint8_t *bytes, size_t len) {
    char path[64];
    snprintf(path, sizeof path, "%s.%s", name, suffix);
    FILE *file = fopen(path, "wb");
    EXPECT(file == NULL, 0);
    EXPECT(fwrite(bytes, 1, len, file), len);
    EXPECT(fclose(file), 0);
}

static pqseal_status read_piece(void *claim, size_t offset, uint8_t *piece, size_t len) {
    const struct claim *c = claim;
    if (offset + len > c->signature_len) {
        return PQSEAL_FAILED;
    }
    memcpy(piece, c->signature + offset, len);
    return PQSEAL_OK;
}

/* `c` is valid, and deterministic. Leaves NAME.sha256, the signature of the message's digest. */
static void through_mu(const char *name, const pqseal_mu_verifier *set, struct claim c,
                       const pqseal_signer *signer, const uint8_t *secret, size_t secret_len) {
    static uint8_t signature[PQSEAL_ML_DSA_87_SIGNATURE_LEN];
    uint8_t mu[PQSEAL_MU_LEN];
#define MU(prehash, bytes, len)                                                                    \
    pqseal_compute_mu(set, c.key, c.key_len, c.context, c.context_len, prehash, bytes, len, mu,    \
                      sizeof mu)
#define VERIFY_MU(len) pqseal_verify_mu(set, c.key, c.key_len, c.signature, c.signature_len, mu, len)
#define VERIFY_FROM(read) pqseal_verify_mu_from(set, c.key, c.key_len, read, &c, mu, sizeof mu)
#define SIGN_MU(len)                                                                               \
    pqseal_sign_mu(signer, secret, secret_len, blank(0), PQSEAL_RANDOM_LEN, mu, len, signature,    \
                   c.signature_len)
    EXPECT(MU(PQSEAL_NO_PREHASH, c.message, c.message_len), PQSEAL_OK);
    EXPECT(VERIFY_MU(sizeof mu), PQSEAL_OK);
    EXPECT(VERIFY_MU(sizeof mu - 1), PQSEAL_WRONG_LENGTH);
    EXPECT(VERIFY_FROM(read_piece), PQSEAL_OK);
    EXPECT(VERIFY_FROM(NULL), PQSEAL_NULL_POINTER);
    EXPECT(SIGN_MU(sizeof mu), PQSEAL_OK);
    EXPECT(memcmp(signature, c.signature, c.signature_len), 0);
    EXPECT(SIGN_MU(sizeof mu - 1), PQSEAL_WRONG_LENGTH);
    EXPECT(is_zero(signature, c.signature_len), 1);

    EXPECT(MU(13, blank(0), 32), PQSEAL_UNKNOWN_HASH);
    EXPECT(is_zero(mu, sizeof mu), 1);
    EXPECT(MU(PQSEAL_SHA512, blank(0), 32), PQSEAL_WRONG_LENGTH);
    EXPECT(MU(PQSEAL_SHA256, FIRMWARE_SHA256, sizeof FIRMWARE_SHA256), PQSEAL_OK);
    EXPECT(VERIFY_MU(sizeof mu), PQSEAL_BAD_SIGNATURE);
    EXPECT(VERIFY_FROM(read_piece), PQSEAL_BAD_SIGNATURE);
    EXPECT(SIGN_MU(sizeof mu), PQSEAL_OK);
    save(name, "sha256", signature, c.signature_len);
    c.signature_len--;
    EXPECT(VERIFY_FROM(read_piece), PQSEAL_FAILED);
}

static pqseal_status passes_while_positive(void *runs) {
    return (*(int *)runs)-- > 0 ? PQSEAL_OK : PQSEAL_BAD_SIGNATURE;
}

static void a_verdict_needs_both_runs(void) {
    pqseal_verdict twice = {0};
    EXPECT(pqseal_verdict_gate(&twice, 77), 0);
    for (int passes = 0; passes <= 2; passes++) {
        int runs = passes;
        pqseal_check_twice(&twice, passes_while_positive, &runs);
        EXPECT(pqseal_verdict_gate(&twice, 77), passes == 2 ? 77 : 0);
    }
    pqseal_check_twice(&twice, NULL, NULL);
    EXPECT(pqseal_verdict_gate(&twice, 77) | pqseal_verdict_gate(NULL, 77), 0);
}

static void ml_dsa(const char *name, const pqseal_verifier *verifier, const pqseal_mu_verifier *mu,
                   const pqseal_stream_verifier *stream, const pqseal_signer *signer,
                   size_t public_len, size_t secret_len, size_t signature_len) {
    static uint8_t public_key[PQSEAL_ML_DSA_87_PUBLIC_KEY_LEN + 1];
    static uint8_t secret[PQSEAL_ML_DSA_87_SECRET_KEY_LEN];
    static uint8_t signature[PQSEAL_ML_DSA_87_SIGNATURE_LEN], hedged[sizeof signature];
    const uint8_t zeros[PQSEAL_RANDOM_LEN] = {0}, random[PQSEAL_RANDOM_LEN] = {1};
    uint8_t seed[PQSEAL_SEED_LEN];
    memset(seed, 7, sizeof seed);

#define KEYGEN(signer, seed_len, secret, public_len)                                               \
    pqseal_keygen(signer, seed, seed_len, secret, secret_len, public_key, public_len)
    EXPECT(KEYGEN(NULL, sizeof seed, secret, public_len), PQSEAL_NULL_POINTER);
    EXPECT(KEYGEN(signer, sizeof seed, NULL, public_len), PQSEAL_NULL_POINTER);
    /* An error leaves no earlier key behind, and a wrong length is not obeyed. */
    EXPECT(KEYGEN(signer, sizeof seed, secret, public_len), PQSEAL_OK);
    EXPECT(KEYGEN(signer, sizeof seed - 1, secret, public_len), PQSEAL_WRONG_LENGTH);
    EXPECT(is_zero(secret, secret_len) && is_zero(public_key, public_len), 1);
    public_key[public_len] = 1;
    EXPECT(KEYGEN(signer, sizeof seed, secret, public_len + 1), PQSEAL_WRONG_LENGTH);
    EXPECT(KEYGEN(signer, sizeof seed, secret, (size_t)-1), PQSEAL_WRONG_LENGTH);
    EXPECT(public_key[public_len], 1);
    EXPECT(KEYGEN(signer, sizeof seed, secret, public_len - 1), PQSEAL_WRONG_LENGTH);
    EXPECT(KEYGEN(signer, sizeof seed, secret, public_len), PQSEAL_OK);

#define SIGN(random, context_len, out, out_len)                                                    \
    pqseal_sign(signer, secret, secret_len, random, PQSEAL_RANDOM_LEN, CONTEXT, context_len,       \
                MESSAGE, sizeof MESSAGE, out, out_len)
    EXPECT(SIGN(NULL, 4, signature, signature_len), PQSEAL_NULL_POINTER);
    EXPECT(SIGN(zeros, 4, NULL, signature_len), PQSEAL_NULL_POINTER);
    EXPECT(SIGN(zeros, 4, signature, signature_len - 1), PQSEAL_WRONG_LENGTH);
    EXPECT(SIGN(zeros, 4, signature, signature_len), PQSEAL_OK);
    EXPECT(SIGN(zeros, 256, signature, signature_len), PQSEAL_CONTEXT_TOO_LONG);
    EXPECT(is_zero(signature, signature_len), 1);
    for (int fill = 0x00; fill <= 0xff; fill += 0xff) {
        EXPECT(pqseal_sign(signer, blank((uint8_t)fill), secret_len, zeros, sizeof zeros, NULL, 0,
                           MESSAGE, sizeof MESSAGE, signature, signature_len),
               PQSEAL_MALFORMED_KEY);
    }
    secret[secret_len - 1] ^= 1;
    EXPECT(SIGN(zeros, 4, signature, signature_len), PQSEAL_MALFORMED_KEY);
    secret[secret_len - 1] ^= 1;
    EXPECT(SIGN(zeros, 4, signature, signature_len), PQSEAL_OK);
    EXPECT(SIGN(random, 4, hedged, signature_len), PQSEAL_OK);
    EXPECT(memcmp(signature, hedged, signature_len) == 0, 0);

    const struct claim valid = {
        verifier, stream, public_key, signature, CONTEXT, MESSAGE,
        public_len, signature_len, 4, sizeof MESSAGE, PQSEAL_ML_DSA_STATE_WORDS,
    };
    bad_arguments_are_named(valid);
    a_misused_state_never_succeeds(valid);
    through_mu(name, mu, valid, signer, secret, secret_len);
    EXPECT_AFTER(c.signature = hedged, PQSEAL_OK);
    EXPECT_AFTER(c.context_len = 3, PQSEAL_BAD_SIGNATURE);
    EXPECT_AFTER(c.signature = memset(hedged, 0xff, sizeof hedged), PQSEAL_MALFORMED_SIGNATURE);
    save(name, "pub", public_key, public_len);
    save(name, "key", secret, secret_len);
    save(name, "sig", signature, signature_len);
}

#define ML_DSA(n)                                                                                  \
    ml_dsa("ml-dsa-" #n, &PQSEAL_ML_DSA_##n, &PQSEAL_ML_DSA_##n##_MU,                              \
           &PQSEAL_ML_DSA_##n##_STREAM, &PQSEAL_ML_DSA_##n##_SIGNER,                               \
           PQSEAL_ML_DSA_##n##_PUBLIC_KEY_LEN, PQSEAL_ML_DSA_##n##_SECRET_KEY_LEN,                 \
           PQSEAL_ML_DSA_##n##_SIGNATURE_LEN)

static void sqisign(struct claim valid) {
    bad_arguments_are_named(valid);
    a_misused_state_never_succeeds(valid);
    EXPECT_AFTER((c.context = CONTEXT, c.context_len = 1), PQSEAL_CONTEXT_TOO_LONG);
}

static void p248_smart(void) {
    sqisign((struct claim){
        &PQSEAL_SQISIGN_P248_SMART, &PQSEAL_SQISIGN_P248_SMART_STREAM,
        P248_SMART_KEY, P248_SMART_SIGNATURE, NULL, MESSAGE,
        sizeof P248_SMART_KEY, sizeof P248_SMART_SIGNATURE, 0, sizeof MESSAGE,
        PQSEAL_SQISIGN_1D_STATE_WORDS,
    });
    save("p248-smart", "pub", P248_SMART_KEY, sizeof P248_SMART_KEY);
    save("p248-smart", "sig", P248_SMART_SIGNATURE, sizeof P248_SMART_SIGNATURE);
}

/* The file at `path` holds a public key, a signature and its message. */
static void known_answer(const char *path, const pqseal_verifier *verifier,
                         const pqseal_stream_verifier *stream, size_t key_len,
                         size_t signature_len) {
    static uint8_t bytes[1024];
    FILE *file = fopen(path, "rb");
    EXPECT(file == NULL, 0);
    const size_t len = fread(bytes, 1, sizeof bytes, file), before = key_len + signature_len;
    EXPECT(fclose(file), 0);
    EXPECT(len > before, 1);
    sqisign((struct claim){
        verifier, stream, bytes, bytes + key_len, NULL, bytes + before,
        key_len, signature_len, 0, len - before, PQSEAL_SQISIGN_STATE_WORDS,
    });
}

#define SQISIGN(n, path)                                                                           \
    known_answer(path, &PQSEAL_SQISIGN_##n, &PQSEAL_SQISIGN_##n##_STREAM,                          \
                 PQSEAL_SQISIGN_##n##_PUBLIC_KEY_LEN, PQSEAL_SQISIGN_##n##_SIGNATURE_LEN)

static void *every_ml_dsa(void *unused) {
    ML_DSA(44);
    ML_DSA(65);
    ML_DSA(87);
    return unused;
}

/* ML-DSA's calls must fit a thread of musl's size. */
static void ml_dsa_on_a_small_thread(void) {
    pthread_attr_t small;
    pthread_t thread;
    EXPECT(pthread_attr_init(&small), 0);
    EXPECT(pthread_attr_setstacksize(&small, 128 << 10), 0);
    EXPECT(pthread_create(&thread, &small, every_ml_dsa, NULL), 0);
    EXPECT(pthread_join(thread, NULL), 0);
}

/* The arguments, if there are any, are a known answer for each level of SQIsign. */
int main(int argc, char **argv) {
    ml_dsa_on_a_small_thread();
    a_verdict_needs_both_runs();
    p248_smart();
    if (argc > 1) {
        EXPECT(argc, 4);
        SQISIGN(1, argv[1]);
        SQISIGN(3, argv[2]);
        SQISIGN(5, argv[3]);
    }
    return EXIT_SUCCESS;
}
