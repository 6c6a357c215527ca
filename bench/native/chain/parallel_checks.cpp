#include "chain/parallel_checks.h"

#include <algorithm>

#include "support/module_threads.h"

namespace pqsb::chain {
namespace {

// Large enough to be cheap, small enough that all threads end together.
constexpr std::size_t kMaxChunkSize = 8;
constexpr std::size_t kMinChunksPerThread = 64;

// A rank packs a refusal into one integer, such that the lowest is the one to give.
constexpr unsigned kReasonBits = 8;
constexpr std::uint64_t kRankOfAcceptance = UINT64_MAX;

std::uint64_t lowest_rank_at(std::uint64_t position) { return (position + 1) << kReasonBits; }

std::uint64_t rank_of(const Refusal& refusal) {
  const std::uint64_t place = refusal.transaction ? lowest_rank_at(*refusal.transaction) : 0;
  return place | static_cast<std::uint8_t>(refusal.reason);
}

Verdict verdict_of(std::uint64_t rank) {
  if (rank == kRankOfAcceptance) return std::nullopt;
  const auto reason = static_cast<Reason>(static_cast<std::uint8_t>(rank));
  if (rank < lowest_rank_at(0)) return Refusal{reason};
  return Refusal{reason, (rank >> kReasonBits) - 1};
}

}  // namespace

ParallelChecks::ParallelChecks(const Threads& threads, std::optional<std::size_t> chunk_size)
    : wanted_chunk_size_(chunk_size), after_step_(threads.after_step) {
  try {
    const OwnThreads own;
    for (std::size_t number = 1; number < threads.count; ++number) {
      const std::lock_guard lock(mutex_);
      helpers_.emplace_back([this, number, threads] { serve(number, threads); });
      ++busy_;
    }
    wait_for_helpers();
    if (start_failure_) std::rethrow_exception(start_failure_);
  } catch (...) {
    dismiss_helpers();
    throw;
  }
}

ParallelChecks::~ParallelChecks() { dismiss_helpers(); }

Verdict ParallelChecks::run(std::size_t count, const Check& check,
                            const std::function<Verdict()>& serial_work) {
  {
    const std::lock_guard lock(mutex_);
    check_ = &check;
    count_ = count;
    chunk_size_ = chunk_size_for(count);
    next_ = 0;
    first_rank_ = kRankOfAcceptance;
    busy_ = helpers_.size();
    ++blocks_started_;
  }
  work_arrived_.notify_all();
  try {
    if (const Verdict verdict = serial_work()) report(*verdict);
  } catch (...) {
    // The helpers must let go of the block before the caller can free it.
    first_rank_ = 0;
    wait_for_helpers();
    throw;
  }
  work(0);
  wait_for_helpers();
  return verdict_of(first_rank_);
}

void ParallelChecks::serve(std::size_t number, const Threads& threads) {
  try {
    if (threads.on_start) threads.on_start(number);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    start_failure_ = std::current_exception();
  }
  for (std::uint64_t blocks_served = 0;; ++blocks_served) {
    {
      std::unique_lock lock(mutex_);
      if (--busy_ == 0) all_idle_.notify_one();
      work_arrived_.wait(lock, [&] { return dismissed_ || blocks_started_ != blocks_served; });
      if (dismissed_) return;
    }
    work(number);
  }
}

std::size_t ParallelChecks::chunk_size_for(std::size_t count) const {
  const std::size_t threads = helpers_.size() + 1;
  if (wanted_chunk_size_)
    return std::clamp<std::size_t>((count + threads - 1) / threads, 1, *wanted_chunk_size_);
  return std::clamp<std::size_t>(count / (threads * kMinChunksPerThread), 1, kMaxChunkSize);
}

void ParallelChecks::work(std::size_t thread) noexcept {
  for (std::size_t begin = 0; (begin = next_.fetch_add(chunk_size_, std::memory_order_relaxed)) < count_;) {
    if (lowest_rank_at(begin) > first_rank_.load(std::memory_order_relaxed)) return;
    if (const Verdict verdict = (*check_)(begin, std::min(begin + chunk_size_, count_), thread))
      report(*verdict);
    if (after_step_) after_step_();
  }
}

void ParallelChecks::report(const Refusal& refusal) {
  const std::uint64_t rank = rank_of(refusal);
  std::uint64_t first = first_rank_;
  while (rank < first && !first_rank_.compare_exchange_weak(first, rank)) {
  }
}

void ParallelChecks::wait_for_helpers() {
  std::unique_lock lock(mutex_);
  all_idle_.wait(lock, [this] { return busy_ == 0; });
}

void ParallelChecks::dismiss_helpers() {
  {
    const std::lock_guard lock(mutex_);
    dismissed_ = true;
  }
  work_arrived_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

}  // namespace pqsb::chain
