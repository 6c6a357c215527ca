#include "signed_message.h"

#include <string.h>

enum {
  LENGTH_BYTES = SIGNED_MESSAGE_OVERHEAD,
  NONCE_BYTES = 40,
  /* A header is 0x30 + log n on a detached signature, and 0x20 + log n in a signed message. */
  DETACHED_HEADER_BIT = 0x10,
};

static uint8_t* append(uint8_t* out, const uint8_t* bytes, size_t length) {
  memcpy(out, bytes, length);
  return out + length;
}

size_t join_signed_message(uint8_t* out, signed_layout layout, const uint8_t* signature,
                           size_t signature_bytes, const uint8_t* message, size_t message_bytes) {
  uint8_t* end = out;
  if (layout == FALCON_SPLIT) {
    const size_t tail_bytes = signature_bytes - NONCE_BYTES;
    *end++ = (uint8_t)(tail_bytes / 256);
    *end++ = (uint8_t)(tail_bytes % 256);
    end = append(append(end, signature + 1, NONCE_BYTES), message, message_bytes);
    *end++ = signature[0] ^ DETACHED_HEADER_BIT;
    end = append(end, signature + 1 + NONCE_BYTES, tail_bytes - 1);
  } else if (layout == MESSAGE_FIRST) {
    end = append(append(end, message, message_bytes), signature, signature_bytes);
  } else {
    end = append(append(end, signature, signature_bytes), message, message_bytes);
  }
  return (size_t)(end - out);
}

size_t split_falcon_message(uint8_t* signature, size_t capacity, const uint8_t* signed_message,
                            size_t signed_bytes, const uint8_t* message, size_t message_bytes) {
  const size_t tail_start = LENGTH_BYTES + NONCE_BYTES + message_bytes;
  if (signed_bytes <= tail_start) {
    return 0;
  }
  const size_t tail_bytes = signed_bytes - tail_start;
  if (tail_bytes != (size_t)256 * signed_message[0] + signed_message[1] ||
      NONCE_BYTES + tail_bytes > capacity ||
      (message_bytes > 0 &&
       memcmp(signed_message + LENGTH_BYTES + NONCE_BYTES, message, message_bytes) != 0)) {
    return 0;
  }
  signature[0] = signed_message[tail_start] ^ DETACHED_HEADER_BIT;
  append(append(signature + 1, signed_message + LENGTH_BYTES, NONCE_BYTES), signed_message + tail_start + 1,
         tail_bytes - 1);
  return NONCE_BYTES + tail_bytes;
}
