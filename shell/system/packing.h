#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace spillway {

// Archives for what one of our processes tells another. Both ends are one build, so plain data goes as it is.

struct Packer {
  std::string bytes;

  template <class Value>
  void value(const Value& each) {
    static_assert(std::is_trivially_copyable_v<Value>);
    bytes.append(reinterpret_cast<const char*>(&each), sizeof each);
  }

  template <class List>
  void length(const List& list) {
    value(size_t{list.size()});
  }

  template <class List>
  void values(const List& list) {
    length(list);
    static_assert(std::is_trivially_copyable_v<typename List::value_type>);
    if (!list.empty()) bytes.append(reinterpret_cast<const char*>(list.data()), list.size() * sizeof list[0]);
  }
};

struct Unpacker {
  std::string_view rest;

  template <class Value>
  void value(Value& each) {
    std::memcpy(&each, rest.data(), sizeof each);
    rest.remove_prefix(sizeof each);
  }

  template <class List>
  void length(List& list) {
    size_t size = 0;
    value(size);
    list.resize(size);
  }

  template <class List>
  void values(List& list) {
    length(list);
    const size_t size = list.size() * sizeof list[0];
    if (size > 0) std::memcpy(list.data(), rest.data(), size);
    rest.remove_prefix(size);
  }
};

}  // namespace spillway
