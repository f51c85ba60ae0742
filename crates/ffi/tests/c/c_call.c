/* A bootloader's check of an image. SET names the parameter set. With STATE_WORDS it reads the
 * image a page at a time. */
#include "board.h"
#include "pqseal.h"

bool accepts(const struct span *key, const struct span *signature, const struct span *image) {
#ifdef STATE_WORDS
    enum { PAGE_LEN = 256 };
    uint64_t state[STATE_WORDS];
    if (pqseal_verify_start(state, sizeof state, &SET, key->start, key->len, signature->start,
                            signature->len, NULL, 0) != PQSEAL_OK) {
        return false;
    }
    for (size_t at = 0; at < image->len; at += PAGE_LEN) {
        size_t left = image->len - at;
        pqseal_verify_update(state, image->start + at, left < PAGE_LEN ? left : PAGE_LEN);
    }
    return pqseal_verify_finish(state) == PQSEAL_OK;
#else
    return pqseal_verify(&SET, key->start, key->len, signature->start, signature->len, NULL, 0,
                         image->start, image->len) == PQSEAL_OK;
#endif
}
