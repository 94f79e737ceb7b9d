#include "core/base/short_list.h"

#include <vector>

#include <gtest/gtest.h>

#include "core/base/random.h"

namespace spillway {
namespace {

TEST(ShortList, ActsAsAVectorDoes) {
  Random random(1);
  ShortList<uint32_t> list;
  std::vector<uint32_t> model;
  for (int step = 0; step < 2000; ++step) {
    const uint32_t at = random.below(model.size() + 1);
    const std::vector<uint32_t> ids(random.below(4), random.below(5));
    if (random.oneIn(2)) {
      list.insert(list.begin() + at, ids);
      model.insert(model.begin() + at, ids.begin(), ids.end());
    } else if (random.oneIn(2) && at < model.size()) {
      list.erase(list.begin() + at);
      model.erase(model.begin() + at);
    } else {
      const auto goes = [&](uint32_t id) { return id >= at; };
      list.eraseIf(goes);
      std::erase_if(model, goes);
      list = ShortList(list);
    }
    ASSERT_EQ(std::vector(list.begin(), list.end()), model);
  }
}

}  // namespace
}  // namespace spillway
