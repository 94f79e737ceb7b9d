#include "core/front/bril/json_tree.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/limits.h"
#include "core/base/utf8.h"

namespace spillway::bril {
namespace {

/// The library tells no positions, so it is given an iterator that leaves word of how far it has come.
struct Telltale {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* place;
  uint32_t* taken;

  const char& operator*() const { return *place; }
  Telltale& operator++() {
    ++place;
    ++*taken;
    return *this;
  }
  bool operator==(const Telltale& other) const { return place == other.place; }
};

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  TreeBuilder(std::string_view text, Diagnostics& diagnostics) : text_(text), diagnostics_(diagnostics) {}

  std::optional<JsonValue> run() {
    const Telltale begin = {text_.data(), &taken_};
    const Telltale end = {text_.data() + text_.size(), &taken_};
    if (!nlohmann::json::sax_parse(begin, end, this)) return std::nullopt;
    return std::move(open_.front().parts.front());
  }

  bool null() override { return add(Is::Null, ""); }
  bool boolean(bool truth) override { return add(Is::Truth, truth ? "true" : "false"); }
  // Only a number with a minus sign comes here.
  bool number_integer(int64_t number) override { return add(Is::Number, number == 0 ? "-0" : std::to_string(number)); }
  bool number_unsigned(uint64_t number) override { return add(Is::Number, std::to_string(number)); }
  bool number_float(double /*number*/, const std::string& digits) override { return add(Is::Number, digits); }
  bool string(std::string& characters) override { return add(Is::String, std::move(characters)); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(size_t /*count*/) override { return open(Is::Object); }
  bool end_object() override { return close(); }
  bool start_array(size_t /*count*/) override { return open(Is::Array); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    key_ = std::move(name);
    return true;
  }

  // The library's sentence starts with its own codes and positions, and may end with all of a long token.
  bool parse_error(size_t /*position*/, const std::string& /*token*/, const nlohmann::json::exception& error) override {
    std::string_view reason = error.what();
    const size_t dash = reason.find(" - ");
    reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find(' ') + 1);
    constexpr size_t kLongest = 120;
    reason = reason.substr(0, std::min(reason.find("; last read"), kLongest));
    diagnostics_.error(here(), "this is not JSON: " + printable(reason));
    return false;
  }

 private:
  using Is = JsonValue::Is;

  Span here() const {
    const size_t last = text_.substr(0, taken_).find_last_not_of(" \t\r\n");
    if (last == std::string_view::npos) return {};
    const size_t start = startOfCharacter(text_, last);
    return {static_cast<uint32_t>(start), firstCharacter(text_.substr(start)).length};
  }

  bool add(Is is, std::string text) {
    open_.back().parts.push_back({is, here(), std::exchange(key_, {}), std::move(text)});
    return true;
  }

  bool open(Is is) {
    open_.push_back({is, here(), std::exchange(key_, {})});
    if (open_.size() <= limits::kNesting) return true;
    diagnostics_.error(here(), fmt::format("JSON may nest at most {} deep", limits::kNesting));
    return false;
  }

  bool close() {
    JsonValue whole = std::move(open_.back());
    open_.pop_back();
    open_.back().parts.push_back(std::move(whole));
    return true;
  }

  std::string_view text_;
  Diagnostics& diagnostics_;
  uint32_t taken_ = 0;
  std::string key_;
  std::vector<JsonValue> open_ = std::vector<JsonValue>(1);  // the first is there to hold the whole
};

}  // namespace

// Of two with one name, JavaScript keeps the last.
const JsonValue* JsonValue::member(std::string_view name) const {
  const auto found =
      std::find_if(parts.rbegin(), parts.rend(), [&](const JsonValue& each) { return each.key == name; });
  return found == parts.rend() || found->is == Is::Null ? nullptr : &*found;
}

std::optional<JsonValue> parseJson(std::string_view text, Diagnostics& diagnostics) {
  return TreeBuilder(text, diagnostics).run();
}

}  // namespace spillway::bril
