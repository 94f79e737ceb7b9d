#include "shell/fuzz/isolation.h"

#include <array>
#include <cstdio>
#include <memory>
#include <string_view>
#include <utility>

#include <unistd.h>

namespace spillway::fuzz {
namespace {

std::string faultIn(std::FILE* messages) {
  constexpr std::string_view kMark = "spillway: internal fault: ";
  if (std::fseek(messages, 0, SEEK_SET) != 0) return "";
  for (std::array<char, 400> buffer{}; std::fgets(buffer.data(), buffer.size(), messages) != nullptr;) {
    const std::string_view line = buffer.data();
    if (line.starts_with(kMark)) return std::string(line.substr(kMark.size(), line.find('\n') - kMark.size()));
  }
  return "";
}

}  // namespace

std::string Isolated::mishap() const {
  if (answer.mishap == shell::Mishap::None) return "";
  if (answer.mishap == shell::Mishap::Hung) return "Spillway hung";
  return fault.empty() ? "Spillway crashed" : "Spillway crashed: " + fault;
}

Isolated runIsolated(const std::function<std::string()>& job) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> messages(std::tmpfile(), std::fclose);
  const auto makeJob = [&]() -> shell::Job {
    if (messages) dup2(fileno(messages.get()), STDERR_FILENO);
    return [&](size_t) { return job(); };
  };
  Isolated isolated;
  shell::runInWorkers({1, 1, makeJob, [&](size_t, shell::Answer answer) {
                         isolated.answer = std::move(answer);
                         return true;
                       }});
  if (messages && isolated.answer.mishap == shell::Mishap::Crashed) isolated.fault = faultIn(messages.get());
  return isolated;
}

bool isSameMishap(std::string a, std::string b) {
  for (std::string* text : {&a, &b}) std::erase_if(*text, [](char each) { return each >= '0' && each <= '9'; });
  return a == b;
}

}  // namespace spillway::fuzz
