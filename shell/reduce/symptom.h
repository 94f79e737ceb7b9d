#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/limits.h"
#include "core/base/sources.h"

namespace spillway::shell {

/// One way in which a text fails.
struct Symptom {
  enum class Is : uint8_t { None, Diagnostic, Crash, Disagreement, Claim, Trace };

  Is is = Is::None;
  std::string description;
  std::string subject;  // the claim's text, or the words of the message that is sought
  std::string detail;   // what each engine says of the claim, or all the text's errors, a line each
  std::string test;     // where engines disagree, a line that holds them to the interpreter's answer
  double seconds = 0;   // that it took to find

  template <class Archive, class Self>
  static void transfer(Archive& archive, Self& self) {
    archive.value(self.is);
    archive.value(self.seconds);
    for (auto* text : {&self.description, &self.subject, &self.detail, &self.test}) archive.values(*text);
  }
};

std::string_view nameOf(Symptom::Is kind);

/// Which of a text's failures is meant.
struct Complaint {
  std::optional<std::string> message;  // some words of an error or a warning
  std::optional<uint64_t> line;        // of a claim
  double timeoutSeconds = limits::kRunSeconds;
};

// Each examines the text in a process of its own, so that a crash or a hang is one more symptom.

/// The one that is complained of, or else the first of: an error, engines that disagree, a claim, a wrong trace.
Symptom findSymptom(const Sources& sources, const Complaint& complaint);

/// How another text fails, if that is in the same way.
std::optional<Symptom> findSymptomLike(const Symptom& known, const Sources& sources, double timeoutSeconds);

}  // namespace spillway::shell
