#include "shell/system/workers.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <map>
#include <system_error>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>

#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#endif

#include "shell/system/deadline.h"
#include "shell/system/descriptor.h"
#include "shell/system/packing.h"

namespace spillway::shell {
namespace {

constexpr size_t kNoJob = SIZE_MAX;
constexpr size_t kMostWorkers = 256;

void mustSucceed(bool hasSucceeded, const char* what) {
  if (!hasSucceeded) throw std::system_error(errno, std::generic_category(), what);
}

/// Shared memory. Workers help themselves to jobs, so a small job costs no round trip.
struct Board {
  std::atomic<size_t> nextJob{0};
  std::array<std::atomic<size_t>, kMostWorkers> posts;  // the job that each worker has taken last
};

struct Header {
  size_t job;
  size_t size;
};

bool writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

void dieWith([[maybe_unused]] pid_t parent) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
#endif
}

class Pool {
 public:
  explicit Pool(const Batch& batch)
      : batch_(batch), workers_(std::min<size_t>({batch.workers, batch.count, kMostWorkers})) {
    void* memory = mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    mustSucceed(memory != MAP_FAILED, "cannot share memory with the workers");
    board_ = new (memory) Board;
  }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  ~Pool() {
    for (Worker& worker : workers_) {
      // One that has run out of jobs is on its way out, and ends its own child first.
      if (worker.id != 0 && delivered_ < batch_.count) kill(worker.id, SIGKILL);
      if (worker.id != 0) waitpid(worker.id, nullptr, 0);
    }
    munmap(board_, sizeof(Board));
  }

  void run() {
    while (delivered_ < batch_.count) {
      for (size_t i = 0; i < workers_.size(); ++i) {
        if (workers_[i].id == 0 && board_->nextJob < batch_.count) start(i);
      }
      listen();
      if (!deliver()) return;
    }
  }

 private:
  struct Worker {
    pid_t id = 0;
    Descriptor pipe;
    std::string received;
  };

  void start(size_t number) {
    std::array<int, 2> ends{};
    mustSucceed(pipe(ends.data()) == 0, "cannot make a pipe");
    workers_[number].pipe = Descriptor(ends[0]);
    const Descriptor writeEnd(ends[1]);
    // A program that the worker starts must not keep the pipe open after the worker's death.
    fcntl(writeEnd.number(), F_SETFD, FD_CLOEXEC);
    board_->posts[number] = kNoJob;
    std::fflush(nullptr);
    const pid_t parent = getpid();
    const pid_t id = fork();
    mustSucceed(id >= 0, "cannot start a worker");
    if (id == 0) becomeWorker(board_->posts[number], writeEnd.number(), parent);
    workers_[number].id = id;
  }

  // An exception must end here, and not unwind into the copy of the parent's callers.
  [[noreturn]] void becomeWorker(std::atomic<size_t>& post, int output, pid_t parent) noexcept {
    dieWith(parent);
    workers_.clear();
    deadline::watch();
    work(post, output);
    _exit(0);
  }

  void work(std::atomic<size_t>& post, int output) {
    const Job job = batch_.makeJob();
    while ((post = board_->nextJob++) < batch_.count) {
      const std::string answer = job(post);
      deadline::lift();
      Packer message;
      message.value(Header{post, answer.size()});
      if (!writeAll(output, message.bytes + answer)) return;
    }
  }

  void listen() {
    std::vector<pollfd> pipes;
    for (const Worker& worker : workers_) pipes.push_back({worker.pipe.number(), POLLIN, 0});
    poll(pipes.data(), pipes.size(), -1);
    for (size_t i = 0; i < workers_.size(); ++i) {
      if (pipes[i].revents != 0 && !receive(workers_[i])) bury(workers_[i], board_->posts[i]);
    }
  }

  /// Says whether the worker is still there.
  bool receive(Worker& worker) {
    const ssize_t count = read(worker.pipe.number(), buffer_.data(), buffer_.size());
    if (count <= 0) return count < 0 && errno == EINTR;
    Unpacker unread{worker.received.append(buffer_.data(), count)};
    while (unread.rest.size() >= sizeof(Header)) {
      Unpacker message = unread;
      Header header{};
      message.value(header);
      if (message.rest.size() < header.size) break;
      answers_[header.job] = {std::string(message.rest.substr(0, header.size))};
      unread.rest = message.rest.substr(header.size);
    }
    worker.received.erase(0, worker.received.size() - unread.rest.size());
    return true;
  }

  void bury(Worker& worker, size_t lastJob) {
    int status = 0;
    waitpid(worker.id, &status, 0);
    const bool hasHung = WIFEXITED(status) && WEXITSTATUS(status) == deadline::kHungStatus;
    if (lastJob >= delivered_ && lastJob < batch_.count)
      answers_.try_emplace(lastJob, Answer{"", hasHung ? Mishap::Hung : Mishap::Crashed});
    worker = {};
    // A worker may be killed between taking a job and posting it. Once all have gone, what is still missing was lost
    // so.
    const bool haveAllGone =
        std::all_of(workers_.begin(), workers_.end(), [](const Worker& each) { return each.id == 0; });
    const size_t taken = haveAllGone ? std::min<size_t>(board_->nextJob, batch_.count) : 0;
    for (size_t job = delivered_; job < taken; ++job) answers_.try_emplace(job, Answer{"", Mishap::Crashed});
  }

  bool deliver() {
    while (auto answer = answers_.extract(delivered_)) {
      if (!batch_.take(delivered_++, std::move(answer.mapped()))) return false;
    }
    return true;
  }

  const Batch& batch_;
  Board* board_;
  std::vector<Worker> workers_;
  std::map<size_t, Answer> answers_;
  size_t delivered_ = 0;
  std::vector<char> buffer_ = std::vector<char>(size_t{1} << 16);
};

}  // namespace

void runInWorkers(const Batch& batch) { Pool(batch).run(); }

unsigned usableCores() {
#ifdef __linux__
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace spillway::shell
