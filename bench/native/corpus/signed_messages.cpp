#include "corpus/signed_messages.h"

#include <algorithm>

#include "corpus/wallets.h"
#include "support/errors.h"

namespace pqsb {
namespace {

constexpr std::uint64_t kMaxMessageBytes = std::uint64_t{1} << 28;
constexpr std::uint64_t kMaxSignedCorpusBytes = std::uint64_t{1} << 32;

struct SignedShape {
  std::size_t message_bytes;
  std::size_t messages;
  std::size_t keys;

  SignedShape(const Parameters& parameters, const Scheme& scheme)
      : message_bytes(message_bytes_of(parameters)),
        messages(parameters.count("messages")),
        keys(std::min(messages, wallet_count_of(parameters, scheme))) {}

  std::string file_name() const {
    return "signed-" + std::to_string(messages) + "x" + std::to_string(message_bytes) + "bytes-" +
           std::to_string(keys) + "keys";
  }
};

// Very short messages would repeat by chance, so each starts with its number.
Bytes numbered_message(std::uint64_t seed, std::uint64_t number, std::size_t length) {
  Bytes message = RandomStream(seed, "signed message", number).bytes(length);
  for (std::size_t i = 0; i < std::min<std::size_t>(length, 4); ++i) {
    message[i] = static_cast<std::uint8_t>(number >> (8 * i));
  }
  return message;
}

// An entry is a key's number, that key if it is new, the message and the signature.
Bytes sign_messages(const Corpus& corpus, const Scheme& scheme, const SignedShape& shape) {
  if (shape.messages * (shape.message_bytes + scheme.max_signature_bytes()) > kMaxSignedCorpusBytes) {
    throw Error("the signed messages would take more than 4 GiB: lower 'messages' or 'message_bytes'");
  }
  Wallets wallets = Wallets::for_inputs(corpus, scheme, shape.keys);
  std::vector<std::uint64_t> key_numbers(shape.keys);
  std::uint64_t keys_written = 0;
  Bytes contents;
  for (std::size_t i = 0; i < shape.messages; ++i) {
    Signer& signer = wallets[i % shape.keys];
    const bool new_key = signer.reserve() || i < shape.keys;
    if (new_key) key_numbers[i % shape.keys] = keys_written++;
    append_u64(contents, key_numbers[i % shape.keys]);
    if (new_key) append_field(contents, signer.public_key());

    const Bytes message = numbered_message(corpus.seed(), i, shape.message_bytes);
    const Bytes signature = signer.sign(message);
    if (!scheme.signer().verify(signature, message, signer.public_key()))
      scheme.signer().fail("rejects its own signature");
    append_field(contents, message);
    append_field(contents, signature);
  }
  wallets.save();
  return contents;
}

// Empty unless needs_inputs_over_life(). Where they are all alike, one life's signatures serve as another's.
SignatureSizes sizes_over_life(const Corpus& corpus, const Scheme& scheme) {
  return needs_inputs_over_life(scheme) ? KeyLife::for_inputs(corpus, scheme).sizes() : SignatureSizes();
}

}  // namespace

std::size_t message_bytes_of(const Parameters& parameters) {
  return parameters.count("message_bytes", 1, kMaxMessageBytes);
}

std::size_t wallet_count_of(const Parameters& parameters, const Scheme& scheme) {
  const std::size_t keys = parameters.count("keys", 1, 1'000'000);
  return scheme.stateful() ? 1 : keys;
}

SignedMessages::SignedMessages(const Corpus& corpus, const Scheme& scheme, const Parameters& parameters)
    : corpus_(corpus),
      scheme_(scheme),
      sizes_(sizes_over_life(corpus, scheme)),
      name_(SignedShape(parameters, scheme).file_name() +
            (sizes_.least < sizes_.most ? life_suffix(scheme) : "")),
      file_(corpus.get(name_, [&] { return sign_messages(corpus, scheme, {parameters, scheme}); })) {
  FieldReader reader(file_.bytes(), corpus.path(name_));
  std::vector<ByteView> keys;
  for (std::uint64_t left = parameters.count("messages"); left > 0; --left) {
    const std::uint64_t key = reader.u64();
    if (key == keys.size()) keys.push_back(reader.field());
    const ByteView message = reader.field();
    entries_.push_back({keys.at(key), message, reader.field()});
  }
  distinct_keys_ = keys.size();
  if (needs_inputs_over_life(scheme)) return;
  for (const SignedMessage& entry : entries_) sizes_.add(entry.signature.size());
}

void SignedMessages::verify_all() const {
  for (const SignedMessage& entry : entries_) {
    if (!scheme_.verify(entry.signature, entry.message, entry.public_key)) throw_rejected();
  }
}

void SignedMessages::throw_rejected() const {
  throw Fault(corpus_.rejection_message(scheme_.label(), name_));
}

}  // namespace pqsb
