#include "shell/flags/call_request.h"

#include "shell/flags/usual.h"

namespace spillway::shell {

front::Settings CallRequest::settings() const {
  front::Settings all = compiler;
  if (function) all.called = {*function};
  return all;
}

std::vector<Flag> CallRequest::flagsAround(std::vector<Flag> own, const std::string& byDefault) {
  own.insert(own.begin(), {flag::json(json), flag::input(input),
                           flag::text("FUNC", "The function to call (default: " + byDefault + ")", function),
                           flag::texts("ARG", "Its arguments, as literals", arguments)});
  own.insert(own.end(), {flag::timeout(timeoutSeconds), flag::language(intake), flag::with(intake),
                         flag::set(compiler.overrides), flag::check(compiler.verify)});
  return own;
}

}  // namespace spillway::shell
