#include "core/opt/escape_analysis.h"

#include "core/meta/object_layout.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::ValueId;

constexpr uint64_t kLongestArray = 32;

}  // namespace

EscapeAnalysis::EscapeAnalysis(const ssa::Function& function)
    : function_(function), objectOf_(function.values.size(), kNo<ObjectId>) {
  for (const ssa::Block& block : function.blocks) {
    for (const ValueId phi : block.phis) mergesLocks_ = mergesLocks_ || function.typeOf(phi) == Type::Object;
  }
  for (const BlockId block : function.blocks.ids()) {
    for (const ValueId value : function.blocks[block].code) visit(value, block);
  }
  for (const ssa::Block& block : function.blocks) {
    for (const ValueId phi : block.phis) escapeOperandsOf(phi, "it meets another reference");
  }
  spreadEscapes();
}

void EscapeAnalysis::visit(ValueId value, BlockId block) {
  switch (function_.opOf(value)) {
    case Op::New:
    case Op::NewArray:
      return addObject(value, block);
    case Op::Get:
    case Op::Set:
    case Op::LoadElement:
    case Op::StoreElement:
      return visitAccess(value, block);
    case Op::Lock:
      if (mergesLocks_) escapeOperandsOf(value, "it is locked, and paths differ in their locks");
      return;
    case Op::Unlock:
    case Op::Locked:
    case Op::Len:
    case Op::Eq:
    case Op::Ne:
    case Op::State:
      return;
    case Op::Call:
    case Op::CallAt:
    case Op::Tail:
      return escapeOperandsOf(value, "it is passed to a call");
    case Op::Ret:
      return escapeOperandsOf(value, "it is returned");
    case Op::StoreLocal:
      return escapeOperandsOf(value, "its variable is on the stack");
    default:
      return escapeOperandsOf(value, "it meets another reference");
  }
}

void EscapeAnalysis::addObject(ValueId allocation, BlockId block) {
  objectOf_[allocation] = objects_.add({allocation, block});
  if (function_.opOf(allocation) == Op::New) return;
  const ValueId length = function_.operand(allocation, 0);
  if (!function_.isConstant(length) || function_.bitsOf(length) > kLongestArray) {
    escape(objectOf_[allocation], "its length is not a small constant", function_.origins[allocation].line);
  }
}

bool EscapeAnalysis::reachesOneElement(ValueId access, ObjectId array) const {
  const ValueId index = function_.operand(access, 1);
  const ValueId length = function_.operand(objects_[array].allocation, 0);
  return function_.isConstant(index) && function_.isConstant(length) &&
         function_.bitsOf(index) < function_.bitsOf(length) && function_.elementCountOf(access) == 1;
}

void EscapeAnalysis::visitAccess(ValueId access, BlockId block) {
  const Op op = function_.opOf(access);
  const Line line = function_.origins[access].line;
  ObjectId holder = objectOf(function_.operand(access, 0));
  if (holder != kNo<ObjectId> && op != Op::Get && op != Op::Set && !reachesOneElement(access, holder)) {
    escape(std::exchange(holder, kNo<ObjectId>), "its index is not a constant within bounds", line);
  }
  if (!isStore(op)) {
    if (holder == kNo<ObjectId>) return;
    const auto field = objects_[holder].fields.find(offsetOf(access));
    if (field != objects_[holder].fields.end()) objectOf_[access] = field->second.latest;
    return;
  }

  const ValueId stored = function_.operandsOf(access).back();
  if (holder == kNo<ObjectId>) return escape(objectOf(stored), "it is stored in the heap", line);
  Field& field = objects_[holder].fields[offsetOf(access)];
  field.type = function_.typeOf(stored);
  field.isSetElsewhere = field.isSetElsewhere || block != objects_[holder].block;
  field.latest = objectOf(stored);
  if (field.latest != kNo<ObjectId>) field.objects.push_back(field.latest);
}

uint32_t EscapeAnalysis::offsetOf(ValueId access) const {
  const Op op = function_.opOf(access);
  if (op == Op::Get || op == Op::Set) return function_.values[access].detail;
  return static_cast<uint32_t>(
      offsetOfElement(function_.typeOf(function_.operand(access, 0)), function_.bitsOf(function_.operand(access, 1))));
}

void EscapeAnalysis::escape(ObjectId object, std::string_view how, Line line) {
  if (object == kNo<ObjectId> || !objects_[object].escape.empty()) return;
  objects_[object].escape = how;
  objects_[object].escapeLine = line;
}

void EscapeAnalysis::escapeOperandsOf(ValueId user, std::string_view how) {
  for (const ValueId operand : function_.operandsOf(user)) escape(objectOf(operand), how, function_.origins[user].line);
}

// A load that was taken for the wrong object read a field that lets all of its objects escape here. So whatever was
// done through it counts as done to the heap.
void EscapeAnalysis::spreadEscapes() {
  std::vector<ObjectId> pending;
  for (const ObjectId id : objects_.ids()) pending.push_back(id);
  while (!pending.empty()) {
    const Object& holder = objects_[pending.back()];
    pending.pop_back();
    for (const auto& [offset, field] : holder.fields) {
      if (holder.escape.empty() && !field.isSetElsewhere) continue;
      for (const ObjectId held : field.objects) {
        if (objects_[held].escape.empty()) pending.push_back(held);
        escape(held, holder.escape.empty() ? "it is in a field that changes later" : "it is in an object that escapes",
               function_.origins[holder.allocation].line);
      }
    }
  }
}

}  // namespace spillway::opt
