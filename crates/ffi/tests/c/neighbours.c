/* A program that also uses the C library's mathematics, or a second Rust library. */
#include <errno.h>
#include <math.h>
#include <stddef.h>

#include "pqseal.h"

#ifdef WITH_RUST
int neighbour_works(void);
#else
/* Rust's own functions of these names set no errno. */
static int neighbour_works(void) {
    volatile double minus_one = -1, zero = 0;
    errno = 0;
    const int has_its_sqrt = isnan(sqrt(minus_one)) && errno == EDOM;
    errno = 0;
    return has_its_sqrt && isnan(fmod(minus_one, zero)) && errno == EDOM;
}
#endif

int main(void) {
    const pqseal_status status =
        pqseal_verify(&PQSEAL_ML_DSA_65, NULL, 0, NULL, 0, NULL, 0, NULL, 0);
    return !(neighbour_works() && status == PQSEAL_WRONG_LENGTH);
}
