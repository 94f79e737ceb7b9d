#include "core/front/bril/operations.h"

#include <algorithm>

namespace spillway::bril {
namespace {

constexpr ValueType kInt = ValueType::Int;
constexpr ValueType kBool = ValueType::Bool;
constexpr ValueType kFloat = ValueType::Float;
constexpr ValueType kChar = ValueType::Char;
constexpr uint8_t kAny = OperationInfo::kAnyNumber;

// clang-format off
constexpr OperationInfo kOperations[] = {
    {"const", "x: int = const 7;", "A literal: a number, true, false or a character in single quotes.", Form::Const},
    {"id", "x: int = id a;", "A copy of a, which may have any type.", Form::Id, 1},
    {"add", "x: int = add a b;", "a + b. It wraps at 64 bits.", Form::Compute, 2, Op::Add},
    {"sub", "x: int = sub a b;", "a - b. It wraps at 64 bits.", Form::Compute, 2, Op::Sub},
    {"mul", "x: int = mul a b;", "a times b. It wraps at 64 bits.", Form::Compute, 2, Op::Mul},
    {"div", "x: int = div a b;", "a / b, rounded towards zero. It traps div_zero if b is 0.", Form::Compute, 2, Op::Div},
    {"eq", "x: bool = eq a b;", "Whether two ints are equal.", Form::Compute, 2, Op::Eq, kInt, kBool},
    {"lt", "x: bool = lt a b;", "Whether a < b, for ints.", Form::Compute, 2, Op::Lt, kInt, kBool},
    {"le", "x: bool = le a b;", "Whether a <= b, for ints.", Form::Compute, 2, Op::Le, kInt, kBool},
    {"gt", "x: bool = gt a b;", "Whether a > b, for ints.", Form::Compute, 2, Op::Gt, kInt, kBool},
    {"ge", "x: bool = ge a b;", "Whether a >= b, for ints.", Form::Compute, 2, Op::Ge, kInt, kBool},
    {"not", "x: bool = not a;", "Whether a is false.", Form::Not, 1, Op::Eq, kBool, kBool},
    {"and", "x: bool = and a b;", "Whether both are true.", Form::Compute, 2, Op::And, kBool, kBool},
    {"or", "x: bool = or a b;", "Whether either is true.", Form::Compute, 2, Op::Or, kBool, kBool},
    {"jmp", "jmp .next;", "Goes to a label.", Form::Jump},
    {"br", "br c .yes .no;", "Goes to the first label if the bool is true, and else to the second.", Form::Branch, 1},
    {"call", "x: int = call @f a b;", "Calls a function. One without a result is called without the 'x: int ='.", Form::Call, kAny},
    {"ret", "ret a;", "Leaves the function, with its result if it has one.", Form::Return, kAny},
    {"print", "print a b;", "Prints any number of values on one line, with spaces between them.", Form::Print, kAny},
    {"nop", "nop;", "Does nothing, but counts as an instruction.", Form::Nop},

    {"fadd", "x: float = fadd a b;", "a + b, for floats.", Form::Compute, 2, Op::Add, kFloat, kFloat},
    {"fsub", "x: float = fsub a b;", "a - b, for floats.", Form::Compute, 2, Op::Sub, kFloat, kFloat},
    {"fmul", "x: float = fmul a b;", "a times b, for floats.", Form::Compute, 2, Op::Mul, kFloat, kFloat},
    {"fdiv", "x: float = fdiv a b;", "a / b, for floats. Dividing by zero gives an infinity or a NaN.", Form::Compute, 2, Op::Div, kFloat, kFloat},
    {"feq", "x: bool = feq a b;", "Whether two floats are equal. A NaN equals nothing.", Form::Compute, 2, Op::Eq, kFloat, kBool},
    {"flt", "x: bool = flt a b;", "Whether a < b, for floats. It is false if either is a NaN.", Form::Compute, 2, Op::Lt, kFloat, kBool},
    {"fle", "x: bool = fle a b;", "Whether a <= b, for floats. It is false if either is a NaN.", Form::Compute, 2, Op::Le, kFloat, kBool},
    {"fgt", "x: bool = fgt a b;", "Whether a > b, for floats. It is false if either is a NaN.", Form::Compute, 2, Op::Gt, kFloat, kBool},
    {"fge", "x: bool = fge a b;", "Whether a >= b, for floats. It is false if either is a NaN.", Form::Compute, 2, Op::Ge, kFloat, kBool},
    {"float2bits", "x: int = float2bits a;", "The 64 bits of a float, as an int.", Form::Compute, 1, Op::Bitcast, kFloat, kInt},
    {"bits2float", "x: float = bits2float a;", "The float that has an int's 64 bits.", Form::Compute, 1, Op::Bitcast, kInt, kFloat},

    {"ceq", "x: bool = ceq a b;", "Whether two chars are equal.", Form::Compute, 2, Op::Eq, kChar, kBool},
    {"clt", "x: bool = clt a b;", "Whether a comes before b in Unicode.", Form::Compute, 2, Op::Lt, kChar, kBool},
    {"cle", "x: bool = cle a b;", "Whether a is b, or comes before it in Unicode.", Form::Compute, 2, Op::Le, kChar, kBool},
    {"cgt", "x: bool = cgt a b;", "Whether a comes after b in Unicode.", Form::Compute, 2, Op::Gt, kChar, kBool},
    {"cge", "x: bool = cge a b;", "Whether a is b, or comes after it in Unicode.", Form::Compute, 2, Op::Ge, kChar, kBool},
    {"char2int", "x: int = char2int a;", "A character's number in Unicode.", Form::Compute, 1, Op::Zext, kChar, kInt},
    {"int2char", "x: char = int2char a;", "The character that has this number in Unicode. There must be one.", Form::Compute, 1, Op::Narrow, kInt, kChar},

    {"alloc", "p: ptr<int> = alloc n;", "Makes a block of n cells, which are not set yet. It must be freed before main ends.", Form::Alloc, 1},
    {"free", "free p;", "Ends the life of a block. p must point at its first cell.", Form::Free, 1},
    {"load", "x: int = load p;", "What the cell at p holds. A store must have set it.", Form::Load, 1},
    {"store", "store p a;", "Puts a in the cell at p.", Form::Store, 2},
    {"ptradd", "q: ptr<int> = ptradd p n;", "The pointer n cells on from p. It may leave the block, so long as it is not used there.", Form::PointerAdd, 2},

    {"set", "set x a;", "Copies a to the shadow of x, for the 'get' of x to find.", Form::Set, 2},
    {"get", "x: int = get;", "Copies the shadow of x, as the latest 'set' left it, to x. It stands where a phi would.", Form::Get},
    {"undef", "x: int = undef;", "A value that may be copied by id, set and get, but never used.", Form::Undef},
    {"phi", "x: int = phi a .left b .right;", "The argument that goes with the label of the block that ran before this one.", Form::Phi, kAny},
};
// clang-format on

}  // namespace

std::span<const OperationInfo> operations() { return kOperations; }

const OperationInfo* operationNamed(std::string_view name) {
  const auto isIt = [&](const OperationInfo& each) { return each.name == name; };
  const OperationInfo* found = std::find_if(std::begin(kOperations), std::end(kOperations), isIt);
  return found == std::end(kOperations) ? nullptr : found;
}

}  // namespace spillway::bril
