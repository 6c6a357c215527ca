#include "cli/check_signed.h"

#include <algorithm>
#include <iostream>
#include <sstream>

#include "cli/scheme_options.h"
#include "support/activity.h"
#include "support/errors.h"

namespace pqsb {
namespace {

constexpr std::size_t kMostContextBytes = 255;

struct Record {
  bool detached = false;
  Bytes public_key;
  Bytes message;
  Bytes signed_part;  // the signature if detached, and otherwise the signed message
  Bytes context;
};

Record read_record(const std::string& line) {
  constexpr std::string_view kDetached = "detached ";
  const bool detached = line.starts_with(kDetached);
  std::istringstream words(line.substr(detached ? kDetached.size() : 0));
  std::vector<Bytes> fields;
  for (std::string word; words >> word;) {
    fields.push_back(word == "-" ? Bytes() : from_hex(word));
    fields.back().reserve(1);  // C code may not expect a null pointer, even with a length of 0
  }
  if (fields.size() == 3) fields.emplace_back();
  if (fields.size() != 4) throw Error("expected a public key, a message and a signed message");
  return {detached, std::move(fields[0]), std::move(fields[1]), std::move(fields[2]), std::move(fields[3])};
}

// Only a bare "rejected" is sure to be the library's own: a module may check a length before it asks.
std::string verdict_on(const Scheme& scheme, const Record& record) {
  const auto& [detached, key, message, signed_part, context] = record;
  if (!context.empty() && !scheme.takes_context()) return "no-context";
  // The length travels in one byte, which a careless verifier would let wrap around.
  if (context.size() > kMostContextBytes) return "long-context";
  if (key.size() != scheme.public_key_bytes()) return "wrong-key-length";
  const bool holds = detached ? scheme.verify_with_context(signed_part, message, context, key)
                              : scheme.verify_signed_message(signed_part, message, key, context);
  if (holds) return "ok";
  // Clang 14 cannot compile std::ranges::search with GCC's library.
  const auto found = std::search(signed_part.begin(), signed_part.end(), message.begin(), message.end());
  if (!detached && !message.empty() && found == signed_part.end()) return "no-message";
  const std::size_t length = signed_part.size() - (detached ? 0 : message.size());
  if (length == scheme.max_signature_bytes()) return "rejected";
  return length > scheme.max_signature_bytes() ? "rejected-long" : "rejected-short";
}

std::string run(const Parameters& arguments) {
  announce("loading the module");
  const Scheme scheme = scheme_named_in(arguments);
  std::ios::sync_with_stdio(false);
  std::string verdicts;
  std::size_t number = 1;
  for (std::string line; std::getline(std::cin, line); ++number) {
    announce("judging line " + std::to_string(number));
    try {
      verdicts += verdict_on(scheme, read_record(line)) + "\n";
    } catch (const Error& error) {
      throw Error("line " + std::to_string(number) + " of the input: " + error.what());
    }
  }
  return verdicts;
}

}  // namespace

Command check_signed_command() {
  return {
      "check-signed",
      "Judge lines of '[detached] KEY MESSAGE SIGNED_MESSAGE [CONTEXT]', in hexadecimal, from standard input",
      {kModuleOption, kAlgorithmOption},
      run};
}

}  // namespace pqsb
