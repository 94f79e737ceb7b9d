#include "core/base/json_writer.h"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace spillway {

void JsonWriter::value(std::string_view text) {
  const auto isPlain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::all_of(text.begin(), text.end(), isPlain)) {
    return token(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  token("\"");
  text_.append(text).push_back('"');
}

void JsonWriter::value(double number) { token(nlohmann::json(number).dump()); }

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  needsComma_ = false;
  return *this;
}

void JsonWriter::token(std::string_view text) {
  if (needsComma_) text_ += ',';
  text_ += text;
  needsComma_ = true;
}

void JsonWriter::open(char bracket) {
  token({&bracket, 1});
  needsComma_ = false;
}

void JsonWriter::close(char bracket) {
  constexpr size_t kChunk = 1 << 16;
  text_ += bracket;
  needsComma_ = true;
  if (!sink_ || text_.size() < kChunk) return;
  sink_(text_);
  text_.clear();
}

}  // namespace spillway
