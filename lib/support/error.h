/* Recording why a call failed. */
#pragma once

#include "oplearn/status.h"

/* Sets this thread's message. The arguments may include opl_last_error(), to add to it. */
void set_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* return failure(OPL_ERROR_DATA, "%s: what is wrong; what to do", name); */
#define failure(status, ...) (set_error(__VA_ARGS__), (status))

/* Returns from the caller if `call` fails. */
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        opl_status tried_ = (call);                                                                          \
        if (tried_ != OPL_OK)                                                                                \
            return tried_;                                                                                   \
    } while (0)

/* Ends a constructor: gives `made` to the caller through `result` if `status` is OPL_OK, and otherwise frees it.
 * Its value is the status. */
#define HAND_OVER(status, made, result, release)                                                             \
    __extension__({                                                                                          \
        opl_status outcome_ = (status);                                                                      \
        if (outcome_ == OPL_OK)                                                                              \
            *(result) = (made);                                                                              \
        else                                                                                                 \
            release(made);                                                                                   \
        outcome_;                                                                                            \
    })

/* Refuses a null argument of a public function. */
#define REQUIRE(pointer)                                                                                     \
    do {                                                                                                     \
        if (!(pointer))                                                                                      \
            return failure(OPL_ERROR_ARGUMENT, "%s: %s must not be NULL", __func__, #pointer);               \
    } while (0)
