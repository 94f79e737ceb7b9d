#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/meta/options.h"
#include "core/program/function_builder.h"
#include "core/program/problems.h"
#include "core/program/program.h"

namespace spillway::program {

/// The one way to a Program.
///
///     Builder builder(options);
///     const FileId file = builder.addFile("twice.c");
///     FunctionBuilder code = builder.define(builder.declare("twice", Type::I32, builder.at({file, 1, 5})));
///     const VariableId n = code.variable("n", Type::I32);
///     code.takes({n});
///     code.at(builder.at({file, 2, 3})).assign(n, Op::Add, {n, n});
///     code.ret(n);
///     code.end();
///     const std::shared_ptr<const Program> program = builder.finish();
///
/// What is wrong with the code becomes a Problem. Ids must be those that the builder gave, and types well formed.
class Builder {
 public:
  /// What is allowed depends on the options, so the program is good for these alone.
  explicit Builder(const Options& options) : options_(options) {}

  /// Starts from parts that have come from another process, without their flow graphs.
  Builder(Draft draft, const Options& options);

  FileId addFile(std::string name) { return draft_.files.add(std::move(name)); }
  /// File by file, in their order. The marks have bare numbers for our lines.
  void addUpstream(std::vector<Upstream> marks, FileId file);
  PositionId at(const Position& position) { return draft_.positions.add(position); }
  void reservePositions(size_t count) { draft_.positions.reserve(count); }
  SourceTypeId addType(SourceType type);

  AggregateId addAggregate(Aggregate aggregate);
  /// Equal ones get the same id.
  PrototypeId addPrototype(const Prototype& prototype);

  // Classes, data and functions may need each other, so each is declared before it is defined.
  Type declareClass(std::string name);
  void defineClass(Type type, std::vector<Field> fields);
  DataId declareData() { return draft_.data.add({}); }
  void defineData(DataId id, Data data);
  FunctionId declare(std::string name, Type result, PositionId position, Inlining inlining = Inlining::Unstated);
  FunctionBuilder define(FunctionId function) { return {draft_, function, options_, problems_}; }

  const Draft& draft() const { return draft_; }
  Problems& problems() { return problems_; }

  /// Does the checks that need the whole program: of names, types, requests for registers, and costs. If no check has
  /// found an error, the draft becomes the result; else that is null.
  std::shared_ptr<const Program> finish();

 private:
  void checkDefinitions();
  void checkSizeOfData();

  Draft draft_;
  Options options_;
  Problems problems_;
  std::map<std::vector<uint32_t>, PrototypeId> prototypeIds_;
};

}  // namespace spillway::program
