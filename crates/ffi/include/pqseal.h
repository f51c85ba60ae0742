/* Post-quantum signatures on buffers that the caller owns. Nothing here has been audited.
 *
 * Compare each result with PQSEAL_OK. Neither success nor any error is 0, so a result is never
 * a truth value. */

#ifndef PQSEAL_H
#define PQSEAL_H

/* Made by cbindgen: `cargo run -p pqseal-header`. Do not edit. */

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define PQSEAL_MUST_USE __attribute__((warn_unused_result))
#else
#define PQSEAL_MUST_USE
#endif

/**
 * The bytes in mu.
 */
#define PQSEAL_MU_LEN 64

/**
 * In place of a hash function: the input is the message itself.
 */
#define PQSEAL_NO_PREHASH 0

/**
 * SHA-256. Each hash function's number is the last arc of its OID, 2.16.840.1.101.3.4.2.x.
 */
#define PQSEAL_SHA256 1

/**
 * SHA-384.
 */
#define PQSEAL_SHA384 2

/**
 * SHA-512.
 */
#define PQSEAL_SHA512 3

/**
 * The `uint64_t` words in the state of a stream of ML-DSA.
 */
#define PQSEAL_ML_DSA_STATE_WORDS 40

/**
 * The same for SQIsign.
 */
#define PQSEAL_SQISIGN_STATE_WORDS 48

/**
 * The same for one-dimensional SQIsign.
 */
#define PQSEAL_SQISIGN_1D_STATE_WORDS 128

/**
 * The bytes in the seed of a key.
 */
#define PQSEAL_SEED_LEN 32

/**
 * The random bytes for one signature.
 */
#define PQSEAL_RANDOM_LEN 32

/**
 * The bytes in a public key of ML-DSA-44.
 */
#define PQSEAL_ML_DSA_44_PUBLIC_KEY_LEN 1312

/**
 * The bytes in a secret key of ML-DSA-44.
 */
#define PQSEAL_ML_DSA_44_SECRET_KEY_LEN 2560

/**
 * The bytes in a signature of ML-DSA-44.
 */
#define PQSEAL_ML_DSA_44_SIGNATURE_LEN 2420

/**
 * The bytes in a public key of ML-DSA-65.
 */
#define PQSEAL_ML_DSA_65_PUBLIC_KEY_LEN 1952

/**
 * The bytes in a secret key of ML-DSA-65.
 */
#define PQSEAL_ML_DSA_65_SECRET_KEY_LEN 4032

/**
 * The bytes in a signature of ML-DSA-65.
 */
#define PQSEAL_ML_DSA_65_SIGNATURE_LEN 3309

/**
 * The bytes in a public key of ML-DSA-87.
 */
#define PQSEAL_ML_DSA_87_PUBLIC_KEY_LEN 2592

/**
 * The bytes in a secret key of ML-DSA-87.
 */
#define PQSEAL_ML_DSA_87_SECRET_KEY_LEN 4896

/**
 * The bytes in a signature of ML-DSA-87.
 */
#define PQSEAL_ML_DSA_87_SIGNATURE_LEN 4627

/**
 * The bytes in a public key of sqisign-1.
 */
#define PQSEAL_SQISIGN_1_PUBLIC_KEY_LEN 83

/**
 * The bytes in a signature of sqisign-1.
 */
#define PQSEAL_SQISIGN_1_SIGNATURE_LEN 200

/**
 * The bytes in a public key of sqisign-3.
 */
#define PQSEAL_SQISIGN_3_PUBLIC_KEY_LEN 129

/**
 * The bytes in a signature of sqisign-3.
 */
#define PQSEAL_SQISIGN_3_SIGNATURE_LEN 306

/**
 * The bytes in a public key of sqisign-5.
 */
#define PQSEAL_SQISIGN_5_PUBLIC_KEY_LEN 169

/**
 * The bytes in a signature of sqisign-5.
 */
#define PQSEAL_SQISIGN_5_SIGNATURE_LEN 406

/**
 * A parameter set that computes mu, and verifies its signature.
 */
typedef struct pqseal_mu_verifier pqseal_mu_verifier;

/**
 * A parameter set that makes keys and signatures.
 */
typedef struct pqseal_signer pqseal_signer;

/**
 * A parameter set that verifies a message in pieces.
 */
typedef struct pqseal_stream_verifier pqseal_stream_verifier;

/**
 * A parameter set that verifies a whole message.
 */
typedef struct pqseal_verifier pqseal_verifier;

/**
 * `PQSEAL_OK`, or a negative error code.
 */
typedef int32_t pqseal_status;

/**
 * The result of `pqseal_check_twice`. Start it as `{0}`, which is a refusal, in case a glitch skips
 * that call.
 */
typedef struct pqseal_verdict {
  uint32_t runs[2];
} pqseal_verdict;

/**
 * Success. Zeroed or erased memory is 16 bits away from it, and every error code at least 12.
 */
#define PQSEAL_OK 1012558245

/**
 * The signature is not for this message, context and key.
 */
#define PQSEAL_BAD_SIGNATURE -1

/**
 * The signature is not an encoding that a signer can produce.
 */
#define PQSEAL_MALFORMED_SIGNATURE -2

/**
 * The key is all 0x00 or all 0xff, has a value out of range, or has parts that do not match.
 */
#define PQSEAL_MALFORMED_KEY -3

/**
 * A buffer is not exactly as long as the parameter set needs.
 */
#define PQSEAL_WRONG_LENGTH -4

/**
 * The context is longer than the scheme allows: 255 bytes for ML-DSA, 0 for SQIsign.
 */
#define PQSEAL_CONTEXT_TOO_LONG -5

/**
 * A pointer is null. Only that of an empty buffer may be.
 */
#define PQSEAL_NULL_POINTER -6

/**
 * The state is misaligned, was not started, has finished, or has had an error.
 */
#define PQSEAL_BAD_STATE -7

/**
 * The operation failed for another reason, such as a signature that could not be read.
 */
#define PQSEAL_FAILED -8

/**
 * No hash function has this number.
 */
#define PQSEAL_UNKNOWN_HASH -9

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Verifies ML-DSA-44 through mu.
 */
extern const struct pqseal_mu_verifier PQSEAL_ML_DSA_44_MU;

/**
 * Verifies ML-DSA-65 through mu.
 */
extern const struct pqseal_mu_verifier PQSEAL_ML_DSA_65_MU;

/**
 * Verifies ML-DSA-87 through mu.
 */
extern const struct pqseal_mu_verifier PQSEAL_ML_DSA_87_MU;

/**
 * Makes keys and signatures of ML-DSA-44.
 */
extern const struct pqseal_signer PQSEAL_ML_DSA_44_SIGNER;

/**
 * Makes keys and signatures of ML-DSA-65.
 */
extern const struct pqseal_signer PQSEAL_ML_DSA_65_SIGNER;

/**
 * Makes keys and signatures of ML-DSA-87.
 */
extern const struct pqseal_signer PQSEAL_ML_DSA_87_SIGNER;

/**
 * Verifies ML-DSA-44 in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_ML_DSA_44_STREAM;

/**
 * Verifies ML-DSA-65 in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_ML_DSA_65_STREAM;

/**
 * Verifies ML-DSA-87 in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_ML_DSA_87_STREAM;

/**
 * Verifies sqisign-1 in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_1_STREAM;

/**
 * Verifies sqisign-3 in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_3_STREAM;

/**
 * Verifies sqisign-5 in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_5_STREAM;

/**
 * Verifies round1-lvl1, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_ROUND1_LVL1_STREAM;

/**
 * Verifies round1-lvl3, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_ROUND1_LVL3_STREAM;

/**
 * Verifies round1-lvl5, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_ROUND1_LVL5_STREAM;

/**
 * Verifies p1973-seeded, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P1973_SEEDED_STREAM;

/**
 * Verifies p1973-uncompressed, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P1973_UNCOMPRESSED_STREAM;

/**
 * Verifies p7-unseeded, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P7_UNSEEDED_STREAM;

/**
 * Verifies p7-seeded, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P7_SEEDED_STREAM;

/**
 * Verifies p7-uncompressed, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P7_UNCOMPRESSED_STREAM;

/**
 * Verifies p4-unseeded, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P4_UNSEEDED_STREAM;

/**
 * Verifies p4-seeded, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P4_SEEDED_STREAM;

/**
 * Verifies p4-uncompressed, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P4_UNCOMPRESSED_STREAM;

/**
 * Verifies p248-smart, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P248_SMART_STREAM;

/**
 * Verifies p248-uncompressed, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P248_UNCOMPRESSED_STREAM;

/**
 * Verifies p248-parallel, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P248_PARALLEL_STREAM;

/**
 * Verifies p248-parallel-compressed, which is below its claimed level, in pieces.
 */
extern const struct pqseal_stream_verifier PQSEAL_SQISIGN_P248_PARALLEL_COMPRESSED_STREAM;

/**
 * Verifies ML-DSA-44.
 */
extern const struct pqseal_verifier PQSEAL_ML_DSA_44;

/**
 * Verifies ML-DSA-65.
 */
extern const struct pqseal_verifier PQSEAL_ML_DSA_65;

/**
 * Verifies ML-DSA-87.
 */
extern const struct pqseal_verifier PQSEAL_ML_DSA_87;

/**
 * Verifies sqisign-1.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_1;

/**
 * Verifies sqisign-3.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_3;

/**
 * Verifies sqisign-5.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_5;

/**
 * Verifies round1-lvl1, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_ROUND1_LVL1;

/**
 * Verifies round1-lvl3, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_ROUND1_LVL3;

/**
 * Verifies round1-lvl5, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_ROUND1_LVL5;

/**
 * Verifies p1973-seeded, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P1973_SEEDED;

/**
 * Verifies p1973-uncompressed, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P1973_UNCOMPRESSED;

/**
 * Verifies p7-unseeded, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P7_UNSEEDED;

/**
 * Verifies p7-seeded, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P7_SEEDED;

/**
 * Verifies p7-uncompressed, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P7_UNCOMPRESSED;

/**
 * Verifies p4-unseeded, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P4_UNSEEDED;

/**
 * Verifies p4-seeded, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P4_SEEDED;

/**
 * Verifies p4-uncompressed, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P4_UNCOMPRESSED;

/**
 * Verifies p248-smart, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P248_SMART;

/**
 * Verifies p248-uncompressed, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P248_UNCOMPRESSED;

/**
 * Verifies p248-parallel, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P248_PARALLEL;

/**
 * Verifies p248-parallel-compressed, which is below its claimed level.
 */
extern const struct pqseal_verifier PQSEAL_SQISIGN_P248_PARALLEL_COMPRESSED;

/**
 * Writes the `PQSEAL_MU_LEN` bytes of mu. `bytes` is the message if `prehash` is
 * `PQSEAL_NO_PREHASH`, and else its digest under that function, for HashML-DSA. After an error mu is
 * zero.
 *
 * # Safety
 * As `pqseal_verify`, and `mu` overlaps no other buffer.
 */
PQSEAL_MUST_USE
pqseal_status pqseal_compute_mu(const struct pqseal_mu_verifier *verifier,
                                const uint8_t *public_key,
                                size_t public_key_len,
                                const uint8_t *context,
                                size_t context_len,
                                uint32_t prehash,
                                const uint8_t *bytes,
                                size_t bytes_len,
                                uint8_t *mu,
                                size_t mu_len);

/**
 * Verifies the signature of mu, which must come from a source that you trust.
 *
 * # Safety
 * As `pqseal_verify`.
 */
PQSEAL_MUST_USE
pqseal_status pqseal_verify_mu(const struct pqseal_mu_verifier *verifier,
                               const uint8_t *public_key,
                               size_t public_key_len,
                               const uint8_t *signature,
                               size_t signature_len,
                               const uint8_t *mu,
                               size_t mu_len);

/**
 * The same for a signature that stays in external flash. `read` fills `piece`, of at most 640 bytes,
 * from an offset in the signature, and returns `PQSEAL_OK`. No byte is read twice.
 *
 * # Safety
 * As `pqseal_verify`, and `read` may be called with `argument`.
 */
PQSEAL_MUST_USE
pqseal_status pqseal_verify_mu_from(const struct pqseal_mu_verifier *verifier,
                                    const uint8_t *public_key,
                                    size_t public_key_len,
                                    pqseal_status (*read)(void *argument,
                                                          size_t offset,
                                                          uint8_t *piece,
                                                          size_t piece_len),
                                    void *argument,
                                    const uint8_t *mu,
                                    size_t mu_len);

/**
 * Derives a key pair from `PQSEAL_SEED_LEN` secret and uniformly random bytes. The caller wipes
 * the seed and the secret key. After an error, other than a null `signer`, both outputs are zero.
 *
 * # Safety
 * `signer` is null or one of the constants. Each other pointer is null or points to as many bytes
 * as its length says, and an output overlaps no other buffer.
 */
PQSEAL_MUST_USE
pqseal_status pqseal_keygen(const struct pqseal_signer *signer,
                            const uint8_t *seed,
                            size_t seed_len,
                            uint8_t *secret_key,
                            size_t secret_key_len,
                            uint8_t *public_key,
                            size_t public_key_len);

/**
 * Validates a secret key and signs with it. `random` is `PQSEAL_RANDOM_LEN` fresh bytes for a
 * hedged signature, or as many zeros for the deterministic one. After an error, other than a null
 * `signer`, the signature is zero.
 *
 * # Safety
 * As `pqseal_keygen`.
 */
PQSEAL_MUST_USE
pqseal_status pqseal_sign(const struct pqseal_signer *signer,
                          const uint8_t *secret_key,
                          size_t secret_key_len,
                          const uint8_t *random,
                          size_t random_len,
                          const uint8_t *context,
                          size_t context_len,
                          const uint8_t *message,
                          size_t message_len,
                          uint8_t *signature,
                          size_t signature_len);

/**
 * The same for the 64 bytes of mu, as `pqseal_compute_mu` writes them.
 *
 * # Safety
 * As `pqseal_keygen`.
 */
PQSEAL_MUST_USE
pqseal_status pqseal_sign_mu(const struct pqseal_signer *signer,
                             const uint8_t *secret_key,
                             size_t secret_key_len,
                             const uint8_t *random,
                             size_t random_len,
                             const uint8_t *mu,
                             size_t mu_len,
                             uint8_t *signature,
                             size_t signature_len);

/**
 * Starts to verify a message that comes in pieces.
 *
 * `state` is an array of at least the scheme's `STATE_WORDS`, aligned to 8 bytes, and `state_len`
 * is its `sizeof`. It need not be initialised, and holds no secret. An error also ends any earlier
 * verification in it.
 *
 * # Safety
 * As `pqseal_verify`. `state` is null or has at least one word, whatever `state_len` says, and
 * overlaps no other buffer. The key and the signature are not copied: they must stay in place,
 * unchanged, until the finish.
 */
PQSEAL_MUST_USE
pqseal_status pqseal_verify_start(uint64_t *state,
                                  size_t state_len,
                                  const struct pqseal_stream_verifier *verifier,
                                  const uint8_t *public_key,
                                  size_t public_key_len,
                                  const uint8_t *signature,
                                  size_t signature_len,
                                  const uint8_t *context,
                                  size_t context_len);

/**
 * Takes the next piece of the message, which is not to be trusted before the finish succeeds.
 * An error here also makes the finish fail, so the result may be ignored.
 *
 * # Safety
 * `state` is null, or a whole state that is zeroed or was passed to `pqseal_verify_start`. `chunk`
 * is null or points to `chunk_len` bytes outside it.
 */
pqseal_status pqseal_verify_update(uint64_t *state, const uint8_t *chunk, size_t chunk_len);

/**
 * Gives the verdict, once. After it the state can only be started again.
 *
 * # Safety
 * `state` is null, or a whole state that is zeroed or was passed to `pqseal_verify_start`.
 */
PQSEAL_MUST_USE pqseal_status pqseal_verify_finish(uint64_t *state);

/**
 * Calls `check(argument)`, and if that returns `PQSEAL_OK` calls it again. One glitch spoils one run
 * at most, so put all that decides into `check`. A null `check` is a refusal.
 *
 * # Safety
 * `verdict` is null or writable, and `check` may be called with `argument`.
 */
void pqseal_check_twice(struct pqseal_verdict *verdict,
                        pqseal_status (*check)(void *argument),
                        void *argument);

/**
 * `value` if both runs succeeded, and otherwise 0, with no branch on either. Pass through it
 * whatever the device acts on, such as the address of the image.
 *
 * # Safety
 * `verdict` is null or readable.
 */
PQSEAL_MUST_USE size_t pqseal_verdict_gate(const struct pqseal_verdict *verdict, size_t value);

/**
 * Verifies the signature of a whole message under a raw public key.
 *
 * # Safety
 * `verifier` is null or one of the constants. Each other pointer is null or points to as many
 * bytes as its length says, at any alignment.
 */
PQSEAL_MUST_USE
pqseal_status pqseal_verify(const struct pqseal_verifier *verifier,
                            const uint8_t *public_key,
                            size_t public_key_len,
                            const uint8_t *signature,
                            size_t signature_len,
                            const uint8_t *context,
                            size_t context_len,
                            const uint8_t *message,
                            size_t message_len);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PQSEAL_H */
