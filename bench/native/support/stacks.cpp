#include "support/stacks.h"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

namespace pqsb {

std::size_t allowed_stack_bytes() {
  constexpr rlim_t kMostBytes = rlim_t{256} << 20;
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  return std::min(limit.rlim_cur, kMostBytes);
}

void raise_stack_limit() {
  // Linux leaves at least 128 MiB below the main thread's stack, whatever the limit was at the start.
  constexpr rlim_t kLeastBytes = rlim_t{64} << 20;
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::clamp(kLeastBytes, limit.rlim_cur, limit.rlim_max);
  setrlimit(RLIMIT_STACK, &limit);
}

// A sanitizer has its own stack for handlers, and its own report.
#if defined(__GLIBC__) && !defined(PQSB_SANITIZED)

namespace {

constexpr std::size_t kHandlerStackBytes = std::size_t{128} << 10;

// A frame that does not fit leaves the stack pointer just above the stack's end, or by its size below.
constexpr std::uintptr_t kNearlyFullBytes = std::uintptr_t{128} << 10;
constexpr std::uintptr_t kLargestFrameBytes = std::uintptr_t{1} << 32;

thread_local std::uintptr_t stack_end = 0;

std::uintptr_t stack_pointer_in([[maybe_unused]] const ucontext_t& context) {
#if defined(__x86_64__)
  return context.uc_mcontext.gregs[REG_RSP];
#elif defined(__aarch64__)
  return context.uc_mcontext.sp;
#else
  return 0;
#endif
}

}  // namespace

void size_thread_stacks() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, allowed_stack_bytes());
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

StackWatch::StackWatch() : handler_stack_(kHandlerStackBytes) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* lowest = nullptr;
    std::size_t bytes = 0;
    pthread_attr_getstack(&attributes, &lowest, &bytes);
    pthread_attr_destroy(&attributes);
    stack_end = reinterpret_cast<std::uintptr_t>(lowest);
  }
  stack_t stack{};
  stack.ss_sp = handler_stack_.data();
  stack.ss_size = handler_stack_.size();
  sigaltstack(&stack, nullptr);
}

StackWatch::~StackWatch() {
  stack_t stack{};
  stack.ss_flags = SS_DISABLE;
  sigaltstack(&stack, nullptr);
  stack_end = 0;
}

bool StackWatch::overflowed(const void* signal_context) {
  const std::uintptr_t pointer = stack_pointer_in(*static_cast<const ucontext_t*>(signal_context));
  return stack_end != 0 && pointer < stack_end + kNearlyFullBytes && pointer + kLargestFrameBytes > stack_end;
}

#else

void size_thread_stacks() {}
StackWatch::StackWatch() = default;
StackWatch::~StackWatch() = default;
bool StackWatch::overflowed(const void* /*signal_context*/) { return false; }

#endif

}  // namespace pqsb
