#include "web/reference/help.h"

namespace spillway::web {
namespace {

struct Entry {
  std::string_view name;
  std::string_view text;
};

constexpr Entry kWholeNames[] = {
    {"add", "Adds the source to the destination, and sets the flags."},
    {"sub", "Subtracts the source from the destination, and sets the flags."},
    {"and", "Keeps the bits of the destination that are set in the source, and sets the flags."},
    {"or", "Sets the bits of the destination that are set in the source, and sets the flags."},
    {"xor",
     "Flips the bits of the destination that are set in the source. With one register twice, it is the short way to "
     "zero."},
    {"cmp", "Subtracts only to set the flags, for a jump, set or cmov that follows."},
    {"test",
     "Takes the `and` only to set the flags. With one register twice, it asks whether that is zero or negative."},
    {"neg", "Subtracts its operand from zero."},
    {"not", "Flips every bit, and leaves the flags alone."},
    {"imul", "Multiplies, keeping the low half."},
    {"cdq", "Fills edx with the sign of eax, ready for idiv. AT&T calls it cltd."},
    {"cqo", "Fills rdx with the sign of rax, ready for idiv. AT&T calls it cqto."},
    {"nop", "Does nothing. Its long forms are padding, which aligns what follows, such as a loop."},
    {"shl", "Shifts left, by a constant or by cl. Zeros come in."},
    {"shr", "Shifts right, by a constant or by cl. Zeros come in."},
    {"sar", "Shifts right, by a constant or by cl. Copies of the sign come in."},
    {"rol", "Rotates left, by a constant or by cl."},
    {"ror", "Rotates right, by a constant or by cl."},
    {"rorx", "Rotates right by a constant into another register, and leaves the flags alone."},
    {"shlx", "Shifts left by any register into any other, and leaves the flags alone."},
    {"shrx", "Shifts right, with zeros, by any register into any other, and leaves the flags alone."},
    {"sarx", "Shifts right, keeping the sign, by any register into any other, and leaves the flags alone."},
    {"andn", "Keeps the bits of one source that are clear in the other."},
    {"bsf", "Finds the number of the lowest set bit. If there is none, it sets the zero flag instead."},
    {"bsr", "Finds the number of the highest set bit. If there is none, it sets the zero flag instead."},
    {"lzcnt", "Counts the zeros above the highest set bit."},
    {"tzcnt", "Counts the zeros below the lowest set bit."},
    {"popcnt", "Counts the bits that are set."},
    {"bswap", "Reverses the order of a register's bytes, which turns little-endian into big-endian and back."},
    {"mov", "Copies the source to the destination, and leaves the flags alone."},
    {"movzx", "Copies a byte or a word into a wider register, with zeros above it."},
    {"movsx", "Copies a byte or a word into a wider register, with copies of its sign above it."},
    {"movsxd", "Copies 32 bits into a 64-bit register, with copies of their sign above them."},
    {"lea",
     "Works out an address but touches no memory. So it adds and scales into any register, and leaves the flags "
     "alone."},
    {"xchg", "Exchanges its operands, which breaks a cycle of moves without a spare register."},
    {"push", "Lowers rsp by 8, and stores its operand there."},
    {"pop", "Loads from where rsp points, and raises rsp by 8."},
    {"leave", "Drops a frame: it copies rbp to rsp, and then pops rbp."},
    {"jmp", "Goes to its target. A direct one is encoded as a distance from the next instruction."},
    {"call", "Pushes the address of the next instruction, and goes to its target."},
    {"ret", "Pops the return address, and goes there."},
    {"movd", "Copies 32 bits into or out of the low end of a vector register. Going in, it zeroes the rest."},
    {"movq", "Copies 64 bits into or out of the low end of a vector register. Going in, it zeroes the rest."},
    {"movaps", "Copies a whole vector register, whatever it holds. An address must be aligned to its size."},
    {"movups", "Copies a whole vector register, whatever it holds, at any address."},
    {"cvtsi2ss", "Converts a signed integer to the nearest f32."},
    {"cvtsi2sd", "Converts a signed integer to the nearest f64."},
    {"cvttss2si",
     "Converts an f32 to a signed integer, towards zero. NaN, or one out of range, gives the most negative."},
    {"cvttsd2si",
     "Converts an f64 to a signed integer, towards zero. NaN, or one out of range, gives the most negative."},
    {"cvtss2sd", "Widens an f32 to an f64, exactly."},
    {"cvtsd2ss", "Rounds an f64 to the nearest f32."},
    {"pand", "Keeps the bits that are set in both vectors."},
    {"pandn", "Keeps the bits of one vector that are clear in the other."},
    {"por", "Keeps the bits that are set in either vector."},
    {"pxor", "Keeps the bits in which two vectors differ. With one register twice, it makes zero."},
    {"pmuludq", "Multiplies the low 32 bits of each pair of 64-bit lanes, as unsigned, into all 64."},
    {"psadbw", "Adds up the distances between the bytes of two vectors, eight at a time. Against zero, it sums bytes."},
    {"psrldq", "Shifts each 16 bytes right by a number of whole bytes."},
    {"pmovmskb", "Gathers the top bit of each byte of a vector into a general register."},
    {"vpmovb2m", "Gathers the top bit of each 8-bit lane into a mask."},
    {"vpmovw2m", "Gathers the top bit of each 16-bit lane into a mask."},
    {"vpmovd2m", "Gathers the top bit of each 32-bit lane into a mask."},
    {"vpmovq2m", "Gathers the top bit of each 64-bit lane into a mask."},
    {"punpckldq", "Interleaves the low two 32-bit lanes of two vectors, within each 16 bytes."},
    {"punpcklqdq", "Puts the low 64 bits of two vectors side by side, within each 16 bytes."},
    {"cvtps2pd", "Widens the low f32 lanes to f64 lanes, exactly."},
    {"cvtpd2ps", "Rounds each f64 lane to the nearest f32, which fills half as much."},
    {"pshufb", "Rearranges the bytes within each 16, as the bytes of another vector say. A negative one gives zero."},
    {"pshufd", "Rearranges the four 32-bit lanes of each 16 bytes, by two bits of the immediate each."},
    {"insertps", "Copies one 32-bit lane into a lane of another vector, as the immediate says."},
    {"vzeroupper", "Zeroes ymm0 to ymm15 above their low 16 bytes, so that SSE code which follows is not slowed."},
    {"vpternlogd", "Any function of three vectors, bit by bit. The immediate is its truth table."},
    {"vpblendvb", "Takes each byte from one of two vectors, by the top bit of that byte in a third."},
    {"vbroadcastss", "Copies one f32 into every lane."},
    {"vbroadcastsd", "Copies one f64 into every lane."},
    {"vextracti128", "Copies out the 16-byte half of a vector that the immediate names."},
    {"vextracti32x4", "Copies out the 16-byte part of a vector that the immediate names."},
    {"vextracti64x4", "Copies out the 32-byte half of a vector that the immediate names."},
    {"vinserti128", "Replaces the 16-byte half of a vector that the immediate names."},
    {"vinserti32x4", "Replaces the 16-byte part of a vector that the immediate names."},
    {"vinserti64x4", "Replaces the 32-byte half of a vector that the immediate names."},
};

// The rest are families: a stem, and a suffix that fills the gap in its text.
constexpr Entry kFloatStems[] = {
    {"mov", "Copies {}."},
    {"add", "Adds {}."},
    {"sub", "Subtracts {}."},
    {"mul", "Multiplies {}."},
    {"div", "Divides {}."},
    {"min", "Takes the smaller, for {}. With a NaN or two zeros, it just gives the last source in Intel's order."},
    {"max", "Takes the larger, for {}. With a NaN or two zeros, it just gives the last source in Intel's order."},
    {"sqrt", "Takes the square root of {}."},
    {"round", "Rounds {} to a whole number, in the direction that the immediate names."},
    {"rndscale", "Rounds {} as the immediate says: in which direction, and to how many bits of fraction."},
    {"ucomi", "Compares {}, and sets the flags as for unsigned integers. A NaN sets the parity flag."},
    {"cmp", "Compares {} in the way that the immediate names. A true lane is all ones, or a bit of a mask."},
    {"and", "Takes the bitwise `and` of {}. That is how a sign is cleared."},
    {"or", "Takes the bitwise `or` of {}. That is how a sign is set."},
    {"xor", "Takes the bitwise `xor` of {}. That flips a sign or, with one register twice, makes zero."},
    {"shuf", "Fills {} from two vectors, as the immediate says."},
    {"blendm", "Takes {} from one of two vectors, by the bits of a mask."},
    {"movmsk", "Gathers the signs of {} into a general register."},
    {"vfmadd213", "Multiplies and adds {}, rounding once. In Intel's order, operand 1 becomes 2 times 1, plus 3."},
    {"vfmadd231", "Multiplies and adds {}, rounding once. In Intel's order, operand 1 becomes 2 times 3, plus 1."},
};

constexpr Entry kFloatSuffixes[] = {
    {"ss", "the f32 in the lowest lane"},
    {"sd", "the f64 in the lowest lane"},
    {"ps", "all f32 lanes"},
    {"pd", "all f64 lanes"},
};

constexpr Entry kIntegerStems[] = {
    {"padd", "Adds {}-bit lanes, wrapping round."},
    {"psub", "Subtracts {}-bit lanes, wrapping round."},
    {"padds", "Adds signed {}-bit lanes, stopping at their limits."},
    {"psubs", "Subtracts signed {}-bit lanes, stopping at their limits."},
    {"paddus", "Adds unsigned {}-bit lanes, stopping at all ones."},
    {"psubus", "Subtracts unsigned {}-bit lanes, stopping at zero."},
    {"pmull", "Multiplies {}-bit lanes, keeping the low half of each product."},
    {"pabs", "Takes the sign off each {}-bit lane."},
    {"pmins", "Takes the smaller of each pair of signed {}-bit lanes."},
    {"pmaxs", "Takes the larger of each pair of signed {}-bit lanes."},
    {"pminu", "Takes the smaller of each pair of unsigned {}-bit lanes."},
    {"pmaxu", "Takes the larger of each pair of unsigned {}-bit lanes."},
    {"psll", "Shifts every {}-bit lane left by one count."},
    {"psrl", "Shifts every {}-bit lane right by one count. Zeros come in."},
    {"psra", "Shifts every {}-bit lane right by one count. Copies of its sign come in."},
    {"pcmpeq", "Compares {}-bit lanes for equality. A true lane is all ones, or a bit of a mask."},
    {"pcmpgt", "Asks which signed {}-bit lanes are greater. A true lane is all ones, or a bit of a mask."},
    {"pcmp", "Compares signed {}-bit lanes into a mask, in the way that the immediate names."},
    {"pcmpu", "Compares unsigned {}-bit lanes into a mask, in the way that the immediate names."},
    {"pextr", "Copies out the {}-bit lane that the immediate names."},
    {"pinsr", "Replaces the {}-bit lane that the immediate names."},
    {"pand", "Keeps the bits that are set in both vectors. A mask picks {}-bit lanes."},
    {"pandn", "Keeps the bits of one vector that are clear in the other. A mask picks {}-bit lanes."},
    {"por", "Keeps the bits that are set in either vector. A mask picks {}-bit lanes."},
    {"pxor", "Keeps the bits in which two vectors differ. A mask picks {}-bit lanes."},
    {"pmovm2", "Turns each bit of a mask into a {}-bit lane of all ones or all zeros."},
    {"pblendm", "Takes each {}-bit lane from one of two vectors, by the bits of a mask."},
    {"pbroadcast", "Copies one {}-bit integer into every lane."},
    {"perm", "Rearranges {}-bit lanes across the whole vector, by indices in another or in the immediate."},
    {"kmov", "Copies {} bits into or out of a mask register."},
    {"kand", "Keeps the bits that are set in both of two {}-bit masks."},
    {"kor", "Keeps the bits that are set in either of two {}-bit masks."},
    {"kxor", "Keeps the bits in which two {}-bit masks differ."},
    {"knot", "Flips the bits of a {}-bit mask."},
    {"kshiftl", "Shifts a {}-bit mask left by a constant."},
    {"kshiftr", "Shifts a {}-bit mask right by a constant."},
};

constexpr Entry kIntegerSuffixes[] = {
    {"b", "8"},
    {"w", "16"},
    {"d", "32"},
    {"q", "64"},
};

constexpr Entry kResizingStems[] = {
    {"pmovsx", "Widens the low lanes of a vector {}, with copies of their signs."},
    {"pmovzx", "Widens the low lanes of a vector {}, with zeros."},
    {"vpmov", "Narrows each lane {}, keeping its low bits."},
    {"vpmovs", "Narrows each signed lane {}. One that does not fit becomes the nearest that does."},
    {"vpmovus", "Narrows each unsigned lane {}. One that does not fit becomes all ones."},
    {"packss", "Narrows the signed lanes of two vectors {}, each to the nearest that fits, within each 16 bytes."},
    {"packus", "Narrows the signed lanes of two vectors {}, each to the nearest unsigned, within each 16 bytes."},
};

constexpr Entry kResizingSuffixes[] = {
    {"bw", "from 8 bits to 16"},  {"bd", "from 8 bits to 32"},  {"bq", "from 8 bits to 64"},
    {"wd", "from 16 bits to 32"}, {"wq", "from 16 bits to 64"}, {"dq", "from 32 bits to 64"},
    {"wb", "from 16 bits to 8"},  {"dw", "from 32 bits to 16"}, {"qd", "from 64 bits to 32"},
};

constexpr Entry kToFloatStems[] = {
    {"cvtdq2", "Converts signed 32-bit lanes to the nearest {}."},
    {"cvtudq2", "Converts unsigned 32-bit lanes to the nearest {}."},
    {"cvtqq2", "Converts signed 64-bit lanes to the nearest {}."},
    {"cvtuqq2", "Converts unsigned 64-bit lanes to the nearest {}."},
};

constexpr Entry kToFloatSuffixes[] = {
    {"ps", "f32"},
    {"pd", "f64"},
};

constexpr Entry kToIntegerStems[] = {
    {"cvttps2", "Converts f32 lanes, towards zero, to {}."},
    {"cvttpd2", "Converts f64 lanes, towards zero, to {}."},
};

constexpr Entry kToIntegerSuffixes[] = {
    {"dq", "signed 32-bit integers. NaN, or one out of range, gives the most negative"},
    {"qq", "signed 64-bit integers. NaN, or one out of range, gives the most negative"},
    {"udq", "unsigned 32-bit integers. NaN, or one out of range, gives all ones"},
    {"uqq", "unsigned 64-bit integers. NaN, or one out of range, gives all ones"},
};

constexpr Entry kConditionalStems[] = {
    {"j", "Jumps if the flags say: {}."},
    {"set", "Sets a byte to 1, or else to 0, if the flags say: {}."},
    {"cmov", "Copies, without a jump, if the flags say: {}."},
};

constexpr Entry kConditions[] = {
    {"o", "there was a signed overflow"},
    {"no", "there was no signed overflow"},
    {"b", "below, as unsigned (the carry flag is set)"},
    {"nb", "above or equal, as unsigned (the carry flag is clear)"},
    {"z", "equal, or zero (the zero flag is set)"},
    {"nz", "not equal, or not zero (the zero flag is clear)"},
    {"be", "below or equal, as unsigned"},
    {"nbe", "above, as unsigned"},
    {"s", "negative (the sign flag is set)"},
    {"ns", "not negative (the sign flag is clear)"},
    {"p", "the parity flag is set, which after comparing floats means a NaN"},
    {"np", "the parity flag is clear, which after comparing floats means no NaN"},
    {"l", "less, as signed"},
    {"nl", "greater or equal, as signed"},
    {"le", "less or equal, as signed"},
    {"nle", "greater, as signed"},
};

using Table = std::span<const Entry>;

constexpr std::pair<Table, Table> kFamilies[] = {
    {kFloatStems, kFloatSuffixes},     {kIntegerStems, kIntegerSuffixes},     {kResizingStems, kResizingSuffixes},
    {kToFloatStems, kToFloatSuffixes}, {kToIntegerStems, kToIntegerSuffixes}, {kConditionalStems, kConditions},
};

std::optional<std::string> findInFamily(std::string_view name, Table stems, Table suffixes) {
  for (const Entry& stem : stems) {
    if (!name.starts_with(stem.name)) continue;
    for (const Entry& suffix : suffixes) {
      if (name.substr(stem.name.size()) == suffix.name)
        return std::string(stem.text).replace(stem.text.find("{}"), 2, suffix.text);
    }
  }
  return std::nullopt;
}

std::optional<std::string> find(std::string_view name) {
  for (const Entry& entry : kWholeNames) {
    if (entry.name == name) return std::string(entry.text);
  }
  for (const auto& [stems, suffixes] : kFamilies) {
    if (std::optional<std::string> text = findInFamily(name, stems, suffixes)) return text;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Help> helpOnMnemonic(std::string_view mnemonic) {
  std::optional<std::string> text = find(mnemonic);
  if (!text && mnemonic.starts_with('v')) {
    text = find(mnemonic.substr(1));
    if (text) *text += " The v marks AVX, in which a result need not overwrite a source.";
  }
  if (!text) return std::nullopt;
  return Help{std::string(mnemonic), std::move(*text)};
}

}  // namespace spillway::web
