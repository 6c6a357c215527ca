#include <unistd.h>

#include <cstdio>
#include <new>

#include "cli/arguments.h"
#include "cli/failure.h"
#include "cli/program.h"
#include "support/errors.h"
#include "support/stacks.h"
#include "workloads/gauges/heap.h"

namespace {

// Returns the real standard output, and sends anything that a module prints to standard error.
std::FILE* reserve_standard_output() {
  std::FILE* output = fdopen(dup(STDOUT_FILENO), "w");
  if (output == nullptr || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) throw pqsb::Error("no standard output");
  return output;
}

void run_and_print(int argc, const char* const* argv) {
  std::FILE* output = reserve_standard_output();
  const std::string text = pqsb::run_command_line(pqsb::program(), argc, argv);
  // A verifier that found no memory rejects, and quickly, which would pass for a result.
  if (pqsb::heap_ran_out()) throw std::bad_alloc();
  if (std::fputs(text.c_str(), output) < 0 || std::fclose(output) != 0) {
    throw pqsb::Error("cannot write to standard output");
  }
}

}  // namespace

int main(int argc, char** argv) {
  pqsb::raise_stack_limit();
  pqsb::size_thread_stacks();
  return pqsb::run_and_report_failure([&] { run_and_print(argc, argv); });
}
