#pragma once

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "core/base/limits.h"

namespace spillway::shell {

/// Has malloc keep freed memory for the next request. As it comes, glibc maps each large table afresh and unmaps it
/// when it is freed, so every stage of a large compilation would fault in the pages that the last one gave back.
inline void keepFreedMemory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 * limits::kMebibyte);
  mallopt(M_TRIM_THRESHOLD, 256 * limits::kMebibyte);
#endif
}

}  // namespace spillway::shell
