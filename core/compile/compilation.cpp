#include "core/compile/compilation.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/check.h"
#include "core/compile/assembled.h"
#include "core/compile/listing.h"
#include "core/compile/packaging.h"
#include "core/compile/pipeline.h"
#include "core/compile/recorder.h"
#include "core/compile/refusals.h"
#include "core/object/linker.h"
#include "core/program/builder.h"
#include "core/program/declarations.h"

namespace spillway {
namespace {

PositionId positionOfFailure(const pipeline::Job& job) {
  if (!job.culprit) return job.source().position;
  for (const PositionId position : job.program().positions.ids()) {
    if (job.program().lineOf(position) == job.lir.instructions[*job.culprit].line) return position;
  }
  return job.source().position;
}

/// Assembly may hold an address in 32 bits, as code that is not position-independent does.
constexpr guest::Layout kLayoutWithoutPie = guest::Layout::loadedAt(0x40'0000);

void reportMisfit(const object::Misfit& misfit, const program::Program& program, program::Problems& problems) {
  const auto& [owner, relocation] = misfit;
  const bool isInData = owner.is() == Symbol::Is::Data;
  const program::MachineCode* code = isInData ? nullptr : program.functions[owner.function()].machineCode.get();
  require(isInData || code != nullptr, "compiled code cannot reach what it names");
  problems.error(
      {isInData ? program.data[owner.data()].position : code->pieces[code->pieceAt(relocation.offset)].position},
      fmt::format("the {} {} does not fit in {}", relocation.form.isRelative ? "distance to" : "address of",
                  inQuotes(program::nameOf(relocation.target, program)), counted(relocation.form.size, "byte")));
}

}  // namespace

Compilation::Compilation(std::shared_ptr<const program::Program> program, const Options& options,
                         const CompileSettings& settings)
    : program_(std::move(program)), options_(options), verifies_(settings.verify), byHand_(settings.byHand) {
  if (program_) {
    program::Problems problems;
    object::Object object = compile(settings, problems);
    if (!problems.hasErrors()) link(std::move(object), settings, problems);
    problems_ = problems.take();
  } else {
    program_ = program::Builder(options).finish();
  }
  Stopwatch::stop(settings.stopwatch);
}

Compilation::~Compilation() = default;

object::Object Compilation::compile(const CompileSettings& settings, program::Problems& problems) {
  opt::Context context(program(), options_);
  context.timeWith(settings.stopwatch);
  object::Object object;
  object.functions.reserve(program().functions.size());
  object.metadata.functions.reserve(program().functions.size());
  for (const FunctionId id : program().functions.ids()) {
    if (problems.hasErrors() && problems.full()) break;
    if (program().functions[id].isAssembly()) {
      notes_.add({});
      pipeline::addAssembled(object, program(), id, options_);
      continue;
    }
    const uint64_t inliningReserve = context.inliningReserve();
    pipeline::Job job = {context, id};
    job.byHand = choicesFor(id);
    if (const std::optional<Failure> failure = run(job, pipeline::allStages(), {settings.verify})) {
      problems.error({positionOfFailure(job)}, failure->message);
      continue;
    }
    Stopwatch::begin(settings.stopwatch, "packaging", id);
    warnOfRefusals(job, problems);
    notes_.add({inliningReserve, job.nodeSize});
    object.metadata.functions.add(takeRecord(job));
    object.functions.add(takeFunction(job));
  }
  return object;
}

void Compilation::link(object::Object object, const CompileSettings& settings, program::Problems& problems) {
  Stopwatch::begin(settings.stopwatch, "linking");
  pipeline::addWholeProgram(object, program(), options_);
  pipeline::checkCallsFromAssembly(program(), problems);
  if (problems.hasErrors()) return;
  if (!hasRoomForData(object)) {
    return problems.error({program().data.end()[-1].position},
                          fmt::format("with the gaps that align it, the data is past the limit of {} MiB",
                                      guest::Layout::kRoomForData / limits::kMebibyte));
  }
  const bool loadsLow = object.metadata.hasAssembly && settings.layout == guest::Layout();
  object::Linked linked = object::link(std::move(object), loadsLow ? kLayoutWithoutPie : settings.layout);
  if (const std::optional<object::Misfit> misfit = findMisfit(linked))
    return reportMisfit(*misfit, program(), problems);
  if (pipeline::needsInterpreter(program())) linked.image.program = program_;
  linked.image.cpu = pipeline::levelWithAssembly(program(), linked.image.cpu);
  require(linked.image.fitsLayout(), "the image does not fit its layout");
  functions_ = std::move(linked.functions);
  items_ = std::move(linked.items);
  image_ = std::make_shared<const guest::Image>(std::move(linked.image));
}

std::vector<FunctionId> Compilation::functionsToShow(std::optional<FunctionId> only) const {
  std::vector<FunctionId> shown;
  for (const FunctionId id : functions_.ids()) {
    if (only.value_or(id) == id) shown.push_back(id);
  }
  return shown;
}

std::string Compilation::nameOf(Symbol symbol) const { return program::nameOf(symbol, program()); }

std::optional<FunctionId> Compilation::functionAt(uint64_t address) const {
  if (!ok()) return std::nullopt;
  const IdMap<FunctionId, CodeRecord>& records = image_->metadata.functions;
  const auto after = std::partition_point(records.begin(), records.end(), [&](const CodeRecord& record) {
    return image_->layout.code + record.entry <= address;
  });
  if (after == records.begin()) return std::nullopt;
  const auto id = idAt<FunctionId>(after - records.begin() - 1);
  return address - addressOf(id) < function(id).code.size() ? std::optional(id) : std::nullopt;
}

Line Compilation::lineAt(uint64_t address) const {
  const std::optional<FunctionId> id = functionAt(address);
  if (!id) return {};
  return function(*id).lines[function(*id).instructionAt(static_cast<uint32_t>(address - addressOf(*id)))];
}

const std::string& Compilation::intelListingOf(FunctionId id) const {
  listings_.resize(functions_.size());
  std::string& listing = listings_[id];
  if (!listing.empty()) return listing;
  uint32_t number = 0;
  for (const decode::Instruction& instruction : decodeFunction(*this, id, decode::Syntax::Intel)) {
    if (!isData(*this, id, number++)) listing += instruction.text + '\n';
  }
  return listing;
}

std::span<const regalloc::HandChoice> Compilation::choicesFor(FunctionId id) const {
  if (id != byHand_.function) return {};
  return byHand_.choices;
}

pipeline::Recorder& Compilation::recorderFor(FunctionId id) const {
  if (!recorder_) recorder_ = std::make_unique<pipeline::Recorder>(program(), options_, verifies_);
  recorder_->turnTo(id, notes_[id].inliningReserve, choicesFor(id));
  return *recorder_;
}

const Description& Compilation::describe(FunctionId id) const {
  descriptions_.resize(functions_.size());
  std::shared_ptr<const Description>& description = descriptions_[id];
  if (description) return *description;
  description = std::make_shared<const Description>(isAssembly(id) ? pipeline::describeAssembled(program(), id)
                                                                   : recorderFor(id).describe(functions_, *image_));
  return *description;
}

std::string Compilation::print(FunctionId id, Printout printout) const {
  return isAssembly(id) ? "" : recorderFor(id).print(printout);
}

AllocatorRun Compilation::watchAllocator(FunctionId id) const {
  return isAssembly(id) ? AllocatorRun() : recorderFor(id).watchAllocator();
}

std::vector<PassReport> Compilation::reportOnPasses(FunctionId id) const {
  return isAssembly(id) ? std::vector<PassReport>() : recorderFor(id).reportOnPasses();
}

std::vector<std::string_view> Compilation::passes() const {
  std::vector<std::string_view> names;
  for (const pipeline::Stage& pass : pipeline::passes()) {
    if (pass.runsUnder(options_)) names.push_back(pass.name);
  }
  return names;
}

analysis::Flow Compilation::flowAfter(size_t passCount, FunctionId id) const {
  return recorderFor(id).flowAfter(passCount);
}

}  // namespace spillway
