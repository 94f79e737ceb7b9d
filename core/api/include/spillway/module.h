#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

/// Spillway as a library. Its results do not depend on the host's locale or floating-point modes.
namespace spillway {

namespace front {
class CompiledSource;
}

/// A program, compiled. Copies share it, and one thread at a time may use it.
class [[gnu::visibility("default")]] Module {
 public:
  struct Message {
    uint32_t line = 0;  // from 1; 0 if it is about a setting
    uint32_t column = 0;
    bool isError = true;
    std::string text;
    std::string file = {};
  };

  /// The ending of its name says what language it is in.
  struct File {
    std::string name;
    std::string bytes;
  };

  struct Outcome {
    enum class Is : uint8_t { Returned, Trapped, Stopped, Refused };

    Is is = Is::Refused;
    std::string value;        // the result as a literal, or the name of the trap
    std::string output;       // what it printed
    std::string description;  // "returned 55", or why the call was refused
  };

  /// `source` is the bytes of a `.sir` file. Each setting overrides an option, as "regs=4" does.
  explicit Module(std::string source, const std::vector<std::string>& settings = {});
  static Module fromFiles(std::vector<File> files, const std::vector<std::string>& settings = {});

  /// Whether it has compiled. If not, it has no functions.
  bool ok() const;
  const std::vector<Message>& messages() const { return messages_; }

  std::vector<std::string> functions() const;

  /// The instructions, and after them the constants and jump tables that they read, where they expect them. Empty, as
  /// the listing is, for a function that there is not.
  std::vector<uint8_t> codeOf(std::string_view function) const;
  std::string listingOf(std::string_view function) const;

  /// What `spillway show --json` prints.
  std::string reportJson() const;

  /// Runs the machine code on the stepper, which works on any host. It stops after about `steps` instructions.
  Outcome run(std::string_view function, const std::vector<std::string>& arguments, uint64_t steps = 1'000'000'000)
      const;

 private:
  Module() = default;
  void compile(std::vector<File> files, const std::vector<std::string>& settings);

  std::shared_ptr<const front::CompiledSource> compilation_;
  std::vector<Message> messages_;
};

}  // namespace spillway
