#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/meta/metadata.h"

namespace spillway::hardware {

// What the runner needs of an image besides its bytes. Both ends are one build, so plain data goes as it is.

/// Names each part once, for an archive that writes it or one that reads it.
template <class Archive, class MetadataOrConst, class Text>
void transfer(Archive& archive, MetadataOrConst& metadata, Text& source) {
  archive.value(metadata.options);
  archive.value(metadata.usesHeap);
  archive.length(metadata.classes);
  for (auto& layout : metadata.classes) {
    archive.value(layout.size);
    archive.values(layout.referenceOffsets);
  }
  archive.length(metadata.functions);
  for (auto& code : metadata.functions) {
    archive.value(code.entry);
    archive.value(code.frameSize);
    archive.value(code.stackArgumentBytes);
    archive.value(code.resultType);
    archive.value(code.result);
    archive.values(code.parameters);
    archive.values(code.saved);
    archive.values(code.table.safepoints);
    archive.values(code.table.referenceSlots);
    archive.values(code.table.frames);
    archive.values(code.table.objects);
    archive.values(code.table.values);
    archive.values(code.table.constants);
  }
  archive.values(source);
}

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
    for (const auto& each : list) value(each);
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
    for (auto& each : list) value(each);
  }
};

}  // namespace spillway::hardware
