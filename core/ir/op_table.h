#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/ir/node_size.h"

// All that is known of each operation, in its row. op.h has the questions that are asked of it.
namespace spillway {

// clang-format off
enum class Op : uint8_t {
  Add, Sub, Mul, Div, Rem, Udiv, Urem, And, Or, Xor, Min, Max, Umin, Umax, Copysign,
  MulHigh, UmulHigh, AddSat, SubSat, UaddSat, UsubSat, Fma,
  Shl, Shr, Ushr, Rotl, Rotr,
  Neg, Abs, Not, Clz, Ctz, Popcnt, Bswap, Sqrt, Floor, Ceil, Trunc, Nearest,
  Eq, Ne, Lt, Le, Gt, Ge, Ult, Ule, Ugt, Uge,
  AddOverflows, SubOverflows, MulOverflows, UaddOverflows, UsubOverflows, UmulOverflows,
  Sext, Zext, Narrow, NarrowSat, NarrowUsat, Itof, Utof, Ftoi, Ftou, Fconv, Bitcast,
  Splat, Extract, Insert, Shuffle, Permute, Sum, Signs, LowHalf, HighHalf, Concat,
  Select, Slot, Load, Store, Len, Call, Print,
  New, Get, Set, Collect, Guard, Deopt, Lock, Unlock, Locked,
  Addr, Offset, Read, Write, CopyBytes, Fill, Release, LeaveUnset, VaStart, VaArg,
  Jump, Br, Switch, Ret, Throw, Trap, Tail,
  CallAt, ReadVolatile, CheckIndex,
  Deoptimise, Pack, Lanewise, Copy, Constant, Parameter, Phi, LoadLocal, StoreLocal,
  NewArray, LoadElement, StoreElement,
  State, Virtual, Snapshot,
};
// clang-format on

/// How an operation's operands and result relate, which is all that parsing and checking need to know of most.
enum class Signature : uint8_t {
  Unary,       // T -> T
  Binary,      // T, T -> T
  Ternary,     // T, T, T -> T
  Shift,       // T, any integer -> T
  Comparison,  // T, T -> i32
  Overflow,    // T, T -> i32
  Conversion,  // a variable -> the stated type
  Select,      // any integer, T, T -> T
  Special,
};

enum class Domain : uint8_t { Integers, Floats, Numbers, Any };

using Traits = uint32_t;

/// Each of these allows or demands something, so an operation that has none is left just where it is.
namespace trait {
constexpr Traits kInternal = 1U << 0;    // no text can name it
constexpr Traits kPure = 1U << 1;        // its result depends on its operands alone, though it may trap
constexpr Traits kCommutes = 1U << 2;    // its operands can be exchanged
constexpr Traits kIdempotent = 1U << 3;  // of x and x, it gives x
constexpr Traits kChooses = 1U << 4;     // it gives the lesser or the greater operand
constexpr Traits kDivides = 1U << 5;     // of integers, it traps on zero
constexpr Traits kUnsigned = 1U << 6;    // its integers have no sign

constexpr Traits kVector = 1U << 7;      // it has to do with vectors or masks alone
constexpr Traits kIntLanes = 1U << 8;    // it also takes vectors of integers, lane by lane
constexpr Traits kFloatLanes = 1U << 9;  // likewise, of floats
constexpr Traits kLanes = kIntLanes | kFloatLanes;
constexpr Traits kMasks = 1U << 10;  // it also takes masks

constexpr Traits kTerminator = 1U << 11;  // nothing follows it in its block
constexpr Traits kSafepoint = 1U << 12;   // the runtime may look at the frame meanwhile
constexpr Traits kManaged = 1U << 13;     // whatever its operands, it involves the heap or the runtime
constexpr Traits kLoad = 1U << 14;        // it gives what is in memory
constexpr Traits kStore = 1U << 15;       // it puts its last operand there
constexpr Traits kWrites = 1U << 16;      // it changes memory in some other way
constexpr Traits kDescribes = 1U << 17;   // it only describes other values, for deoptimisation
constexpr Traits kPassesOn = 1U << 18;    // it gives one of its operands, unchanged
constexpr Traits kMakesValue = 1U << 27;  // it has no operands, and does nothing but give a value
constexpr Traits kCalls = 1U << 28;       // it runs another function
constexpr Traits kRaw = 1U << 29;         // it reaches memory through a ptr
}  // namespace trait

struct OpInfo {
  std::string_view name;
  Signature signature = Signature::Special;
  Domain domain = Domain::Any;      // of T, or of a conversion's operand
  NodeSize size = NodeSize::Unset;  // that of its nearest twin in Graal
  std::string_view twin;
  Traits traits = 0;
  std::optional<Op> mirror;    // the comparison that gives the same answer with its operands exchanged
  std::optional<Op> opposite;  // the one that gives the other answer, for integers. Floats have none, because of NaN
};

constexpr OpInfo rowOfOperation(Op op) {
  using enum Op;
  using enum Domain;
  using enum NodeSize;
  using namespace trait;
  using Signature::Binary, Signature::Comparison, Signature::Conversion, Signature::Overflow, Signature::Shift,
      Signature::Special, Signature::Ternary, Signature::Unary;
  // clang-format off
  switch (op) {
    case Add: return {"add", Binary, Numbers, Size1, "AddNode", kPure | kCommutes | kLanes};
    case Sub: return {"sub", Binary, Numbers, Size1, "SubNode", kPure | kLanes};
    case Mul: return {"mul", Binary, Numbers, Size1, "MulNode", kPure | kCommutes | kLanes};
    case Div: return {"div", Binary, Numbers, Size1, "SignedDivNode", kPure | kDivides | kFloatLanes};
    case Rem: return {"rem", Binary, Integers, Size1, "SignedRemNode", kPure | kDivides};
    case Udiv: return {"udiv", Binary, Integers, Size1, "UnsignedDivNode", kPure | kDivides | kUnsigned};
    case Urem: return {"urem", Binary, Integers, Size1, "UnsignedRemNode", kPure | kDivides | kUnsigned};
    case And: return {"and", Binary, Integers, Size1, "AndNode", kPure | kCommutes | kIdempotent | kIntLanes | kMasks};
    case Or: return {"or", Binary, Integers, Size1, "OrNode", kPure | kCommutes | kIdempotent | kIntLanes | kMasks};
    case Xor: return {"xor", Binary, Integers, Size1, "XorNode", kPure | kCommutes | kIntLanes | kMasks};
    case Min: return {"min", Binary, Numbers, Size2, "ConditionalNode",
                      kPure | kCommutes | kIdempotent | kChooses | kLanes};
    case Max: return {"max", Binary, Numbers, Size2, "ConditionalNode",
                      kPure | kCommutes | kIdempotent | kChooses | kLanes};
    case Umin: return {"umin", Binary, Integers, Size2, "ConditionalNode",
                       kPure | kCommutes | kIdempotent | kChooses | kUnsigned | kIntLanes};
    case Umax: return {"umax", Binary, Integers, Size2, "ConditionalNode",
                       kPure | kCommutes | kIdempotent | kChooses | kUnsigned | kIntLanes};
    case Copysign: return {"copysign", Binary, Floats, Size1, "AbsNode", kPure};

    case MulHigh: return {"mulh", Binary, Integers, Size1, "MulNode", kPure | kCommutes};
    case UmulHigh: return {"umulh", Binary, Integers, Size1, "MulNode", kPure | kCommutes | kUnsigned};
    case AddSat: return {"add_sat", Binary, Integers, Size2, "ConditionalNode", kPure | kCommutes | kIntLanes};
    case SubSat: return {"sub_sat", Binary, Integers, Size2, "ConditionalNode", kPure | kIntLanes};
    case UaddSat: return {"uadd_sat", Binary, Integers, Size2, "ConditionalNode",
                          kPure | kCommutes | kUnsigned | kIntLanes};
    case UsubSat: return {"usub_sat", Binary, Integers, Size2, "ConditionalNode", kPure | kUnsigned | kIntLanes};
    case Fma: return {"fma", Ternary, Floats, Size1, "MulNode", kPure | kFloatLanes};

    case Shl: return {"shl", Shift, Integers, Size1, "LeftShiftNode", kPure | kIntLanes};
    case Shr: return {"shr", Shift, Integers, Size1, "RightShiftNode", kPure | kIntLanes};
    case Ushr: return {"ushr", Shift, Integers, Size1, "UnsignedRightShiftNode", kPure | kUnsigned | kIntLanes};
    case Rotl: return {"rotl", Shift, Integers, Size1, "LeftShiftNode", kPure};
    case Rotr: return {"rotr", Shift, Integers, Size1, "RightShiftNode", kPure};

    case Neg: return {"neg", Unary, Numbers, Size1, "NegateNode", kPure | kLanes};
    case Abs: return {"abs", Unary, Numbers, Size1, "AbsNode", kPure | kLanes};
    case Not: return {"not", Unary, Integers, Size1, "NotNode", kPure | kIntLanes | kMasks};
    case Clz: return {"clz", Unary, Integers, Size1, "NotNode", kPure};
    case Ctz: return {"ctz", Unary, Integers, Size1, "NotNode", kPure};
    case Popcnt: return {"popcnt", Unary, Integers, Size1, "NotNode", kPure};
    case Bswap: return {"bswap", Unary, Integers, Size1, "NotNode", kPure | kIntLanes};
    case Sqrt: return {"sqrt", Unary, Floats, Size1, "SqrtNode", kPure | kFloatLanes};
    case Floor: return {"floor", Unary, Floats, Size1, "FloatConvertNode", kPure};
    case Ceil: return {"ceil", Unary, Floats, Size1, "FloatConvertNode", kPure};
    case Trunc: return {"trunc", Unary, Floats, Size1, "FloatConvertNode", kPure};
    case Nearest: return {"nearest", Unary, Floats, Size1, "FloatConvertNode", kPure};

    case Eq: return {"eq", Comparison, Any, Size1, "IntegerEqualsNode", kPure | kCommutes | kLanes, Eq, Ne};
    case Ne: return {"ne", Comparison, Any, Size1, "IntegerEqualsNode", kPure | kCommutes | kLanes, Ne, Eq};
    case Lt: return {"lt", Comparison, Numbers, Size1, "IntegerLessThanNode", kPure | kLanes, Gt, Ge};
    case Le: return {"le", Comparison, Numbers, Size1, "IntegerLessThanNode", kPure | kLanes, Ge, Gt};
    case Gt: return {"gt", Comparison, Numbers, Size1, "IntegerLessThanNode", kPure | kLanes, Lt, Le};
    case Ge: return {"ge", Comparison, Numbers, Size1, "IntegerLessThanNode", kPure | kLanes, Le, Lt};
    case Ult: return {"ult", Comparison, Integers, Size1, "IntegerBelowNode", kPure | kUnsigned | kIntLanes, Ugt, Uge};
    case Ule: return {"ule", Comparison, Integers, Size1, "IntegerBelowNode", kPure | kUnsigned | kIntLanes, Uge, Ugt};
    case Ugt: return {"ugt", Comparison, Integers, Size1, "IntegerBelowNode", kPure | kUnsigned | kIntLanes, Ult, Ule};
    case Uge: return {"uge", Comparison, Integers, Size1, "IntegerBelowNode", kPure | kUnsigned | kIntLanes, Ule, Ult};

    case AddOverflows: return {"add_overflows", Overflow, Integers, Size1, "AddNode", kPure | kCommutes};
    case SubOverflows: return {"sub_overflows", Overflow, Integers, Size1, "SubNode", kPure};
    case MulOverflows: return {"mul_overflows", Overflow, Integers, Size1, "MulNode", kPure | kCommutes};
    case UaddOverflows: return {"uadd_overflows", Overflow, Integers, Size1, "AddNode", kPure | kCommutes | kUnsigned};
    case UsubOverflows: return {"usub_overflows", Overflow, Integers, Size1, "SubNode", kPure | kUnsigned};
    case UmulOverflows: return {"umul_overflows", Overflow, Integers, Size1, "MulNode", kPure | kCommutes | kUnsigned};

    case Sext: return {"sext", Conversion, Integers, Size1, "SignExtendNode", kPure};
    case Zext: return {"zext", Conversion, Integers, Size1, "ZeroExtendNode", kPure | kUnsigned};
    case Narrow: return {"narrow", Conversion, Integers, Size1, "NarrowNode", kPure};
    case NarrowSat: return {"narrow_sat", Conversion, Integers, Size2, "ConditionalNode", kPure};
    case NarrowUsat: return {"narrow_usat", Conversion, Integers, Size2, "ConditionalNode", kPure};
    case Itof: return {"itof", Conversion, Integers, Size1, "FloatConvertNode", kPure};
    case Utof: return {"utof", Conversion, Integers, Size1, "FloatConvertNode", kPure | kUnsigned};
    case Ftoi: return {"ftoi", Conversion, Floats, Size1, "FloatConvertNode", kPure};
    case Ftou: return {"ftou", Conversion, Floats, Size1, "FloatConvertNode", kPure | kUnsigned};
    case Fconv: return {"fconv", Conversion, Floats, Size1, "FloatConvertNode", kPure};
    case Bitcast: return {"bitcast", Conversion, Numbers, Size1, "ReinterpretNode", kPure};

    case Splat: return {"splat", Special, Any, Size1, "ReinterpretNode", kPure | kVector};
    case Extract: return {"extract", Special, Any, Size1, "NarrowNode", kPure | kVector};
    case Insert: return {"insert", Special, Any, Size1, "OrNode", kPure | kVector};
    case Shuffle: return {"shuffle", Special, Any, Size1, "ReinterpretNode", kPure | kVector};
    case Permute: return {"permute", Special, Any, Size1, "ReinterpretNode", kInternal | kPure | kVector};
    case Sum: return {"sum", Special, Any, Size1, "AddNode", kPure | kVector};
    case Signs: return {"signs", Special, Any, Size1, "NarrowNode", kPure | kVector};
    case LowHalf: return {"low_half", Special, Any, Size1, "NarrowNode", kPure | kVector};
    case HighHalf: return {"high_half", Special, Any, Size1, "NarrowNode", kPure | kVector};
    case Concat: return {"concat", Special, Any, Size1, "OrNode", kPure | kVector};

    case Select: return {"select", Signature::Select, Any, Size2, "ConditionalNode", kPure | kLanes | kMasks};
    case Slot: return {"slot", Special, Any, Size8, "NewArrayNode", kWrites};
    case Load: return {"load", Special, Any, Size8, "LoadIndexedNode", kLoad};
    case Store: return {"store", Special, Any, Size8, "StoreIndexedNode", kStore};
    case Len: return {"len", Special, Any, Size1, "ArrayLengthNode", kLoad};
    case Call: return {"call", Special, Any, Size2, "ForeignCallNode", kSafepoint | kCalls};
    case Print: return {"print", Special, Any, Size2, "ForeignCallNode"};

    case New: return {"new", Special, Any, Size8, "NewInstanceNode", kSafepoint | kManaged};
    case Get: return {"get", Special, Any, Size1, "LoadFieldNode", kManaged | kLoad};
    case Set: return {"set", Special, Any, Size1, "StoreFieldNode", kManaged | kStore};
    case Collect: return {"collect", Special, Any, Size2, "ForeignCallNode", kSafepoint | kManaged};
    case Guard: return {"guard", Special, Any, Size2, "FixedGuardNode", kSafepoint | kManaged};
    case Deopt: return {"deopt", Special, Any, Unknown, "DeoptimizeNode", kSafepoint | kManaged};
    case Lock: return {"lock", Special, Any, Size64, "MonitorEnterNode", kManaged | kWrites};
    case Unlock: return {"unlock", Special, Any, Size64, "MonitorExitNode", kManaged | kWrites};
    case Locked: return {"locked", Special, Any, Size1, "ReadNode", kManaged | kLoad};

    case Addr: return {"addr", Special, Any, Size1, "ConstantNode", kMakesValue};
    case Offset: return {"offset", Special, Any, Size1, "AddNode", kPure};
    case Read: return {"read", Special, Any, Size1, "ReadNode", kRaw | kLoad};
    case Write: return {"write", Special, Any, Size1, "WriteNode", kRaw | kStore};
    case CopyBytes: return {"copy", Special, Any, Size2, "ForeignCallNode", kRaw | kWrites};
    case Fill: return {"fill", Special, Any, Size2, "ForeignCallNode", kRaw | kWrites};
    case Release: return {"release", Special, Any, Size1, "WriteNode", kWrites};
    case LeaveUnset: return {"unset", Special, Any, Size1, "ConstantNode", kMakesValue};
    case VaStart: return {"va_start", Special, Any, Size1, "WriteNode", kRaw | kWrites};
    case VaArg: return {"va_arg", Special, Any, Size1, "WriteNode", kRaw | kWrites};

    case Jump: return {"jump", Special, Any, Size0, "EndNode", kTerminator};
    case Br: return {"br", Special, Any, Size2, "IfNode", kTerminator};
    case Switch: return {"switch", Special, Any, Unknown, "IntegerSwitchNode", kTerminator};
    case Ret: return {"ret", Special, Any, Size2, "ReturnNode", kTerminator};
    case Throw: return {"throw", Special, Any, Size8, "UnwindNode", kTerminator | kSafepoint};
    case Trap: return {"trap", Special, Any, Unknown, "DeoptimizeNode", kTerminator};
    case Tail: return {"tail", Special, Any, Size2, "ForeignCallNode", kTerminator | kCalls};
    case CallAt: return {"call", Special, Any, Size2, "ForeignCallNode", kInternal | kSafepoint | kCalls};

    case ReadVolatile: return {"read_volatile", Special, Any, Size1, "ReadNode", kInternal | kRaw};
    case CheckIndex: return {"check_index", Special, Any, Size2, "FixedGuardNode", kInternal};
    case Deoptimise: return {"deoptimise", Special, Any, Unknown, "DeoptimizeNode",
                             kInternal | kTerminator | kSafepoint};
    case Pack: return {"pack", Special, Any, Size1, "ConstantNode", kInternal | kPure | kVector};
    case Lanewise: return {"lanewise", Special, Any, Unset, "", kInternal | kPure | kVector};
    case Copy: return {"copy", Unary, Any, Ignored, "GraphDecoder$ProxyPlaceholder",
                       kInternal | kLanes | kMasks | kPassesOn};
    case Constant: return {"constant", Special, Any, Size1, "ConstantNode", kInternal};
    case Parameter: return {"parameter", Special, Any, Size1, "ParameterNode", kInternal};
    case Phi: return {"phi", Special, Any, Size1, "ValuePhiNode", kInternal | kPassesOn};
    case LoadLocal: return {"load_local", Special, Any, Size1, "ReadNode", kInternal | kLoad};
    case StoreLocal: return {"store_local", Special, Any, Size1, "WriteNode", kInternal | kStore};
    case NewArray: return {"new_array", Special, Any, Size8, "NewArrayNode", kInternal | kSafepoint | kManaged};
    case LoadElement: return {"load_element", Special, Any, Size8, "LoadIndexedNode", kInternal | kManaged | kLoad};
    case StoreElement: return {"store_element", Special, Any, Size8, "StoreIndexedNode", kInternal | kManaged | kStore};

    case State: return {"state", Special, Any, Size1, "FrameState", kInternal | kDescribes};
    case Virtual: return {"virtual", Special, Any, Size0, "VirtualInstanceNode", kInternal | kDescribes};
    case Snapshot: return {"snapshot", Special, Any, Size0, "VirtualInstanceNode", kInternal | kDescribes};
  }
  // clang-format on
  return {};
}

}  // namespace spillway
