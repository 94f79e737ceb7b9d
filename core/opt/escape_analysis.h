#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "core/ssa/function.h"

namespace spillway::opt {

enum class ObjectId : uint32_t {};

/// Finds the allocations whose objects only this function's own accesses and frame states can ever see.
///
/// An object may be stored in another such object, provided that every store to that field is in the block that
/// allocates its holder. The field then has one known value at each place, and a load of it is the object again.
class EscapeAnalysis {
 public:
  struct Field {
    Type type = Type::None;
    bool isSetElsewhere = false;      // than in its holder's block
    std::vector<ObjectId> objects;    // all that are ever stored in it
    ObjectId latest = kNo<ObjectId>;  // what it has after the stores seen so far
  };

  struct Object {
    ssa::ValueId allocation;
    ssa::BlockId block;
    std::map<uint32_t, Field> fields;  // those that are stored to, by offset
    std::string_view escape;           // how it escapes, if it does
    Line escapeLine;
  };

  explicit EscapeAnalysis(const ssa::Function& function);

  const IdMap<ObjectId, Object>& objects() const { return objects_; }

  /// The object that a value is, if that does not escape.
  ObjectId localObjectOf(ssa::ValueId value) const {
    const ObjectId object = objectOf(value);
    return object != kNo<ObjectId> && objects_[object].escape.empty() ? object : kNo<ObjectId>;
  }

  /// The offset that an access of a field, or of an element at a constant index, reaches.
  uint32_t offsetOf(ssa::ValueId access) const;

 private:
  ObjectId objectOf(ssa::ValueId value) const {
    return indexOf(value) < objectOf_.size() ? objectOf_[value] : kNo<ObjectId>;
  }
  void visit(ssa::ValueId value, ssa::BlockId block);
  void addObject(ssa::ValueId allocation, ssa::BlockId block);
  void visitAccess(ssa::ValueId access, ssa::BlockId block);
  bool reachesOneElement(ssa::ValueId access, ObjectId array) const;
  void escape(ObjectId object, std::string_view how, Line line);
  void escapeOperandsOf(ssa::ValueId user, std::string_view how);
  void spreadEscapes();

  const ssa::Function& function_;
  IdMap<ObjectId, Object> objects_;
  IdMap<ssa::ValueId, ObjectId> objectOf_;
  bool mergesLocks_ = false;
};

}  // namespace spillway::opt
