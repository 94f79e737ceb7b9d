// What nearly every file includes. Parsing it once takes two fifths off a first build. Files still name their own
// includes, which `./dev lint` checks by going without this.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#if __has_include(<fmt/format.h>)
#include <fmt/format.h>
#endif
