#pragma once

#include <cstdint>
#include <vector>

#include "core/meta/lanes.h"
#include "core/meta/site.h"

// How a function that is being described keeps track of its source.
//
// Beside its code, each block has a trail: the points that the interpreter passes there, in order, each with the values
// that it reads from variables and writes to them. Passes move and remove instructions and leave the trail alone. Only
// those that copy, split or join blocks do the same to their trails. So the points along any path through the final
// code are just what the interpreter would do on that path, however little code is left for them.
//
// A point is no use of a value: it keeps nothing alive and makes no phi. One that names a value which is never computed
// only tells less.
namespace spillway {

struct Point {
  enum class Is : uint8_t {
    Entry,  // of a frame, whose variables are unassigned until it writes the parameters
    Label,
    Statement,
    Effect,       // a statement that prints, calls or stores
    InlinedCall,  // such a statement, up to its callee's entry
    Return,       // and the rest of it, once the frame `callee` has ended
  };

  Is is = Is::Statement;
  /// It was on one side of a branch that has become a `select`, and may or may not be passed.
  bool isSpeculated = false;
  Site site;
  FrameId callee = kNo<FrameId>;
  Slice reads;   // of the bindings: what variables are known to have before it
  Slice writes;  // and what they get after it
  PointId next = kNo<PointId>;
};

template <class Value>
struct Binding {
  LocalId local;  // none where the value is a virtual object that is made anew
  Value value;    // none if it is not known
};

struct TrailConstant {
  Type type = Type::None;
  WideBits bits{};
};

/// The part of a function's trails that names no values, and is the same in each of its forms.
struct TrailOutline {
  IdMap<FrameId, SourceFrame> frames;
  IdMap<PointId, Point> points;
  uint32_t localCount = 0;  // the frames' variables, and then the virtual objects' fields
  IdMap<VirtualId, VirtualFields> virtuals;
  std::vector<uint32_t> leftToInterpreter;

  bool areKept() const { return !frames.empty(); }
};

}  // namespace spillway
