#pragma once

#include <functional>

#include "shell/io/exit_status.h"
#include "shell/test/request.h"

namespace spillway::shell {

/// Does the work, and again whenever one of the request's files changes, comes or goes. It ends only if the output is
/// lost.
ExitStatus repeatOnChange(const TestRequest& request, const std::function<void()>& work);

}  // namespace spillway::shell
