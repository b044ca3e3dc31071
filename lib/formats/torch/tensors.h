/* Finding the tensors that a pickle describes. */
#pragma once

#include "formats/container/container.h"
#include "formats/torch/pickle.h"

typedef struct {
    container *file;
    const pickle *parsed;
    bool big_endian;
    /* Finds the bytes of a storage: the flat buffer that one or more tensors view. */
    opl_status (*find_storage)(void *context, const char *key, region *bytes);
    void *context;
    size_t visits_left; /* private: a limit, since shared values could make a small pickle take for ever */
} tensor_search;

/* Adds an entry for each tensor, named by the keys and positions that lead to it: "x", "train/0". */
opl_status list_tensors(tensor_search *search);
