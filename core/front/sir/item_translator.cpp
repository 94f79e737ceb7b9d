#include "core/front/sir/item_translator.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/limits.h"

namespace spillway::sir {

ItemTranslator::ItemTranslator(const Tree& tree, Globals& globals, program::Builder& builder, FileId file)
    : tree_(tree), globals_(globals), builder_(builder), file_(file) {}

void ItemTranslator::translate() {
  for (const Class& written : tree_.classes) {
    std::vector<program::Field> fields;
    for (const Field& field : written.fields) fields.push_back({std::string(field.name), field.type});
    builder_.defineClass(builder_.declareClass(std::string(written.name)), std::move(fields));
  }
  for (const Function& function : tree_.functions)
    builder_.declare(std::string(function.name), function.resultType, at(function.span, function.line),
                     function.inlining);
  addShapes();
  for (size_t i = 0; i < tree_.data.size(); ++i) builder_.declareData();
  for (const DataId id : tree_.data.ids()) define(id);
}

void ItemTranslator::addShapes() {
  for (const ShapeId id : shapes().all().ids()) sourceTypes_.add(builder_.addType(describe(id)));
  for (const ShapeId id : shapes().named()) {
    const Shape& shape = shapes()[id];
    builder_.addAggregate({std::string(shape.name), static_cast<uint32_t>(shape.size), shape.alignment, shape.parts});
  }
}

program::SourceType ItemTranslator::describe(ShapeId id) const {
  using Is = program::SourceType::Is;
  const Shape& shape = shapes()[id];
  // One that is past the limit is an error already, and nothing has it.
  if (shape.size > limits::kDataBytes) return {.is = Is::Record};
  program::SourceType type = {.name = shapes().nameOf(id), .size = static_cast<uint32_t>(shape.size)};
  if (shape.isArray()) {
    type.is = Is::Array;
    type.element = sourceTypes_[shape.element];
  } else if (shape.isStruct()) {
    type.is = Is::Record;
    for (const Shape::Member& member : shape.members)
      type.members.push_back({std::string(member.name), sourceTypes_[member.shape], member.offset});
  } else {
    type.scalar = isMask(shape.value) ? integerOfSameSize(shape.value) : shape.value;
  }
  return type;
}

void ItemTranslator::define(DataId id) {
  const DataItem& item = tree_.data[id];
  const Shape& shape = shapes()[item.shape];
  program::Data data = {.name = std::string(item.name),
                        .position = at(item.span, item.line),
                        .isConstant = item.isConstant,
                        .size = static_cast<uint32_t>(shape.size),
                        .alignment = std::max(item.alignment, shape.alignment),
                        .bytes = item.bytes,
                        .sourceType = sourceTypes_[item.shape]};
  for (const DataItem::Address& address : item.addresses) {
    if (address.text) {
      data.addresses.push_back(
          {address.offset, addString(*address.text, at(address.span, address.line)), address.addend});
    } else if (const Global* global = globals_.resolveAddress(address.span)) {
      data.addresses.push_back({address.offset, *global->symbol, address.addend});
    }
  }
  std::stable_sort(data.addresses.begin(), data.addresses.end(),
                   [](const auto& a, const auto& b) { return a.offset < b.offset; });
  builder_.defineData(id, std::move(data));
}

// It gets a name, as an assembler would give it, so that a listing can refer to it.
DataId ItemTranslator::addString(std::string_view text, PositionId position) {
  std::string name = fmt::format(".str{}", stringCount_++);
  while (globals_.defines(name)) name = fmt::format(".str{}", stringCount_++);
  const DataId id = builder_.declareData();
  builder_.defineData(id, {.name = std::move(name),
                           .position = position,
                           .isConstant = true,
                           .size = static_cast<uint32_t>(text.size() + 1),
                           .bytes = {text.begin(), text.end()}});
  return id;
}

}  // namespace spillway::sir
