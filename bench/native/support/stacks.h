// Some schemes need tens of megabytes of stack. To run out of it is a lack of memory, and no crash.
#pragma once

#include <cstddef>

#include "support/bytes.h"

namespace pqsb {

// To 64 MiB, if it is lower and the hard limit allows.
void raise_stack_limit();

// What `ulimit -s` allows the main thread, up to 256 MiB.
std::size_t allowed_stack_bytes();

// Gives later threads that much. Left alone, glibc gives them 2 MiB if the stack is unlimited.
void size_thread_stacks();

// Lets a signal handler run on this thread when its stack is full, and recognise that case.
class StackWatch {
 public:
  StackWatch();
  StackWatch(const StackWatch&) = delete;
  StackWatch& operator=(const StackWatch&) = delete;
  ~StackWatch();

  // From a handler, with its third argument. False on a thread without a watch, and outside Linux.
  static bool overflowed(const void* signal_context);

 private:
  Bytes handler_stack_;
};

}  // namespace pqsb
