// Notices the threads that a module starts. They would share the one core that a job is pinned to, and
// escape the counts of cycles, stack and heap.
#pragma once

namespace pqsb {

enum class ModuleCall { kVerify, kLoad, kKeygen, kSign };

// Threads that start during its life are put down to that call. All others are put down to verification,
// which alone runs on several threads of ours.
class DuringCall {
 public:
  explicit DuringCall(ModuleCall call);
  DuringCall(const DuringCall&) = delete;
  DuringCall& operator=(const DuringCall&) = delete;
  ~DuringCall();
};

// Threads that this thread starts during its life are the harness's own.
class OwnThreads {
 public:
  OwnThreads();
  OwnThreads(const OwnThreads&) = delete;
  OwnThreads& operator=(const OwnThreads&) = delete;
  ~OwnThreads();
};

// Since forget_module_threads(). Always false without glibc, and under a sanitizer.
bool started_threads(ModuleCall call);
void forget_module_threads();

}  // namespace pqsb
