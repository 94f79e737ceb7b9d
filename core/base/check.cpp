#include "core/base/check.h"

#include <cstdio>
#include <cstdlib>

namespace spillway {

// The only output in all of core: there is no caller left to hand the message to.
void internalFault(std::string_view what) {
  std::fprintf(stderr, "spillway: internal fault: %.*s\n", static_cast<int>(what.size()), what.data());
  std::abort();
}

}  // namespace spillway
