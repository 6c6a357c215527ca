/* How NIST's known-answer files join a signature and its message. */
#ifndef PQSB_NIST_SIGNED_MESSAGE_H
#define PQSB_NIST_SIGNED_MESSAGE_H

#include <stddef.h>
#include <stdint.h>

typedef enum signed_layout {
  SIGNATURE_FIRST,
  MESSAGE_FIRST,
  /* A big-endian length, the nonce, the message, and the rest of the signature under another header. */
  FALCON_SPLIT,
} signed_layout;

/* The most that a layout adds to signature and message. */
enum { SIGNED_MESSAGE_OVERHEAD = 2 };

/* Returns the length of what it wrote to `out`. */
size_t join_signed_message(uint8_t* out, signed_layout layout, const uint8_t* signature,
                           size_t signature_bytes, const uint8_t* message, size_t message_bytes);

/* Writes the signature in a FALCON_SPLIT message, and returns its length. Returns 0 if the bytes are
 * malformed, hold another message, or hold a signature of more than `capacity` bytes. */
size_t split_falcon_message(uint8_t* signature, size_t capacity, const uint8_t* signed_message,
                            size_t signed_bytes, const uint8_t* message, size_t message_bytes);

#endif
