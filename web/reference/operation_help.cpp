#include <algorithm>
#include <iterator>

#include "web/reference/help.h"

namespace spillway::web {
namespace {

struct OperationEntry {
  Op op;
  std::string_view form;
  std::string_view text;
};

constexpr OperationEntry kOperationEntries[] = {
    {Op::Add, "x = add a, b", "a + b. Integers wrap round."},
    {Op::Sub, "x = sub a, b", "a − b. Integers wrap round."},
    {Op::Mul, "x = mul a, b", "a × b. Of integers, only the low bits are kept."},
    {Op::Div, "x = div a, b", "a / b. Integers are read as signed, round towards zero, and trap if b is 0."},
    {Op::Rem, "x = rem a, b", "What a signed division leaves, with the sign of a. It traps if b is 0."},
    {Op::Udiv, "x = udiv a, b", "a / b, both read as unsigned. It traps if b is 0."},
    {Op::Urem, "x = urem a, b", "What an unsigned division leaves. It traps if b is 0."},
    {Op::And, "x = and a, b", "The bits that are set in both."},
    {Op::Or, "x = or a, b", "The bits that are set in either."},
    {Op::Xor, "x = xor a, b", "The bits in which they differ."},
    {Op::Min, "x = min a, b",
     "The smaller. Integers are read as signed. Floats give NaN if either is, and -0 is below +0."},
    {Op::Max, "x = max a, b",
     "The larger. Integers are read as signed. Floats give NaN if either is, and +0 is above -0."},
    {Op::Umin, "x = umin a, b", "The smaller, both read as unsigned."},
    {Op::Umax, "x = umax a, b", "The larger, both read as unsigned."},
    {Op::Copysign, "x = copysign a, b", "The float a, with the sign bit of b."},
    {Op::Shl, "x = shl a, n", "Shifts left by n, modulo the width. Zeros come in."},
    {Op::Shr, "x = shr a, n",
     "Shifts right by n, modulo the width. Copies of the sign come in, as with the machine's sar."},
    {Op::Ushr, "x = ushr a, n", "Shifts right by n, modulo the width. Zeros come in, as with the machine's shr."},
    {Op::Rotl, "x = rotl a, n", "Rotates left by n: the bits that leave at the top come back at the bottom."},
    {Op::Rotr, "x = rotr a, n", "Rotates right by n: the bits that leave at the bottom come back at the top."},
    {Op::Neg, "x = neg a", "−a. The most negative integer stays as it is. Of a float, only the sign bit changes."},
    {Op::Abs, "x = abs a", "a without its sign. The most negative integer stays as it is."},
    {Op::Not, "x = not a", "Flips every bit."},
    {Op::Clz, "x = clz a", "Counts the zeros above the highest set bit. For 0, that is the width."},
    {Op::Ctz, "x = ctz a", "Counts the zeros below the lowest set bit. For 0, that is the width."},
    {Op::Popcnt, "x = popcnt a", "Counts the bits that are set."},
    {Op::Sqrt, "x = sqrt a", "The square root of a float; NaN if it is below zero."},
    {Op::Floor, "x = floor a", "Rounds a float down to a whole number, which is still a float."},
    {Op::Ceil, "x = ceil a", "Rounds a float up to a whole number, which is still a float."},
    {Op::Trunc, "x = trunc a", "Rounds a float towards zero to a whole number, which is still a float."},
    {Op::Nearest, "x = nearest a", "Rounds a float to the nearest whole number, and a tie to the even one."},
    {Op::Eq, "c = eq a, b",
     "1 if they are equal, else 0. References are equal if they are to one object. NaN equals nothing."},
    {Op::Ne, "c = ne a, b", "1 if they differ, else 0. It is the only comparison that holds for a NaN."},
    {Op::Lt, "c = lt a, b", "1 if a < b, else 0. Integers are read as signed."},
    {Op::Le, "c = le a, b", "1 if a <= b, else 0. Integers are read as signed."},
    {Op::Gt, "c = gt a, b", "1 if a > b, else 0. Integers are read as signed."},
    {Op::Ge, "c = ge a, b", "1 if a >= b, else 0. Integers are read as signed."},
    {Op::Ult, "c = ult a, b", "1 if a < b, both read as unsigned, else 0."},
    {Op::Ule, "c = ule a, b", "1 if a <= b, both read as unsigned, else 0."},
    {Op::Ugt, "c = ugt a, b", "1 if a > b, both read as unsigned, else 0."},
    {Op::Uge, "c = uge a, b", "1 if a >= b, both read as unsigned, else 0."},
    {Op::Sext, "x: i64 = sext a", "Widens an integer with copies of its sign, which keeps its signed value."},
    {Op::Zext, "x: i64 = zext a", "Widens an integer with zeros, which keeps its unsigned value."},
    {Op::Narrow, "x: i8 = narrow a", "Keeps the low bits of an integer."},
    {Op::Itof, "x: f64 = itof a", "The float nearest to a signed integer."},
    {Op::Utof, "x: f64 = utof a", "The float nearest to an unsigned integer."},
    {Op::Ftoi, "x: i32 = ftoi a",
     "A float as a signed integer, rounded towards zero. It stops at the type's limits, and NaN gives 0."},
    {Op::Ftou, "x: i32 = ftou a",
     "A float as an unsigned integer, rounded towards zero. It stops at the type's limits, and NaN gives 0."},
    {Op::Fconv, "x: f32 = fconv a", "Converts between f32 and f64."},
    {Op::Bitcast, "x: i64 = bitcast a", "The same bits, read as another type of the same size."},
    {Op::Splat, "v: i32x4 = splat x", "A vector with x in every lane."},
    {Op::Extract, "x = extract v, 2", "One lane of a vector, which a literal names."},
    {Op::Insert, "w = insert v, 2, x", "The vector v, with x in the lane that a literal names."},
    {Op::Shuffle, "w = shuffle v, [3, 2, 1, 0]", "Gives each lane the one of v that its entry names."},
    {Op::Sum, "x = sum v", "Adds up the lanes of an integer vector, wrapping in their type."},
    {Op::Select, "x = select c, a, b",
     "a if c is not zero, else b. A vector or a mask as c chooses bit by bit, or lane by lane."},
    {Op::Slot, "buf = slot i32[8]", "An array in this function's frame, zeroed each time that this runs."},
    {Op::Load, "x = load a, i",
     "Reads element i of an array, or a vector from there on. It traps on null, or out of bounds."},
    {Op::Store, "store a, i, x",
     "Writes element i of an array, or a vector from there on. It traps on null, or out of bounds."},
    {Op::Len, "n = len a", "The length of an array, as an i32. It traps on null."},
    {Op::Call, "x = call f(a, b)",
     "Calls a function. With `catch L` after it, a throw of the type of L's parameter goes on at L."},
    {Op::Print, "print a, \"text\"", "Prints its items with spaces between them, and then a newline."},
    {Op::New, "p = new Node, or new i32[n]",
     "Allocates a zeroed object or array on the heap. The collector may run here."},
    {Op::Get, "x = get p, field", "Reads a field of an object. It traps on null."},
    {Op::Set, "set p, field, x", "Writes a field of an object. It traps on null."},
    {Op::Collect, "collect", "Collects garbage now, which moves every live object."},
    {Op::Guard, "guard c, L",
     "Goes on if c is not zero, else to L. The way to L is not compiled: the interpreter takes it."},
    {Op::Deopt, "deopt", "Leaves compiled code here. The interpreter runs the rest of this call."},
    {Op::Lock, "lock p", "Takes an object's monitor, which may be held already. It traps on null."},
    {Op::Unlock, "unlock", "Releases the monitor that this function took last."},
    {Op::Locked, "n = locked p", "How many times an object's monitor is held. It traps on null."},
    {Op::Jump, "jump L(a, b)", "Goes to a label, and assigns all of its parameters at once."},
    {Op::Br, "br c, L1, L2", "Goes to L1 if the integer c is not zero, else to L2."},
    {Op::Switch, "switch x, Default, [L0, L1]",
     "Goes to label number x of the list, or to Default if there is none such."},
    {Op::Ret, "ret x", "Returns from the function, with a result if it has one."},
    {Op::Throw, "throw e", "Leaves calls, one after another, until one catches the object e."},
    {Op::Trap, "trap", "Ends the run, with the trap `user`."},
};

constexpr const OperationEntry* entryFor(Op op) {
  return std::find_if(std::begin(kOperationEntries), std::end(kOperationEntries),
                      [op](const OperationEntry& entry) { return entry.op == op; });
}

static_assert(std::all_of(kOpsThat<hasName>.begin(), kOpsThat<hasName>.end(),
                          [](Op op) { return entryFor(op) != std::end(kOperationEntries); }));

}  // namespace

Help helpOn(Op op) {
  const OperationEntry& entry = *entryFor(op);
  return {std::string(entry.form), std::string(entry.text)};
}

}  // namespace spillway::web
