#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bytes in flash. */
struct span {
    const uint8_t *start;
    size_t len;
};

/* Whether the image is authentic. */
bool accepts(const struct span *key, const struct span *signature, const struct span *image);
