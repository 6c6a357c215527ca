#include "workloads/gauges/peak_stack.h"

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <exception>

#include "support/errors.h"
#include "support/module_threads.h"
#include "support/stacks.h"

namespace pqsb {
namespace {

// Within these, the gauge's stack is as large as the main thread's. All of it is painted for each call.
constexpr std::size_t kLeastStackBytes = std::size_t{16} << 20;
constexpr std::size_t kMostStackBytes = std::size_t{64} << 20;
constexpr std::uint64_t kPaint = 0xc3a55a3cd2b44b2d;

// The gauge cannot paint over its own frame, so the operation starts some way below it.
constexpr std::size_t kUnpaintedBytes = 1024;

std::uintptr_t address_of(const volatile void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

[[gnu::noinline]] std::uintptr_t call_and_locate(const std::function<void()>& operation) {
  const std::uintptr_t start = address_of(__builtin_frame_address(0));
  operation();
  return start;
}

[[gnu::noinline]] __attribute__((no_sanitize("address"))) std::uintptr_t call_within_paint(
    const std::function<void()>& operation) {
  char gap[2 * kUnpaintedBytes];
  asm volatile("" : : "r"(gap) : "memory");  // keeps the gap, and this frame, in place
  return call_and_locate(operation);
}

struct GaugedThread {
  std::function<void()> body;
  std::exception_ptr failure;

  static void* enter(void* argument) {
    auto* self = static_cast<GaugedThread*>(argument);
    try {
      const StackWatch watch;
      self->body();
    } catch (...) {
      self->failure = std::current_exception();
    }
    return nullptr;
  }
};

}  // namespace

void StackGauge::run(const std::function<void(const StackGauge&)>& body) {
  const std::size_t stack_bytes =
      std::bit_ceil(std::clamp(allowed_stack_bytes(), kLeastStackBytes, kMostStackBytes));
  // No frame that fits the main thread's stack can leap over the guard, into memory that is in use.
  const std::size_t guard_bytes = std::bit_ceil(std::max(allowed_stack_bytes(), stack_bytes));
  void* mapping = mmap(nullptr, guard_bytes + stack_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (mapping == MAP_FAILED) throw OutOfMemory("out of memory for a stack to measure on");
  void* lowest = static_cast<char*>(mapping) + guard_bytes;
  GaugedThread work{[&] { body(StackGauge(lowest)); }, nullptr};

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_t thread{};
  const OwnThreads own;
  const bool started = mprotect(lowest, stack_bytes, PROT_READ | PROT_WRITE) == 0 &&
                       pthread_attr_setstack(&attributes, lowest, stack_bytes) == 0 &&
                       pthread_create(&thread, &attributes, GaugedThread::enter, &work) == 0;
  if (started) pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  munmap(mapping, guard_bytes + stack_bytes);

  if (!started) throw OutOfMemory("out of memory for a thread whose stack is measured");
  if (work.failure) std::rethrow_exception(work.failure);
}

__attribute__((no_sanitize("address", "thread"))) std::uint64_t StackGauge::peak_bytes(
    const std::function<void()>& operation) const {
  const std::uintptr_t painted_end = address_of(__builtin_frame_address(0)) - kUnpaintedBytes;
  const std::size_t words = (painted_end - address_of(lowest_)) / sizeof *lowest_;
  for (std::size_t i = 0; i < words; ++i) lowest_[i] = kPaint;

  const std::uintptr_t start = call_within_paint(operation);

  std::size_t untouched = 0;
  while (untouched < words && lowest_[untouched] == kPaint) ++untouched;
  return start - address_of(lowest_ + untouched);
}

}  // namespace pqsb
