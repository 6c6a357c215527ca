#include "support/module_threads.h"

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>

namespace pqsb {
namespace {

std::atomic<ModuleCall> running_call = ModuleCall::kVerify;
std::atomic<unsigned> calls_with_threads = 0;
thread_local bool starting_own_threads = false;

unsigned bit_of(ModuleCall call) { return 1U << static_cast<unsigned>(call); }

[[maybe_unused]] void note_new_thread() {
  if (!starting_own_threads) calls_with_threads |= bit_of(running_call);
}

}  // namespace

DuringCall::DuringCall(ModuleCall call) { running_call.store(call, std::memory_order_relaxed); }
DuringCall::~DuringCall() { running_call.store(ModuleCall::kVerify, std::memory_order_relaxed); }

OwnThreads::OwnThreads() { starting_own_threads = true; }
OwnThreads::~OwnThreads() { starting_own_threads = false; }

bool started_threads(ModuleCall call) { return (calls_with_threads & bit_of(call)) != 0; }
void forget_module_threads() { calls_with_threads = 0; }

}  // namespace pqsb

#if defined(__GLIBC__) && !defined(PQSB_SANITIZED)

// The program's definitions take the place of glibc's, for modules, C++'s library and OpenMP too.
extern "C" {

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*start)(void*),
                   void* argument) noexcept {
  static const auto real = reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  pqsb::note_new_thread();
  return real(thread, attributes, start, argument);
}

int thrd_create(pthread_t* thread, int (*start)(void*), void* argument) {
  static const auto real = reinterpret_cast<decltype(&thrd_create)>(dlsym(RTLD_NEXT, "thrd_create"));
  pqsb::note_new_thread();
  return real(thread, start, argument);
}
}

#endif
