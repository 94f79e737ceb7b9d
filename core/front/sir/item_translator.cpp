#include "core/front/sir/item_translator.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/limits.h"

namespace spillway::sir {

ItemTranslator::ItemTranslator(const Tree& tree, const front::Joint& joint)
    : tree_(tree), joint_(joint), placement_(tree, joint) {}

void ItemTranslator::declare() {
  for (const ShapeId id : shapes().all().ids()) sourceTypes_.add(builder().addType(describe(id)));
  for (const Function& function : tree_.functions) declareFunction(function);
  for (const DataItem& item : tree_.data)
    joint_.offer(item.name, item.span, {builder().declareData(), {item.line.number, joint_.file}});
}

void ItemTranslator::declareFunction(const Function& function) {
  const FunctionId id = builder().declare(std::string(function.name), placement_.placed(function.resultType),
                                          at(function.span, function.line), function.inlining);
  if (function.name.empty()) return;
  joint_.offer(function.name, function.span,
               {.symbol = id,
                .line = {function.line.number, joint_.file},
                .prototype = placement_.placed(function.prototype()),
                .isBroken = function.hasBrokenHeader});
}

void ItemTranslator::defineData(Globals& globals) {
  for (const DataId id : tree_.data.ids()) define(id, globals);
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

void ItemTranslator::define(DataId id, Globals& globals) {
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
    } else if (const Global* global = globals.resolveAddress(address.span)) {
      data.addresses.push_back({address.offset, *global->symbol, address.addend});
    }
  }
  std::stable_sort(data.addresses.begin(), data.addresses.end(),
                   [](const auto& a, const auto& b) { return a.offset < b.offset; });
  builder().defineData(placement_.idOf(id), std::move(data));
}

// It gets a name, as an assembler would give it, so that a listing can refer to it.
DataId ItemTranslator::addString(std::string_view text, PositionId position) {
  const std::string file = joint_.file == FileId{} ? "" : fmt::format(".{}", indexOf(joint_.file));
  std::string name = fmt::format(".str{}{}", stringCount_++, file);
  while (joint_.exports.find(name) != nullptr) name = fmt::format(".str{}{}", stringCount_++, file);
  const DataId id = builder().declareData();
  builder().defineData(id, {.name = std::move(name),
                            .position = position,
                            .isConstant = true,
                            .size = static_cast<uint32_t>(text.size() + 1),
                            .bytes = {text.begin(), text.end()}});
  return id;
}

}  // namespace spillway::sir
