#include "corpus/corpus.h"

#include <algorithm>
#include <string_view>

#include "support/activity.h"
#include "support/errors.h"

namespace pqsb {
namespace {

// They lie apart, so that a stored block is an ordinary block file.
constexpr const char* kChecksums = "/checksums";

// Against accidents only, and quick, since every process pays for it.
Bytes checksum_of(ByteView contents) {
  Bytes checksum;
  append_u64(checksum, std::hash<std::string_view>()(
                           {reinterpret_cast<const char*>(contents.data()), contents.size()}));
  return checksum;
}

std::string lock_file_in(const std::string& folder) {
  create_folders(folder + kChecksums);
  return folder + "/lock";
}

}  // namespace

Corpus::Corpus(const std::string& folder, std::uint64_t seed, Mode mode)
    : folder_(folder), seed_(seed), mode_(mode), lock_(lock_file_in(folder)) {}

std::string Corpus::path(const std::string& name) const {
  return folder_ + "/seed" + std::to_string(seed_) + "-" + name;
}

std::string Corpus::checksum_path(const std::string& name) const {
  return folder_ + kChecksums + path(name).substr(folder_.size());
}

std::optional<MappedFile> Corpus::find(const std::string& name) const {
  if (!file_exists(path(name)) || !file_exists(checksum_path(name))) return std::nullopt;
  MappedFile file(path(name));
  if (!std::ranges::equal(MappedFile(checksum_path(name)).bytes(), checksum_of(file.bytes())))
    return std::nullopt;
  return file;
}

void Corpus::put(const std::string& name, ByteView contents) const {
  write_file_atomically(path(name), contents);
  write_file_atomically(checksum_path(name), checksum_of(contents));
}

MappedFile Corpus::get(const std::string& name, const std::function<Bytes()>& make) const {
  if (std::optional<MappedFile> file = find(name)) return std::move(*file);
  require_preparing(name);
  put(name, make());
  return MappedFile(path(name));
}

void Corpus::require_preparing(const std::string& name) const {
  if (mode_ == Mode::kPrepare) return;
  throw Error(path(name) + " is missing or damaged: run `prepare` on this job first");
}

std::string Corpus::rejection_message(const std::string& rejecter, const std::string& name) const {
  if (mode_ == Mode::kMeasure)
    return rejecter + " rejects signatures that it had accepted (" + name + ")" + while_announced();
  return rejecter + " rejects signatures that this scheme's first implementation made (" + name +
         "). If the two follow different versions of the scheme, list them as different schemes.";
}

}  // namespace pqsb
