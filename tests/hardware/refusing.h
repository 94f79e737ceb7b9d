#pragma once

#include <cerrno>
#include <thread>

#include <gtest/gtest.h>
#include <seccomp.h>

namespace spillway::hardware {

/// Runs `body` as on a system that refuses one system call. The filter ends with its thread and that one's children.
template <class Body>
void whileRefusing(int systemCall, Body body) {
  std::thread([&] {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    EXPECT_EQ(seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), systemCall, 0), 0);
    EXPECT_EQ(seccomp_load(filter), 0);
    seccomp_release(filter);
    body();
  }).join();
}

}  // namespace spillway::hardware
