// What nearly every file includes. Parsing it once takes two fifths off a first build. Files still name their own
// includes, which `./dev lint` checks by going without this.

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#if __has_include(<fmt/format.h>)
#include <fmt/format.h>
#endif
