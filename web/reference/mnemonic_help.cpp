#include <fmt/format.h>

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
    {"adc", "Adds the source and the carry flag to the destination. After an add, it goes on with a longer number."},
    {"sbb", "Subtracts the source and the carry flag. With one register twice, it turns the carry into 0 or -1."},
    {"adcx", "Adds with the carry flag, and changes no other."},
    {"adox", "Adds with the overflow flag as its carry, and changes no other."},
    {"inc", "Adds 1, and sets every flag but the carry."},
    {"dec", "Subtracts 1, and sets every flag but the carry."},
    {"mul", "Multiplies rax, eax, ax or al by its operand, as unsigned. The high half goes to rdx, edx, dx or ah."},
    {"mulx",
     "Multiplies rdx or edx by its last operand, as unsigned, into any two registers, and leaves the flags alone."},
    {"div", "Divides rdx:rax, or a narrower pair, as unsigned. The quotient goes to rax, and the remainder to rdx."},
    {"idiv", "Divides rdx:rax, or a narrower pair, as signed. The quotient goes to rax, and the remainder to rdx."},
    {"cbw", "Widens al into ax, with its sign. AT&T calls it cbtw."},
    {"cwde", "Widens ax into eax, with its sign. AT&T calls it cwtl."},
    {"cdqe", "Widens eax into rax, with its sign. AT&T calls it cltq."},
    {"cwd", "Fills dx with the sign of ax, ready for idiv. AT&T calls it cwtd."},
    {"rcl", "Rotates left, with the carry flag as one more bit."},
    {"rcr", "Rotates right, with the carry flag as one more bit."},
    {"shld", "Shifts the destination left. The top bits of the source come in."},
    {"shrd", "Shifts the destination right. The low bits of the source come in."},
    {"bt", "Copies the bit with this number into the carry flag."},
    {"bts", "Copies the bit with this number into the carry flag, and sets it."},
    {"btr", "Copies the bit with this number into the carry flag, and clears it."},
    {"btc", "Copies the bit with this number into the carry flag, and flips it."},
    {"blsi", "Keeps only the lowest set bit: x & -x."},
    {"blsr", "Clears the lowest set bit: x & (x - 1)."},
    {"blsmsk", "Makes a mask up to the lowest set bit: x ^ (x - 1)."},
    {"bzhi", "Keeps as many low bits as a register says."},
    {"bextr", "Copies out a field of bits. One register has its start in the lowest byte, and its length in the next."},
    {"pdep", "Spreads the low bits of a source to the places where a mask has ones."},
    {"pext", "Gathers the bits from where a mask has ones into the low end."},
    {"crc32", "Takes the source's bytes into a running CRC-32C checksum."},
    {"movbe", "Loads or stores with the bytes reversed, as big-endian."},
    {"movnti", "Stores a register, with a hint that it need not be cached."},
    {"xadd", "Adds the source to the destination, whose old value goes to the source."},
    {"cmpxchg",
     "If the destination equals rax, or that much of it, it gets the source and ZF is set. If not, rax gets it."},
    {"cmpxchg8b", "If 8 bytes of memory equal edx:eax, they get ecx:ebx and ZF is set. If not, edx:eax gets them."},
    {"cmpxchg16b", "If 16 aligned bytes equal rdx:rax, they get rcx:rbx and ZF is set. If not, rdx:rax gets them."},
    {"xlat", "Replaces al by the byte that it indexes in the table at rbx."},
    {"clc", "Clears the carry flag."},
    {"stc", "Sets the carry flag."},
    {"cmc", "Flips the carry flag."},
    {"cld",
     "Clears the direction flag, so that string instructions go upwards. Every call and return must have it so."},
    {"std", "Sets the direction flag, so that string instructions go downwards. Clear it before a call or a return."},
    {"lahf", "Copies SF, ZF, AF, PF and CF into ah."},
    {"sahf", "Copies ah into SF, ZF, AF, PF and CF."},
    {"pushfq", "Pushes all the flags, as 8 bytes."},
    {"popfq", "Pops 8 bytes into the flags."},
    {"pushf", "Pushes the flags."},
    {"popf", "Pops the flags."},
    {"enter", "Makes a frame: it pushes rbp, copies rsp to it, and lowers rsp by its first operand."},
    {"loop", "Subtracts 1 from rcx, and jumps unless that leaves 0. It leaves the flags alone."},
    {"loope", "Subtracts 1 from rcx, and jumps if that is not 0 and the zero flag is set."},
    {"loopne", "Subtracts 1 from rcx, and jumps if that is not 0 and the zero flag is clear."},
    {"jrcxz", "Jumps if rcx is 0, whatever the flags say."},
    {"jecxz", "Jumps if ecx is 0, whatever the flags say."},
    {"syscall",
     "Asks Linux for the service that rax numbers, with rdi, rsi and rdx: here read (0), write (1) or exit (60). The "
     "result is in rax, and rcx and r11 are overwritten."},
    {"int", "Raises an interrupt. 0x80 is a system call of 32-bit Linux; 64-bit code uses syscall."},
    {"int3", "A debugger's breakpoint. Without a debugger, it ends the program."},
    {"ud2", "Is no instruction, on purpose: it crashes where the code was never meant to arrive."},
    {"hlt", "Stops the processor. Only the operating system may do that."},
    {"cpuid", "Says what this processor is and has. The stepper stops at it."},
    {"rdtsc", "Reads the processor's clock into edx:eax. The stepper stops at it."},
    {"endbr64", "Marks where an indirect jump or call may land. Otherwise it does nothing."},
    {"endbr32", "Marks where an indirect jump or call may land in 32-bit code. Here it does nothing."},
    {"prefetch", "A hint to bring an address into the cache. It never faults."},
    {"pause", "A hint that this loop waits for another core."},
    {"lfence", "Lets no later instruction start until the earlier ones are done."},
    {"sfence", "Has other cores see earlier stores before later ones."},
    {"mfence", "Has other cores see all earlier loads and stores before later ones."},
    {"clflush", "Drops the line that has this byte from every cache."},
    {"ldmxcsr", "Loads how SSE rounds, and which of its exceptions trap. The stepper stops at it."},
    {"stmxcsr", "Stores how SSE rounds, and which exceptions it has met. The stepper stops at it."},
    {"movapd", "Copies a whole vector register, whatever it holds. An address must be aligned to its size."},
    {"movdqa", "Copies a whole vector register, whatever it holds. An address must be aligned to its size."},
    {"movupd", "Copies a whole vector register, whatever it holds, at any address."},
    {"movdqu", "Copies a whole vector register, whatever it holds, at any address."},
    {"lddqu", "Loads a whole vector register from any address."},
    {"movntdq", "Stores a vector at an aligned address, with a hint that it need not be cached."},
    {"movntdqa", "Loads a vector from an aligned address, with a hint that it need not be cached."},
    {"movhlps", "Copies the high 8 bytes of one xmm register to the low 8 of another."},
    {"movlhps", "Copies the low 8 bytes of one xmm register to the high 8 of another."},
    {"movddup", "Copies each even 64-bit lane into itself and the next."},
    {"movsldup", "Copies each even 32-bit lane into itself and the next."},
    {"movshdup", "Copies each odd 32-bit lane into itself and the one before."},
    {"maskmovdqu", "Stores at rdi those bytes of a vector whose top bit is set in another."},
    {"extractps", "Copies out the 32-bit lane that the immediate names."},
    {"cvtss2si", "Converts an f32 to the nearest signed integer. NaN, or one out of range, gives the most negative."},
    {"cvtsd2si", "Converts an f64 to the nearest signed integer. NaN, or one out of range, gives the most negative."},
    {"cvtps2dq", "Converts f32 lanes to the nearest signed 32-bit integers."},
    {"cvtpd2dq", "Converts f64 lanes to the nearest signed 32-bit integers."},
    {"vcvtph2ps", "Widens 16-bit floats to f32 lanes, exactly."},
    {"vcvtps2ph", "Rounds f32 lanes to 16-bit floats, in the direction that the immediate names."},
    {"pmuldq", "Multiplies the low 32 bits of each pair of 64-bit lanes, as signed, into all 64."},
    {"pmulhw", "Multiplies signed 16-bit lanes, keeping the high half of each product."},
    {"pmulhuw", "Multiplies unsigned 16-bit lanes, keeping the high half of each product."},
    {"pmulhrsw", "Multiplies signed 16-bit lanes as fractions of 15 bits, and rounds."},
    {"pmaddwd", "Multiplies signed 16-bit lanes, and adds neighbouring products into 32 bits."},
    {"pmaddubsw",
     "Multiplies unsigned bytes by signed ones, and adds neighbouring products into 16 bits, stopping at their "
     "limits."},
    {"mpsadbw", "Slides four bytes of one vector along another, and adds up their distances at eight places."},
    {"phminposuw", "Finds the least of eight unsigned 16-bit lanes, and its place."},
    {"ptest", "Sets ZF if two vectors have no bit in common, and CF if the source has none that the other lacks."},
    {"pslldq", "Shifts each 16 bytes left by a number of whole bytes."},
    {"palignr", "Joins the same 16 bytes of two vectors, and takes 16 from the offset that the immediate names."},
    {"pshuflw", "Rearranges the low four 16-bit lanes of each 16 bytes, by two bits of the immediate each."},
    {"pshufhw", "Rearranges the high four 16-bit lanes of each 16 bytes, by two bits of the immediate each."},
    {"pblendvb", "Takes each byte from one of two vectors, by the top bit of that byte in xmm0."},
    {"pcmpistri", "Compares two strings that end at a zero, as the immediate says, and gives a place in ecx."},
    {"pcmpistrm", "Compares two strings that end at a zero, as the immediate says, and gives a mask in xmm0."},
    {"pcmpestri",
     "Compares two strings whose lengths are in rax and rdx, as the immediate says, and gives a place in ecx."},
    {"pcmpestrm",
     "Compares two strings whose lengths are in rax and rdx, as the immediate says, and gives a mask in xmm0."},
    {"vzeroall", "Zeroes all of ymm0 to ymm15."},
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
    {"vextracti32x4", "Copies out the 16-byte part of a vector that the immediate names."},
    {"vextracti64x4", "Copies out the 32-byte half of a vector that the immediate names."},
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
    {"comi", "Compares {}, and sets the flags as for unsigned integers. A NaN sets the parity flag."},
    {"andn", "Keeps the bits of {} that are clear in the other source."},
    {"rcp", "Estimates 1 over {}, to about 12 bits. CPUs differ in the rest."},
    {"rsqrt", "Estimates 1 over the square root of {}, to about 12 bits. CPUs differ in the rest."},
    {"addsub", "Of {}, subtracts the even ones and adds the odd."},
    {"hadd", "Adds neighbours among {} of two vectors, within each 16 bytes."},
    {"hsub", "Subtracts neighbours among {} of two vectors, within each 16 bytes."},
    {"dp", "Multiplies {} and adds the products up, within each 16 bytes. The immediate picks which, and where to."},
    {"blend", "Takes {} from one of two vectors, by the bits of the immediate."},
    {"blendv", "Takes {} from one of two vectors, by the signs of a third. In SSE that is xmm0."},
    {"unpckl", "Of {} of two vectors, interleaves the low half of each 16 bytes."},
    {"unpckh", "Of {} of two vectors, interleaves the high half of each 16 bytes."},
    {"movnt", "Stores {} at an aligned address, with a hint that they need not be cached."},
    {"vmaskmov", "Loads or stores those of {} whose sign is set in a mask. The others cannot fault, and load as 0."},
    {"vperm", "Rearranges {} across the whole vector, by indices in another or in the immediate."},
    {"vpermil", "Rearranges {} within each 16 bytes, by indices in another vector or in the immediate."},
    {"vtest", "Sets ZF and CF as ptest does, by the signs of {}."},
    {"vgatherd",
     "Loads {} each from its own address, by 32-bit indices, where a mask's sign is set. It clears the mask."},
    {"vgatherq",
     "Loads {} each from its own address, by 64-bit indices, where a mask's sign is set. It clears the mask."},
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
    {"pavg", "Averages unsigned {}-bit lanes, rounding up."},
    {"psign", "Negates, zeroes or keeps each {}-bit lane, by the sign of the other source's."},
    {"phadd", "Adds neighbouring {}-bit lanes of two vectors, within each 16 bytes."},
    {"phadds", "Adds neighbouring signed {}-bit lanes of two vectors, stopping at their limits."},
    {"phsub", "Subtracts neighbouring {}-bit lanes of two vectors, within each 16 bytes."},
    {"phsubs", "Subtracts neighbouring signed {}-bit lanes of two vectors, stopping at their limits."},
    {"pblend", "Takes each {}-bit lane from one of two vectors, by the bits of the immediate."},
    {"vpsllv", "Shifts each {}-bit lane left by its own count."},
    {"vpsrlv", "Shifts each {}-bit lane right by its own count. Zeros come in."},
    {"vpsrav", "Shifts each {}-bit lane right by its own count. Copies of its sign come in."},
    {"vpmaskmov",
     "Loads or stores the {}-bit lanes whose sign is set in a mask. The others cannot fault, and load as 0."},
    {"vpgatherd",
     "Loads {}-bit lanes each from its own address, by 32-bit indices, where a mask's sign is set. It clears the "
     "mask."},
    {"vpgatherq",
     "Loads {}-bit lanes each from its own address, by 64-bit indices, where a mask's sign is set. It clears the "
     "mask."},
    {"movs", "Copies {} bits from where rsi points to where rdi does, and steps both on."},
    {"cmps", "Compares {} bits at rsi with those at rdi, sets the flags, and steps both on."},
    {"stos", "Stores the low {} bits of rax where rdi points, and steps rdi on."},
    {"lods", "Loads the low {} bits of rax from where rsi points, and steps rsi on."},
    {"scas", "Compares the low {} bits of rax with those at rdi, sets the flags, and steps rdi on."},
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

constexpr Entry kInterleavingStems[] = {
    {"punpckl", "Interleaves {} lanes of two vectors, from the low half of each 16 bytes."},
    {"punpckh", "Interleaves {} lanes of two vectors, from the high half of each 16 bytes."},
};

constexpr Entry kInterleavingSuffixes[] = {
    {"bw", "8-bit"},
    {"wd", "16-bit"},
    {"dq", "32-bit"},
    {"qdq", "64-bit"},
};

constexpr Entry kHalfStems[] = {
    {"movl", "Loads or stores the low 8 bytes of an xmm register, as {}. A load keeps the other 8."},
    {"movh", "Loads or stores the high 8 bytes of an xmm register, as {}. A load keeps the other 8."},
};

constexpr Entry kHalfSuffixes[] = {
    {"ps", "two f32"},
    {"pd", "one f64"},
};

constexpr Entry kPartStems[] = {
    {"vextract", "Copies out the 16-byte half of a vector of {} that the immediate names."},
    {"vinsert", "Replaces the 16-byte half of a vector of {} that the immediate names."},
    {"vbroadcast", "Loads 16 bytes of {} into both halves of a vector."},
    {"vperm2", "Fills each half of a vector of {} with any half of two others, or with zeros, as the immediate says."},
};

constexpr Entry kPartSuffixes[] = {
    {"f128", "floats"},
    {"i128", "integers"},
};

constexpr Entry kPrefetchStems[] = {
    {"prefetch", "A hint to bring an address into the cache, {}. It never faults."},
};

constexpr Entry kPrefetchSuffixes[] = {
    {"t0", "at every level"},
    {"t1", "from the second level on"},
    {"t2", "from the third level on"},
    {"nta", "for one use"},
    {"w", "to be written"},
};

// FMA's names have a third part, between the stem and the suffix.
constexpr Entry kFusedStems[] = {
    {"vfmadd", "Multiplies and adds {}, rounding once."},
    {"vfmsub", "Multiplies and subtracts {}, rounding once."},
    {"vfnmadd", "Multiplies {}, negates that and adds, rounding once."},
    {"vfnmsub", "Multiplies {}, negates that and subtracts, rounding once."},
    {"vfmaddsub", "Multiplies {}, and subtracts in the even lanes and adds in the odd, rounding once."},
    {"vfmsubadd", "Multiplies {}, and adds in the even lanes and subtracts in the odd, rounding once."},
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
    {kFloatStems, kFloatSuffixes},
    {kIntegerStems, kIntegerSuffixes},
    {kResizingStems, kResizingSuffixes},
    {kToFloatStems, kToFloatSuffixes},
    {kToIntegerStems, kToIntegerSuffixes},
    {kConditionalStems, kConditions},
    {kInterleavingStems, kInterleavingSuffixes},
    {kHalfStems, kHalfSuffixes},
    {kPartStems, kPartSuffixes},
    {kPrefetchStems, kPrefetchSuffixes},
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

std::optional<std::string> findFused(std::string_view name) {
  for (const std::string_view digits : {"132", "213", "231"}) {
    const size_t place = name.find(digits);
    if (place == std::string_view::npos) continue;
    const auto text = findInFamily(std::string(name).erase(place, digits.size()), kFusedStems, kFloatSuffixes);
    if (!text) break;
    return fmt::format("{} In Intel's order, operands {} and {} are the factors, and 1 gets the result.", *text,
                       digits[0], digits[1]);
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
  return findFused(name);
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
