#include "core/emit/emitter.h"
#include "core/meta/object_layout.h"

namespace spillway::emit {
namespace {

using amd64::imm;
using amd64::mem;
using amd64::reg;

/// The inline path of `new`: bump the TLAB's top, write the header, zero the body, count. If the object does not fit,
/// the runtime does all of that, out of line, and keeps every register.
class Allocator {
 public:
  explicit Allocator(Emitter& emitter)
      : e_(emitter),
        object_(emitter.function.newObjects[emitter.instruction().target]),
        out_(emitter.argument(0)),
        done_(emitter.newLabel()) {}

  void allocateFixed() {
    const Operand temporary = e_.argument(1);
    const Operand length = imm(object_.length);
    startAtTop();
    e_.emit(Mnemonic::Lea, {temporary, wordAt(static_cast<int32_t>(object_.size))});
    claimUpTo(temporary, length);
    writeHeader(length);
    const int32_t body = static_cast<int32_t>(object_.size) - headerSizeOf(object_.type);
    if (body <= int32_t{kLargestSequentialInit}) {
      zeroWithStores(body);
    } else {
      zeroWithFixedLoop(body, temporary);
    }
    e_.bind(done_);
  }

  void allocateArray() {
    const Operand length = e_.argument(1);
    const Operand end = reg(Reg::Rcx);
    const uint8_t scale = sizeOf(elementOf(object_.type));
    const int32_t slack = int32_t{kWordSize} - scale;
    startAtTop();
    e_.emit(Mnemonic::Lea, {end, mem({out_.reg, length.reg, scale, kElementsOffset + slack}, 8)});
    if (slack > 0) e_.emit(Mnemonic::And, {end, imm(-int32_t{kWordSize})});
    claimUpTo(end, length);
    writeHeader(length);
    zeroUpToRcx();
    e_.bind(done_);
  }

 private:
  Operand wordAt(int32_t offset) const { return mem({.base = out_.reg, .displacement = offset}, 8); }

  void startAtTop() {
    e_.provenance().purpose = Purpose::BumpPointer;
    e_.emit(Mnemonic::Mov, {out_, inThread(ThreadField::TlabTop)});
  }

  void claimUpTo(const Operand& end, const Operand& length) {
    e_.emit(Mnemonic::Cmp, {end, inThread(ThreadField::TlabEnd)});
    e_.jumpIf(Condition::A, e_.outOfLine(Purpose::AllocationStub, [*this, length] { askRuntime(length); }));
    e_.emit(Mnemonic::Mov, {inThread(ThreadField::TlabTop), end});
  }

  void askRuntime(const Operand& length) const {
    e_.emit(Mnemonic::Mov, {inThread(ThreadField::Request), classWord()});
    if (isArray(object_.type)) e_.emit(Mnemonic::Mov, {inThread(ThreadField::RequestLength), length});
    e_.callRuntime(RuntimeEntry::Allocate);
    e_.emit(Mnemonic::Mov, {out_, inThread(ThreadField::Request)});
    e_.jump(done_);
  }

  Operand classWord() const { return imm(static_cast<int64_t>(object_.type)); }

  void writeHeader(const Operand& length) {
    e_.provenance().purpose = Purpose::WriteHeader;
    e_.emit(Mnemonic::Mov, {wordAt(kMarkOffset), imm(0)});
    e_.emit(Mnemonic::Mov, {wordAt(kClassOffset), classWord()});
    if (isArray(object_.type)) e_.emit(Mnemonic::Mov, {wordAt(kLengthOffset), length});
    e_.provenance().purpose = Purpose::ZeroBody;
  }

  void zeroWithStores(int32_t body) {
    for (int32_t done = 0; done < body; done += kWordSize)
      e_.emit(Mnemonic::Mov, {wordAt(headerSizeOf(object_.type) + done), imm(0)});
    count(Counter::TlabSeqInit, Purpose::CountSequential);
  }

  void zeroWithFixedLoop(int32_t body, const Operand& left) {
    const Label loop = e_.newLabel();
    e_.emit(Mnemonic::Mov, {reg(left.reg, 4), imm(body)});
    e_.bind(loop);
    e_.emit(Mnemonic::Mov, {mem({out_.reg, left.reg, 1, headerSizeOf(object_.type) - int32_t{kWordSize}}, 8), imm(0)});
    e_.emit(Mnemonic::Sub, {left, imm(kWordSize)});
    e_.jumpIf(Condition::Ne, loop);
    count(Counter::TlabLoopInit, Purpose::CountLoop);
  }

  // The loop has its registers where `rep stosb` wants them: zero in rax, the start in rdi and the size in rcx.
  void zeroUpToRcx() {
    const Label loop = e_.newLabel();
    const Label test = e_.newLabel();
    e_.emit(Mnemonic::Lea, {reg(Reg::Rdi), wordAt(kElementsOffset)});
    e_.emit(Mnemonic::Sub, {reg(Reg::Rcx), reg(Reg::Rdi)});
    e_.emit(Mnemonic::Xor, {reg(Reg::Rax, 4), reg(Reg::Rax, 4)});
    e_.emit(Mnemonic::Cmp, {reg(Reg::Rcx), imm(kLeastBulkInit)});
    e_.jumpIf(Condition::Ae, e_.outOfLine(Purpose::ZeroBody, [*this] { zeroInBulk(); }));
    e_.jump(test);
    e_.bind(loop);
    e_.emit(Mnemonic::Mov, {mem({Reg::Rdi, Reg::Rcx}, 8), reg(Reg::Rax)});
    e_.bind(test);
    e_.emit(Mnemonic::Sub, {reg(Reg::Rcx), imm(kWordSize)});
    e_.jumpIf(Condition::Ae, loop);
    count(Counter::TlabLoopInit, Purpose::CountLoop);
  }

  void zeroInBulk() const {
    e_.emit(Mnemonic::Stosb);
    count(Counter::TlabBulkInit, Purpose::CountBulk);
    e_.provenance().purpose = Purpose::ZeroBody;
    e_.jump(done_);
  }

  void count(Counter counter, Purpose purpose) const {
    e_.provenance().purpose = purpose;
    e_.emit(Mnemonic::Add, {inThread(counter), imm(1)});
  }

  Emitter& e_;
  lir::NewObject object_;
  Operand out_;
  Label done_;
};

}  // namespace

void emitAllocate(Emitter& emitter) { Allocator(emitter).allocateFixed(); }

void emitAllocateArray(Emitter& emitter) { Allocator(emitter).allocateArray(); }

}  // namespace spillway::emit
