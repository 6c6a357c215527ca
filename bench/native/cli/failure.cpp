#include "cli/failure.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
#include <string_view>
#include <system_error>

#include "support/activity.h"
#include "support/errors.h"
#include "support/stacks.h"
#include "workloads/gauges/heap.h"

namespace pqsb {
namespace {

constexpr const char* kNoMemory = "out of memory: use smaller blocks, messages or counts on this host";
constexpr const char* kNoStack =
    "out of stack: it needs more than 64 MiB, or than the hard limit allows. Raise `ulimit -s` on this host, "
    "which every workload but `memory` follows up to 256 MiB";

bool command_is_running = false;

// Safe in a signal handler.
int print_cause(std::string_view cause, ExitStatus status) {
  for (const std::string_view part : {cause, std::string_view("\n")}) {
    if (write(STDERR_FILENO, part.data(), part.size()) < 0) break;
  }
  return static_cast<int>(status);
}

// A module that malloc refused may reject, exit or crash, and none of that is its fault.
int report_failure(const char* cause, ExitStatus status) {
  std::fflush(stdout);
  if (heap_ran_out()) return print_cause(kNoMemory, ExitStatus::kOutOfMemory);
  std::string line = cause;
  std::replace(line.begin(), line.end(), '\n', ' ');
  return print_cause(line, status);
}

// Research code calls exit(), sometimes with status 0, which must not pass for success.
void catch_early_exit() {
  if (!command_is_running) return;
  const std::string cause = "the module ended the process by calling exit" + while_announced();
  std::_Exit(report_failure(cause.c_str(), ExitStatus::kFault));
}

[[maybe_unused]] void catch_crash(int signal, siginfo_t* /*details*/, void* context) {
  if (StackWatch::overflowed(context)) std::_Exit(print_cause(kNoStack, ExitStatus::kOutOfMemory));
  if (heap_ran_out()) std::_Exit(print_cause(kNoMemory, ExitStatus::kOutOfMemory));
  std::raise(signal);  // which now has its default action
}

void watch_for_crashes() {
#ifndef PQSB_SANITIZED
  struct sigaction action{};
  action.sa_sigaction = catch_crash;
  action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGABRT}) sigaction(signal, &action, nullptr);
#endif
}

int report_current_exception() {
  try {
    throw;
  } catch (const Error& error) {
    return report_failure(error.what(), error.status());
  } catch (const std::bad_alloc&) {
    return report_failure(kNoMemory, ExitStatus::kOutOfMemory);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::resource_unavailable_try_again) {
      return report_failure("out of memory for another thread, or over `ulimit -u`",
                            ExitStatus::kOutOfMemory);
    }
    const bool lacks_memory = error.code() == std::errc::not_enough_memory;
    return report_failure(error.what(), lacks_memory ? ExitStatus::kOutOfMemory : ExitStatus::kError);
  } catch (const std::exception& error) {
    // The harness throws nothing else, so a module let this one escape.
    return report_failure((error.what() + while_announced()).c_str(), ExitStatus::kFault);
  }
}

}  // namespace

int run_and_report_failure(const std::function<void()>& command) {
  std::atexit(catch_early_exit);
  watch_for_crashes();
  int status = 0;
  command_is_running = true;
  try {
    const StackWatch watch;
    command();
  } catch (const std::exception&) {
    status = report_current_exception();
  }
  command_is_running = false;
  return status;
}

}  // namespace pqsb
