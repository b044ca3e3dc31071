/* A library loaded with RTLD_DEEPBIND finds the C library's malloc and free even in a program that has replaced them,
 * as with a preloaded tcmalloc. It then crashes on freeing what strdup or realpath returned. These definitions come
 * first in its search, and lead back to the program's. */
#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>

/* clang-format off */
#define ALLOCATOR_FUNCTIONS(X) \
    X(void *, malloc, (size_t size), (size)) \
    X(void *, calloc, (size_t count, size_t size), (count, size)) \
    X(void *, realloc, (void *block, size_t size), (block, size)) \
    X(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size)) \
    X(void *, memalign, (size_t alignment, size_t size), (alignment, size)) \
    X(int, posix_memalign, (void **block, size_t alignment, size_t size), (block, alignment, size)) \
    X(void *, valloc, (size_t size), (size)) \
    X(size_t, malloc_usable_size, (void *block), (block))
/* clang-format on */

#define EXPORTED __attribute__((visibility("default")))
#define FORWARD(type, name, parameters, arguments)                                                           \
    static __typeof__(name) *programs_##name;                                                                \
    EXPORTED type name parameters                                                                            \
    {                                                                                                        \
        return programs_##name arguments;                                                                    \
    }
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
ALLOCATOR_FUNCTIONS(FORWARD)

static void (*programs_free)(void *);

EXPORTED void free(void *block)
{
    programs_free(block);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* Linked with -z initfirst, since other libraries allocate as they load. */
__attribute__((constructor)) static void find_programs_allocator(void)
{
    void *program = dlopen(NULL, RTLD_LAZY);
#define FIND(type, name, ...) programs_##name = (__typeof__(programs_##name))dlsym(program, #name);
    ALLOCATOR_FUNCTIONS(FIND)
    programs_free = (__typeof__(programs_free))dlsym(program, "free");
}
